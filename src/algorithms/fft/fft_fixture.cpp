#include "algorithms/fft/fft_fixture.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "embedded/fft_check_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <unistd.h>

namespace hiptune::algorithms {
namespace {

using gpu::fft_check::job;
using gpu::fft_check::totals;

constexpr std::size_t margin_bytes = 256;
constexpr std::uint8_t poison_byte = 0xFF;

/// One element may be off by this many times the gate, relative to the root mean square. The L2 error alone would
/// not show one wrong element among a hundred million.
constexpr double worst_element_factor = 10;

/// From the start of a buffer to the pointer that the transform gets.
std::size_t lead_bytes(const array_part& part) {
    return (part.bytes_below + 2 * margin_bytes - 1) / margin_bytes * margin_bytes;
}

std::size_t buffer_bytes(const array_part& part) {
    return lead_bytes(part) + (part.bytes + 7) / 8 * 8 + margin_bytes;
}

/// The number of buffers of one part. In place the output has none, because it shares those of the input.
std::size_t own_buffers(const fft_placement& placement, bool is_output) {
    if (is_output && placement.whole->in_place) return 0;
    return (is_output ? placement.whole.output() : placement.whole.input()).planar ? 2 : 1;
}

gpu::fft_check::axes axes_of(const std::vector<std::size_t>& lengths, const std::vector<std::int64_t>& strides,
                             std::int64_t scalars) {
    gpu::fft_check::axes all{.count = static_cast<gpu::u32>(lengths.size())};
    std::ranges::reverse_copy(lengths, all.lengths);
    std::transform(strides.rbegin(), strides.rend(), all.strides,
                   [&](std::int64_t stride) { return stride * scalars; });
    return all;
}

void require_within(std::size_t bytes, std::size_t capacity, std::string_view holder) {
    if (bytes > capacity)
        fail(error_kind::limits, "this problem does not fit: with its reference it needs {} bytes and {} has {}",
             grouped(bytes), holder, grouped(capacity));
}

} // namespace

double fft_tolerance(fft_precision precision, std::size_t points) {
    constexpr std::array<double, 3> unit_roundoff{0x1p-11, 0x1p-24, 0x1p-53};
    return 3 * unit_roundoff.at(static_cast<std::size_t>(precision)) * std::sqrt(std::max(1.0, std::log2(points)));
}

kernel_source fft_check_source(fft_precision precision) {
    constexpr std::array<std::string_view, 3> scalars{"hiptune::gpu::half", "float", "double"};
    return {"fft_check",
            fmt::format("{}\nusing namespace hiptune::gpu::fft_check;\nHIPTUNE_KERNEL(256, 1) fft_check(job what, "
                        "arguments data, totals* all) {{ run<{}>(what, data, all); }}\n",
                        embedded::fft_check_kernel, scalars.at(static_cast<std::size_t>(precision)))};
}

void fft_fixture::require_room(const fft_placement& placement, const device_info& target,
                               std::map<int, std::size_t> taken) {
    const std::size_t period = repetition_rule(placement.whole, {}).period;
    for (const bool is_output : {false, true}) {
        for (const array_part& part : is_output ? placement.output : placement.input) {
            taken[part.device] += own_buffers(placement, is_output) * buffer_bytes(part) +
                                  period * part.shape.elements() * sizeof(gpu::pair<double>);
            require_within(taken[part.device], target.memory_bytes, "the device");
        }
    }
    std::size_t on_host = reference_bytes(placement.whole);
    for (const auto& [index, bytes] : taken) on_host += target.is_gpu() ? 0 : bytes;
    require_within(on_host, static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)),
                   "the host");
}

void fft_fixture::require_room(const fft::checked_problem& problem, const device_info& target) {
    require_room(fft_placement::on_one_device(problem), target);
}

fft_fixture::fft_fixture(const device& owner, stream_ref stream, const fft::checked_problem& problem,
                         std::uint64_t seed)
    : fft_fixture({{0, owner}}, stream, fft_placement::on_one_device(problem), {.seed = seed}) {}

fft_fixture::fft_fixture(const device_map& devices, stream_ref stream, const fft_placement& placement,
                         const fft_input& input)
    : in_place_(placement.whole->in_place),
      tolerance_(fft_tolerance(placement.whole->precision, placement.whole.points())),
      output_elements_(placement.whole->batch * placement.whole.output().elements()),
      repeats_(placement.whole, input) {
    require_room(placement, devices.at(placement.home).info());
    std::map<int, std::shared_ptr<const checker>> checkers;
    for (const auto& [index, owner] : devices)
        checkers[index] = std::make_shared<checker>(checker{owner,
                                                            index == placement.home ? stream : stream_ref(),
                                                            {owner, fft_check_source(placement.whole->precision)},
                                                            {owner, sizeof(totals)}});
    const auto hold = [&](bool is_output, std::vector<buffer>& patterns) {
        std::vector<held_part> side;
        for (const array_part& part : is_output ? placement.output : placement.input) {
            const std::size_t index = side.size();
            held_part& held =
                side.emplace_back(held_part{part, checkers.at(part.device), {}, std::move(patterns[index])});
            while (held.arrays.size() < own_buffers(placement, is_output))
                held.arrays.push_back(std::make_shared<buffer>(held.on->owner, buffer_bytes(part)));
            if (held.arrays.empty()) held.arrays = input_[index].arrays;
        }
        return side;
    };
    fft_patterns patterns = make_patterns(devices, placement, input);
    input_ = hold(false, patterns.input);
    output_ = hold(true, patterns.output);
    poison(input_);
    run_job(job::fill, input_);
}

fft_fixture& fft_fixture::cached(const autotune::trial_context& context, const fft::checked_problem& problem,
                                 std::uint64_t seed) {
    return context.inputs.get(problem.key().json(),
                              [&] { return fft_fixture(context.owner, context.stream, problem, seed); });
}

fft_array fft_fixture::held_part::array() const {
    return {arrays.front()->data<std::byte>() + lead_bytes(part),
            part.shape.planar ? arrays.back()->data<std::byte>() + lead_bytes(part) : nullptr};
}

std::vector<fft_array> fft_fixture::arrays(bool of_output) const {
    return mapped(of_output ? output_ : input_, &held_part::array);
}

totals fft_fixture::checker::run(job what, const gpu::fft_check::arguments& data) const {
    const device_info& info = owner.info();
    sums.fill(0, stream);
    code.launch(info.is_gpu() ? launch_shape{8 * info.multiprocessors, 256} : launch_shape{1, 64}, stream, what,
                data, sums.data());
    return sums.to_vector<totals>(stream).front();
}

totals fft_fixture::run_job(job what, const std::vector<held_part>& side) const {
    totals all{};
    for (const held_part& held : side) {
        const fft::tensor& shape = held.part.shape;
        const auto element = [&](const buffer& array, std::size_t offset) {
            return array.data<std::byte>() + lead_bytes(held.part) + offset * shape.array_element_bytes();
        };
        std::byte* const first = element(*held.arrays.front(), shape.offset);
        const std::int64_t scalars = shape.array_element_bytes() / shape.scalar_bytes;
        const gpu::fft_check::arguments data{
            .first = first,
            .imaginary = shape.planar ? element(*held.arrays.back(), shape.imaginary_offset)
                         : shape.real ? nullptr
                                      : first + shape.scalar_bytes,
            .elements = shape.elements(),
            .batch = shape.batch(),
            .transform_axes = axes_of(shape.lengths, shape.strides, scalars),
            .batch_axes = axes_of(shape.batch_lengths, shape.batch_strides, scalars),
            .is_columns = shape.is_columns(),
            .pattern = held.pattern.data<gpu::pair<double>>(),
            .first_transform = held.part.lower.front(),
            .period = repeats_.period,
            .weighted = repeats_.weighted};
        const totals own = held.on->run(what, data);
        all.error_squared += own.error_squared;
        all.norm_squared += own.norm_squared;
        all.worst_bits = std::max(all.worst_bits, own.worst_bits);
    }
    return all;
}

void fft_fixture::poison(const std::vector<held_part>& side) {
    for (const held_part& held : side) {
        for (const std::shared_ptr<buffer>& array : held.arrays) array->fill(poison_byte, held.on->stream);
        // The transform is ordered only after the home device's stream, so the other devices must finish first.
        held.on->owner.synchronize(held.on->stream);
    }
}

double fft_fixture::check(double tolerance) const {
    const totals found = run_job(job::compare_and_erase, output_);
    const double relative = found.error_squared == 0 ? 0 : std::sqrt(found.error_squared / found.norm_squared);
    if (!std::isfinite(relative))
        fail(error_kind::wrong_result, "part of the output was not written, overflowed or is NaN");
    if (relative > tolerance)
        fail(error_kind::wrong_result, "the relative L2 error is {:.3g} and the limit is {:.3g}", relative,
             tolerance);
    // Where a few bins are far above the rest, so are their errors.
    if (!repeats_.has_peaks &&
        std::bit_cast<double>(found.worst_bits) > std::pow(worst_element_factor * tolerance, 2) *
                                                      found.norm_squared / static_cast<double>(output_elements_))
        fail(error_kind::wrong_result, "one element is off by {:.3g}, far more than the others",
             std::sqrt(std::bit_cast<double>(found.worst_bits)));

    if (run_job(in_place_ ? job::erase : job::compare, input_).error_squared != 0)
        fail(error_kind::wrong_result, "the input was changed");
    for (const held_part& held : output_)
        for (const std::shared_ptr<buffer>& array : held.arrays)
            if (held.on->run(job::count_stray, {.first = array->data(), .elements = array->bytes() / 8}).stray != 0)
                fail(error_kind::wrong_result, "memory outside the output was written");
    return relative;
}

autotune::trial fft_fixture::trial(std::function<void()> run, double leniency) const {
    autotune::trial result{.poison = [this] { poison(output_); },
                           .run = std::move(run),
                           .check = [this, leniency] { return check(leniency * tolerance_); }};
    if (in_place_) result.restore = [this] { run_job(job::fill, input_); };
    return result;
}

} // namespace hiptune::algorithms

#include "benchmark/fft/fft_fixture.hpp"

#include "benchmark/fft/fft_reference.hpp"
#include "embedded/fft_check_kernel.hpp"
#include "text/fail.hpp"

#include <hiptune/kernels/half_conversion.hpp>

#include <algorithm>
#include <bit>
#include <random>

namespace hiptune::benchmarks {
namespace {

using gpu::fft_check::job;
using gpu::fft_check::totals;

constexpr std::size_t margin_bytes = 256;
constexpr std::uint8_t poison = 0xFF;

/// One element may be off by this many times the gate, relative to the root mean square. The L2 error alone would
/// not show one wrong element among a hundred million.
constexpr double worst_element_factor = 10;

std::size_t period_for(const fft::checked_problem& problem) {
    std::size_t period = std::max<std::size_t>(3, 4096 / problem.length() | 1U);
    while (fft::prime_factors(period).size() > 1) period += 2;
    return std::min(period, problem->batch);
}

double as_stored(double x, fft_precision precision) {
    if (precision == fft_precision::half) return host::to_float(host::to_half(static_cast<float>(x)));
    return precision == fft_precision::single ? static_cast<float>(x) : x;
}

/// The whole signal, even where only its Hermitian half is stored.
reference_signal random_signal(const fft::checked_problem& problem, std::mt19937_64& random) {
    const std::size_t length = problem.length();
    // So that the output is neither too large for half nor too small.
    const double amplitude =
        std::clamp(16 / (std::abs(problem->scale) * std::sqrt(length) + 1e-9), 1.0 / 64, 1024.0);
    std::uniform_real_distribution<double> uniform(-amplitude, amplitude);
    const auto next = [&] { return as_stored(uniform(random), problem->precision); };
    reference_signal signal(length);
    for (std::size_t n = 0; n < length; ++n) {
        const bool hermitian = problem->transform == fft_transform::real_inverse;
        const bool is_real = problem.input().real || (hermitian && 2 * n % length == 0);
        const double real_part = next();
        signal[n] = hermitian && 2 * n > length ? std::conj(signal[length - n])
                                                : std::complex<long double>(real_part, is_real ? 0 : next());
    }
    return signal;
}

void append(std::vector<gpu::pair<double>>& pattern, const reference_signal& signal, const fft::side& shape,
            double scale) {
    for (std::size_t n = 0; n < shape.length; ++n)
        pattern.push_back({static_cast<double>(signal[n].real() * scale),
                           shape.real ? 0 : static_cast<double>(signal[n].imag() * scale)});
}

std::size_t array_bytes(const fft::side& shape) {
    const std::size_t bytes =
        (std::max(shape.layout.offset, shape.layout.imaginary_offset) + shape.span()) * shape.array_element_bytes();
    return (bytes + 7) / 8 * 8 + 2 * margin_bytes;
}

} // namespace

double fft_tolerance(fft_precision precision, std::size_t length) {
    constexpr std::array<double, 3> unit_roundoff{0x1p-11, 0x1p-24, 0x1p-53};
    return 3 * unit_roundoff.at(static_cast<std::size_t>(precision)) * std::sqrt(std::max(1.0, std::log2(length)));
}

kernel_source fft_check_source(fft_precision precision) {
    constexpr std::array<std::string_view, 3> scalars{"hiptune::gpu::half", "float", "double"};
    return {"fft_check",
            fmt::format("{}\nusing namespace hiptune::gpu::fft_check;\nHIPTUNE_KERNEL(256, 1) fft_check(job what, "
                        "arguments data, totals* all) {{ run<{}>(what, data, all); }}\n",
                        embedded::fft_check_kernel, scalars.at(static_cast<std::size_t>(precision)))};
}

fft_fixture::fft_fixture(const device& owner, stream_ref stream, const fft::checked_problem& problem,
                         std::uint64_t seed)
    : owner_(owner), stream_(stream), in_place_(problem->in_place),
      tolerance_(fft_tolerance(problem->precision, problem.length())), period_(period_for(problem)),
      kernel_(owner, fft_check_source(problem->precision)), totals_(owner, sizeof(totals)), input_{problem.input()},
      output_{problem.output()} {
    const auto allocate = [&](placed_side& side, std::size_t bytes) {
        while (side.arrays.size() < (side.shape.layout.planar ? 2U : 1U))
            side.arrays.push_back(std::make_shared<buffer>(owner, bytes));
    };
    allocate(input_, std::max(array_bytes(input_.shape), in_place_ ? array_bytes(output_.shape) : 0));
    if (in_place_) output_.arrays = input_.arrays;
    allocate(output_, array_bytes(output_.shape));

    std::mt19937_64 random(seed);
    std::vector<gpu::pair<double>> inputs;
    std::vector<gpu::pair<double>> outputs;
    for (std::size_t c = 0; c < period_; ++c) {
        const reference_signal signal = random_signal(problem, random);
        append(inputs, signal, input_.shape, 1);
        append(outputs, reference_fft(signal, problem.is_inverse()), output_.shape, problem->scale);
    }
    input_.pattern = std::make_shared<buffer>(owner, inputs);
    output_.pattern = std::make_shared<buffer>(owner, outputs);
    for (const std::shared_ptr<buffer>& array : input_.arrays) array->fill(poison, stream_);
    run_job(job::fill, input_);
}

fft_fixture& fft_fixture::cached(const autotune::trial_context& context, const fft::checked_problem& problem,
                                 std::uint64_t seed) {
    return context.inputs.get(problem.key().json(),
                              [&] { return fft_fixture(context.owner, context.stream, problem, seed); });
}

fft_array fft_fixture::placed_side::array() const {
    return {arrays.front()->data<std::byte>() + margin_bytes,
            shape.layout.planar ? arrays.back()->data<std::byte>() + margin_bytes : nullptr};
}

totals fft_fixture::run_job(job what, const gpu::fft_check::arguments& data) const {
    const device_info& info = owner_.info();
    totals_.fill(0, stream_);
    kernel_.launch(info.is_gpu() ? launch_shape{8 * info.multiprocessors, 256} : launch_shape{1, 64}, stream_, what,
                   data, totals_.data());
    return totals_.to_vector<totals>(stream_).front();
}

totals fft_fixture::run_job(job what, const placed_side& side) const {
    const fft::side& shape = side.shape;
    const auto start = [&](const buffer& array, std::size_t offset) {
        return array.data<std::byte>() + margin_bytes + offset * shape.array_element_bytes();
    };
    std::byte* const first = start(*side.arrays.front(), shape.layout.offset);
    std::byte* const imaginary = shape.layout.planar ? start(*side.arrays.back(), shape.layout.imaginary_offset)
                                                     : first + shape.scalar_bytes;
    const std::size_t scalars = shape.array_element_bytes() / shape.scalar_bytes;
    return run_job(what,
                   {first, shape.real ? nullptr : imaginary, shape.length, shape.batch, shape.stride() * scalars,
                    shape.layout.distance * scalars, side.pattern->data<gpu::pair<double>>(), period_});
}

double fft_fixture::check(double tolerance) const {
    const totals found = run_job(job::compare_and_erase, output_);
    const auto elements = static_cast<double>(output_.shape.length * output_.shape.batch);
    const double relative = found.error_squared == 0 ? 0 : std::sqrt(found.error_squared / found.norm_squared);
    if (!std::isfinite(relative))
        fail(error_kind::wrong_result, "part of the output was not written, overflowed or is NaN");
    if (relative > tolerance)
        fail(error_kind::wrong_result, "the relative L2 error is {:.3g} and the limit is {:.3g}", relative,
             tolerance);
    if (std::bit_cast<double>(found.worst_bits) >
        std::pow(worst_element_factor * tolerance, 2) * found.norm_squared / elements)
        fail(error_kind::wrong_result, "one element is off by {:.3g}, far more than the others",
             std::sqrt(std::bit_cast<double>(found.worst_bits)));

    if (run_job(in_place_ ? job::erase : job::compare, input_).error_squared != 0)
        fail(error_kind::wrong_result, "the input was changed");
    for (const std::shared_ptr<buffer>& array : output_.arrays)
        if (run_job(job::count_stray, {.first = array->data(), .length = array->bytes() / 8}).stray != 0)
            fail(error_kind::wrong_result, "memory outside the output was written");
    return relative;
}

autotune::trial fft_fixture::trial(std::function<void()> run, double leniency) const {
    autotune::trial result{.poison =
                               [this] {
                                   for (const std::shared_ptr<buffer>& array : output_.arrays)
                                       array->fill(poison, stream_);
                               },
                           .run = std::move(run),
                           .check = [this, leniency] { return check(leniency * tolerance_); }};
    if (in_place_) result.restore = [this] { run_job(job::fill, input_); };
    return result;
}

} // namespace hiptune::benchmarks

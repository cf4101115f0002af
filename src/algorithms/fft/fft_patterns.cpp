#include "algorithms/fft/fft_patterns.hpp"

#include "algorithms/fft/fft_reference.hpp"
#include "algorithms/fft/signal_values.hpp"
#include "base/parallel_ranges.hpp"
#include "embedded/fft_signal_values.hpp"

#include <hiptune/kernels/half_conversion.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace hiptune::algorithms {
namespace {

using gpu::fft_signal::signal;
using gpu::fft_signal::window;

static_assert(gpu::fft_signal::max_rank == fft::max_rank);

double as_stored(double x, fft_precision precision) {
    if (precision == fft_precision::half) return host::to_float(host::to_half(static_cast<float>(x)));
    return precision == fft_precision::single ? static_cast<float>(x) : x;
}

/// So that the output is neither too large for half nor too small.
double amplitude_for(const fft::checked_problem& problem, bool has_peaks) {
    const auto points = static_cast<double>(problem.points());
    const double scale = std::abs(problem->scale);
    if (!has_peaks) return std::clamp(16 / (scale * std::sqrt(points) + 1e-9), 1.0 / 64, 1024.0);
    // The largest bin then grows with the number of points, not with its root.
    return problem->precision == fft_precision::half ? std::min(0.5, 8192 / (scale * points + 1e-9)) : 0.5;
}

/// Puts the numbers at the end of a list of max_rank, and `filler` before them.
void right_align(std::span<const std::size_t> numbers, std::span<gpu::u32> list, gpu::u32 filler) {
    std::ranges::fill(list, filler);
    std::ranges::copy_backward(numbers, list.end());
}

window window_of(const array_part& part) {
    window box{};
    right_align(std::span(part.lower).subspan(1), box.lower, 0);
    right_align(part.shape.lengths, box.lengths, 1);
    return box;
}

signal signal_of(const fft::checked_problem& problem, const fft_input& input, const repetition_rule& repeats) {
    signal whole{input.seed,
                 amplitude_for(problem, repeats.has_peaks),
                 {},
                 input.ramp && !repeats.shares_input,
                 problem.input().real,
                 problem->transform == fft_transform::real_inverse};
    right_align(problem->lengths, whole.lengths, 1);
    return whole;
}

/// Where the input overlaps itself, a value depends on its address alone, so that all its readers agree on it.
gpu::pair<double> shared_value(const signal& whole, const fft::tensor& input, std::size_t place) {
    const std::size_t length = whole.lengths[fft::max_rank - 1];
    const bool is_mirrored = place % length >= input.lengths.back();
    if (is_mirrored) place = mirror_of(whole, place);
    const auto address =
        static_cast<gpu::u64>(input.offset_of(place / length * input.lengths.back() + place % length));
    const double imaginary = whole.real ? 0 : whole.amplitude * unit_value(whole, address, 1);
    return {whole.amplitude * unit_value(whole, address, 0), is_mirrored ? -imaginary : imaginary};
}

template <class Real>
buffer cut_out(const device& owner, const signal& whole, const reference_signal<Real>& values,
               const array_part& held, std::size_t period, Real scale) {
    const window part = window_of(held);
    const std::size_t count = period * held.shape.elements();
    const auto pattern = std::make_unique_for_overwrite<gpu::pair<double>[]>(count);
    parallel_ranges(count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) {
            const std::complex<Real> z = values[count == values.size() ? n : place_of(whole, part, n)] * scale;
            pattern[n] = {static_cast<double>(z.real()), held.shape.real ? 0 : static_cast<double>(z.imag())};
        }
    });
    return {owner, std::span<const gpu::pair<double>>(pattern.get(), count)};
}

buffer generate(const device& owner, const signal& whole, const array_part& held, std::size_t period,
                fft_precision precision) {
    const gpu::u64 count = period * held.shape.elements();
    buffer pattern(owner, count * sizeof(gpu::pair<double>));
    const kernel maker(owner, fft_signal_source(precision));
    maker.launch(owner.info().is_gpu() ? launch_shape{8 * owner.info().multiprocessors, 256} : launch_shape{1, 64},
                 {}, whole, window_of(held), count, pattern.data());
    owner.synchronize();
    return pattern;
}

template <class Real>
fft_patterns patterns_in(const device_map& devices, const fft_placement& placement, const fft_input& input) {
    const fft::checked_problem& problem = placement.whole;
    const repetition_rule repeats(problem, input);
    const signal whole = signal_of(problem, input, repeats);
    const std::size_t period = repeats.period;
    reference_signal<Real> values(period * problem.points());
    parallel_ranges(values.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) {
            const gpu::pair<double> z =
                repeats.shares_input ? shared_value(whole, problem.input(), n) : value_at(whole, n);
            values[n] = {as_stored(z.x, problem->precision), as_stored(z.y, problem->precision)};
        }
    });
    fft_patterns patterns;
    for (const array_part& each : placement.input) {
        const device& owner = devices.at(each.device);
        patterns.input.push_back(input.on_device && !repeats.shares_input
                                     ? generate(owner, whole, each, period, problem->precision)
                                     : cut_out<Real>(owner, whole, values, each, period, 1));
    }
    values = reference_fft(std::move(values), problem.is_inverse(), problem->lengths);
    for (const array_part& each : placement.output)
        patterns.output.push_back(
            cut_out<Real>(devices.at(each.device), whole, values, each, period, problem->scale));
    return patterns;
}

} // namespace

repetition_rule::repetition_rule(const fft::checked_problem& problem, const fft_input& input)
    : shares_input(!problem.input().overlapping_axes().empty()),
      weighted(!shares_input && (input.ramp || problem.points() > std::size_t{1} << 16)),
      period(std::max<std::size_t>(3, 4096 / problem.points() | 1U)), has_peaks(input.ramp) {
    while (fft::prime_factors(period).size() > 1) period += 2;
    period = shares_input ? problem->batch : weighted ? 1 : std::min(period, problem->batch);
    fft::tensor one = problem.input();
    one.batch_lengths.assign(one.batch_lengths.size(), 1);
    has_peaks = has_peaks || !one.overlapping_axes().empty();
}

fft_patterns make_patterns(const device_map& devices, const fft_placement& placement, const fft_input& input) {
    return placement.whole->precision == fft_precision::double_
               ? patterns_in<long double>(devices, placement, input)
               : patterns_in<double>(devices, placement, input);
}

std::size_t reference_bytes(const fft::checked_problem& problem) {
    return 2 * repetition_rule(problem, {}).period * problem.points() *
           (problem->precision == fft_precision::double_ ? sizeof(std::complex<long double>)
                                                         : sizeof(std::complex<double>));
}

kernel_source fft_signal_source(fft_precision precision) {
    constexpr std::array<std::string_view, 3> rounded{"to_float(to_half(static_cast<float>(x)))",
                                                      "static_cast<float>(x)", "x"};
    return {"make_signal",
            fmt::format(R"({}
namespace hiptune::gpu::fft_signal {{
HIPTUNE_DEVICE double as_stored(double x) {{ return {}; }}
}}
using namespace hiptune::gpu;
HIPTUNE_KERNEL(256, 1) make_signal(fft_signal::signal whole, fft_signal::window part, u64 count, pair<double>* pattern) {{
    const u64 threads = static_cast<u64>(gridDim.x) * blockDim.x;
    for (u64 n = static_cast<u64>(blockIdx.x) * blockDim.x + threadIdx.x; n < count; n += threads) {{
        const pair<double> z = value_at(whole, place_of(whole, part, n));
        pattern[n] = {{fft_signal::as_stored(z.x), fft_signal::as_stored(z.y)}};
    }}
}}
)",
                        embedded::fft_signal_values, rounded.at(static_cast<std::size_t>(precision)))};
}

} // namespace hiptune::algorithms

#ifndef HIPTUNE_BENCHMARK_FFT_CHECK_ARGUMENTS_HPP
#define HIPTUNE_BENCHMARK_FFT_CHECK_ARGUMENTS_HPP

#ifndef HIPTUNE_RUNTIME_COMPILED
#include <hiptune/kernels/prelude_types.hpp>
#endif

namespace hiptune::gpu::fft_check {

enum class job : u32 {
    fill,              ///< Writes the pattern.
    compare,           ///< Measures the distance from the pattern.
    compare_and_erase, ///< The same, and leaves poison behind.
    erase,
    count_stray, ///< Counts the 64-bit words of `first` that are not poison; `length` is their number.
};

/// Transform c holds row c % period of the pattern. Strides and distances count scalars.
struct arguments {
    void* first;
    void* imaginary; ///< Null for real data.
    u64 length, batch, stride, distance;
    const pair<double>* pattern;
    u64 period;
};

struct totals {
    double error_squared;
    double norm_squared;
    u64 worst_bits; ///< Of the largest squared error. Positive doubles, and NaN above them, sort as their bits do.
    u64 stray;
};

} // namespace hiptune::gpu::fft_check

#endif

#pragma once

// Checks even levels and converts them to a binner's constants. It is a header because the library and the
// header-only histogram share it, and it is not public.

#include <hiptune/detail/launch_list.hpp>
#include <hiptune/kernels/histogram_arguments.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

namespace hiptune::detail {

/// A binner maps a sample to its bin. kernels/histogram_binning.hpp describes each kind.
enum class binner_kind { shift, narrow, wide, real, common_real, guided, search, lookup, interpolating };

inline constexpr std::uint64_t max_histogram_bins = std::uint64_t{1} << 28;

/// Whether the binner searches arbitrary levels. The others compute even bins.
constexpr bool searches_levels(binner_kind binner) {
    return binner == binner_kind::guided || binner == binner_kind::search || binner == binner_kind::lookup ||
           binner == binner_kind::interpolating;
}

/// Returns a binner that serves two channels with even bins. `wide` can stand in for `narrow`, and both can stand
/// in for `shift`, at some cost in speed.
constexpr binner_kind more_general(binner_kind a, binner_kind b) {
    return a == binner_kind::shift || b == binner_kind::wide ? b : a;
}

inline gpu::u32 bins_between(std::uint64_t levels) {
    if (levels < 2) refuse_argument("a histogram needs at least two levels, not " + std::to_string(levels));
    if (levels - 1 > max_histogram_bins)
        refuse_argument("a channel has at most 2^28 bins, not " + std::to_string(levels - 1));
    return static_cast<gpu::u32>(levels - 1);
}

inline bool is_int64(long double level) {
    return level >= -0x1p63L && level < 0x1p63L && level == std::floor(level);
}

/// Whether the integer binners can take this even level. With any other, integer samples are binned as doubles.
inline bool is_integer_level(long double level, bool for_uint64) {
    return for_uint64 ? level >= 0 && level <= 0x1p64L && level == std::floor(level) : is_int64(level);
}

/// Sets the constants of all integer binners, and returns the fastest binner that is exact for these levels.
inline binner_kind set_even_bins(gpu::histogram::channel_bins& bins, __int128_t lower, __int128_t upper,
                                 unsigned sample_bytes, bool unsigned_32) {
    if (lower >= upper) refuse_argument("levels must increase, but the lower is not below the upper");
    bins.lower = static_cast<gpu::u64>(lower);
    // The whole range of uint64_t is 2^64.
    const auto range = static_cast<__uint128_t>(upper - lower);
    bins.last_offset = static_cast<gpu::u64>(range - 1);
    bins.whole = static_cast<gpu::u32>(bins.count / range);

    // The fraction is found by long division, 64 bits at a time. The narrow binner reads only the first 64 bits,
    // which must then be rounded up too. round_up_for() does that once the binner is known.
    const __uint128_t first = bins.count % range << 64;
    const __uint128_t second = first % range << 64;
    bins.fraction_high = static_cast<gpu::u64>(first / range);
    bins.fraction_low = static_cast<gpu::u64>((second + range - 1) / range);

    const __uint128_t width = range / bins.count;
    const bool power_of_two = range % bins.count == 0 && (width & (width - 1)) == 0;
    for (bins.shift = 0; width >> bins.shift > 1;) ++bins.shift;
    if (sample_bytes == 8) return power_of_two && bins.shift < 64 ? binner_kind::shift : binner_kind::wide;
    // 32-bit differences wrap around. That drops exactly the samples outside the levels only if one 32-bit type can
    // hold both the samples and the levels.
    const std::int64_t least = unsigned_32 ? 0 : std::numeric_limits<std::int32_t>::min();
    if (lower < least || upper > least + (std::int64_t{1} << 32)) return binner_kind::wide;
    return power_of_two && bins.shift < 32 ? binner_kind::shift : binner_kind::narrow;
}

/// Finishes a channel's constants, once the binner that serves all channels is known.
inline void round_up_for(binner_kind binner, gpu::histogram::channel_bins& bins) {
    if (binner == binner_kind::narrow && bins.fraction_low != 0) ++bins.fraction_high;
}

inline float float_at_or_above(double level) {
    constexpr double largest = std::numeric_limits<float>::max();
    const auto nearest = static_cast<float>(std::clamp(level, -largest, largest));
    return nearest < level ? std::nextafter(nearest, std::numeric_limits<float>::infinity()) : nearest;
}

inline binner_kind set_even_bins(gpu::histogram::channel_bins& bins, double lower, double upper,
                                 unsigned sample_bytes) {
    if (!std::isfinite(lower) || !std::isfinite(upper)) refuse_argument("levels must be finite");
    if (lower >= upper) refuse_argument("levels must increase, but the lower is not below the upper");
    bins.real_lower = lower;
    bins.real_upper = upper;
    // The prescale factor keeps both the range and its reciprocal finite.
    bins.prescale = 1;
    if (upper - lower > 0x1p1000) bins.prescale = 0x1p-64;
    if (upper - lower < 0x1p-900) bins.prescale = 0x1p200;
    if (bins.prescale != 1 && sample_bytes < 8)
        refuse_argument("the levels of half and float samples must be between 2^-900 and 2^1000 apart");
    bins.least_float = float_at_or_above(lower);
    bins.greatest_float = std::nextafter(float_at_or_above(upper), -std::numeric_limits<float>::infinity());
    bins.last_bin = bins.count - 1;
    bins.scaled_lower = lower * bins.prescale;
    const double range = upper * bins.prescale - bins.scaled_lower;
    bins.scale = bins.count / range;
    // The scale is rounded up so that a sample on an edge falls in the bin that starts there, unless one of the
    // subtractions was rounded.
    if (std::fma(bins.scale, range, -static_cast<double>(bins.count)) < 0)
        bins.scale = std::nextafter(bins.scale, std::numeric_limits<double>::infinity());
    return binner_kind::real;
}

/// Chooses between the two real binners, once the levels of all channels are set.
inline binner_kind real_binner_for(const gpu::histogram::arguments& job, unsigned active_channels) {
    const gpu::histogram::channel_bins& first = job.channel[0];
    const auto is_like_first = [&](const gpu::histogram::channel_bins& bins) {
        return bins.count == first.count && bins.real_lower == first.real_lower &&
               bins.real_upper == first.real_upper;
    };
    return active_channels > 1 && std::all_of(job.channel, job.channel + active_channels, is_like_first)
               ? binner_kind::common_real
               : binner_kind::real;
}

} // namespace hiptune::detail

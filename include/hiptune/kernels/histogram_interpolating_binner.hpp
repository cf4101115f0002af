#ifndef HIPTUNE_KERNELS_HISTOGRAM_INTERPOLATING_BINNER_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_INTERPOLATING_BINNER_HPP

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_binning.hpp"
#endif

namespace hiptune::gpu::histogram {

/// Handles levels that are even apart from rounding, as NumPy's are. It needs no shared memory.
///
/// A monotonic function gives each number a position, and the host has checked that level i has a position within
/// `level_tolerance` of i. A sample whose position is further than that from an integer therefore has a known bin.
/// Only the few others are compared with a level.
template <class Level>
struct interpolating_binner : stateless {
    struct place {
        u32 nearest_level;
        float distance; ///< The position, minus the nearest level's index.
    };

    template <class Number>
    static HIPTUNE_DEVICE place place_of(Number x, const channel_bins& bins) {
        // fmaxf() puts NaN below the first level. The host repeats this arithmetic in level_spacing.cpp.
        const float share =
            fminf(fmaxf(fmaf(static_cast<float>(x), bins.unit_scale, bins.unit_offset), 0.0F), 1.0F);
        const float position = fmaf(share, bins.position_span, -position_margin);
        // Adding 1.5 * 2^23 leaves the nearest integer in the low bits, and is faster than a conversion.
        const float shifted = position + 0x1.8p23F;
        return {bit_cast<u32>(shifted) - 0x4b400000U, position - (shifted - 0x1.8p23F)};
    }

    template <class Sample, unsigned Size>
    static HIPTUNE_DEVICE batch_of<u32, Size> find(const batch_of<Sample, Size>& samples,
                                                   const channel_bins& bins) {
        place places[Size];
        batch_of<u32, Size> found;
        float least_distance = 1;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            places[i] = place_of(as_number(samples.at[i]), bins);
            found.at[i] = places[i].nearest_level - (bit_cast<u32>(places[i].distance) >> 31);
            least_distance = fminf(least_distance, fabsf(places[i].distance));
        }
        if (least_distance > bins.level_tolerance) return found;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            // Every lane loads a level, so that the batch's loads are in flight together.
            const u32 nearest = places[i].nearest_level;
            const bool is_close = fabsf(places[i].distance) <= bins.level_tolerance;
            const Level level = load_constant(static_cast<const Level*>(bins.levels) + (is_close ? nearest : 0));
            if (is_close) found.at[i] = nearest - (at_or_below(level, as_number(samples.at[i])) ? 0 : 1);
        }
        return found;
    }
};

template <class Level>
inline constexpr bool wants_batches<interpolating_binner<Level>> = true;

template <class Level, class Sample, unsigned Size>
HIPTUNE_DEVICE batch_of<u32, Size> bins_by(interpolating_binner<Level> /*binner*/,
                                           const batch_of<Sample, Size>& samples, const channel_bins& bins) {
    return interpolating_binner<Level>::find(samples, bins);
}

} // namespace hiptune::gpu::histogram

#endif

#ifndef HIPTUNE_KERNELS_HISTOGRAM_BINNING_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_BINNING_HPP

// From a sample to its bin. Each binner gives an index of at least the bin count for a sample that has no bin.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_arguments.hpp"
#include "prelude.hpp"
#endif

namespace hiptune::gpu::histogram {

constexpr u32 no_bin = 0xffffffffU;

template <class Sample>
HIPTUNE_DEVICE Sample as_number(Sample sample) {
    return sample;
}
HIPTUNE_DEVICE float as_number(half sample) { return to_float(sample); }

/// For binners that keep nothing in shared memory.
struct stateless {
    static HIPTUNE_DEVICE void prepare(const channel_bins& /*bins*/, u32* /*scratch*/) {}
};

/// Integer bins whose width is a power of two.
struct shift_binner : stateless {
    template <class Sample>
    static HIPTUNE_DEVICE u32 bin(Sample sample, const channel_bins& bins, const u32* /*scratch*/) {
        if constexpr (sizeof(Sample) == 8) {
            const u64 index = (static_cast<u64>(sample) - bins.lower) >> bins.shift;
            return index < no_bin ? static_cast<u32>(index) : no_bin;
        } else {
            return (static_cast<u32>(sample) - static_cast<u32>(bins.lower)) >> bins.shift;
        }
    }
};

/// Integer bins of any width, where the levels fit 32 bits. With bins / range rounded up to 64 binary places, the
/// product is too large by less than 1 / range, so its floor is exact.
struct narrow_binner : stateless {
    template <class Sample>
    static HIPTUNE_DEVICE u32 bin(Sample sample, const channel_bins& bins, const u32* /*scratch*/) {
        const u32 offset = static_cast<u32>(sample) - static_cast<u32>(bins.lower);
        const u64 low = static_cast<u64>(offset) * static_cast<u32>(bins.fraction_high) >> 32;
        const u64 high = static_cast<u64>(offset) * static_cast<u32>(bins.fraction_high >> 32) + low;
        return offset <= static_cast<u32>(bins.last_offset) ? offset * bins.whole + static_cast<u32>(high >> 32)
                                                            : no_bin;
    }
};

/// The same for any 64-bit levels, with 128 binary places.
struct wide_binner : stateless {
    template <class Sample>
    static HIPTUNE_DEVICE u32 bin(Sample sample, const channel_bins& bins, const u32* /*scratch*/) {
        const u64 offset = static_cast<u64>(static_cast<i64>(sample)) - bins.lower;
        const u64 middle = offset * bins.fraction_high;
        const u64 carry = middle + multiply_high(offset, bins.fraction_low) < middle ? 1 : 0;
        const u64 index = offset * bins.whole + multiply_high(offset, bins.fraction_high) + carry;
        return offset <= bins.last_offset ? static_cast<u32>(index) : no_bin;
    }
};

/// min(bins - 1, floor((x - lower) scale)), in double precision whatever the sample's. The range tests use & and
/// not &&, so that no branch comes of them.
struct real_binner : stateless {
    static HIPTUNE_DEVICE u32 capped(double position, const channel_bins& bins) {
        const u32 index = to_index(position);
        return index < bins.last_bin ? index : bins.last_bin;
    }

    /// `prescale` is a power of two, so a compiler that fuses it into the subtraction changes no result.
    static HIPTUNE_DEVICE u32 bin(double x, const channel_bins& bins, const u32* /*scratch*/) {
        const u32 index = capped((x * bins.prescale - bins.scaled_lower) * bins.scale, bins);
        return ((x >= bins.real_lower) & (x < bins.real_upper)) ? index : no_bin;
    }

    /// With fewer and narrower constants.
    template <class Sample>
    static HIPTUNE_DEVICE u32 bin(Sample sample, const channel_bins& bins, const u32* /*scratch*/) {
        const float x = as_number(sample);
        const u32 index = capped((static_cast<double>(x) - bins.real_lower) * bins.scale, bins);
        return ((x >= bins.least_float) & (x <= bins.greatest_float)) ? index : no_bin;
    }
};

/// The same, where all channels have the same levels. The constants of four channels do not fit in registers.
struct common_real_binner : real_binner {};

/// Later channels are binned with the constants of this one.
template <class Binner>
constexpr unsigned last_distinct_channel = max_channels;
template <>
inline constexpr unsigned last_distinct_channel<common_real_binner> = 0;

template <class T>
constexpr bool is_floating = static_cast<T>(1) / 2 != 0;

/// Compares the numbers themselves, whatever their types.
template <class Level, class Number>
HIPTUNE_DEVICE bool at_or_below(Level level, Number x) {
    if constexpr (is_floating<Level> || is_floating<Number>) {
        using common =
            typename choose<is_floating<Level> && is_floating<Number> && sizeof(Level) == 4 && sizeof(Number) == 4,
                            float, double>::type;
        return static_cast<common>(level) <= static_cast<common>(x);
    } else {
        return static_cast<i64>(level) <= static_cast<i64>(x);
    }
}

/// The bin of x, given that the levels before `low` are at or below it and those from `high` on are not.
template <class Level, class Number>
HIPTUNE_DEVICE u32 search_levels(const Level* levels, u32 low, u32 high, Number x) {
    while (low < high) {
        const u32 middle = (low + high) / 2;
        if (at_or_below(levels[middle], x))
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/// Arbitrary levels, too many for shared memory.
template <class Level>
struct search_binner : stateless {
    template <class Sample>
    static HIPTUNE_DEVICE u32 bin(Sample sample, const channel_bins& bins, const u32* /*scratch*/) {
        return search_levels(static_cast<const Level*>(bins.levels), 0, bins.count + 1, as_number(sample));
    }
};

/// Arbitrary levels in shared memory, with a guide: an even grid of cells, each of which knows the levels that fall
/// in it. Samples and levels find their cells by the same rising function, so rounding cannot misplace a sample.
///
/// A channel's scratch holds the grid's origin and scale, the levels, then for each cell the index of its first
/// level and of the next cell's, in 16 bits each.
template <class Level>
struct guided_binner {
    struct grid {
        float origin, scale;
    };

    template <class Number>
    static HIPTUNE_DEVICE u32 cell_of(Number x, grid cells, u32 count) {
        const float position = (static_cast<float>(x) - cells.origin) * cells.scale;
        const auto last = static_cast<float>(count - 1);
        // Written so that NaN lands in cell 0.
        const float above_zero = position > 0 ? position : 0;
        return static_cast<u32>(above_zero < last ? above_zero : last);
    }

    static HIPTUNE_DEVICE u32 levels_before(u32 cell, const Level* levels, grid cells, const channel_bins& bins) {
        u32 low = 0;
        for (u32 high = bins.count + 1; low < high;) {
            const u32 middle = (low + high) / 2;
            if (cell_of(levels[middle], cells, bins.cells) < cell)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    static HIPTUNE_DEVICE void prepare(const channel_bins& bins, u32* scratch) {
        const auto* source = static_cast<const Level*>(bins.levels);
        auto* levels = reinterpret_cast<Level*>(scratch + bins.scratch + guide_header_words);
        for (u32 i = threadIdx.x; i <= bins.count; i += blockDim.x) levels[i] = source[i];
        const auto origin = static_cast<float>(source[0]);
        const float scale = static_cast<float>(bins.cells) / (static_cast<float>(source[bins.count]) - origin);
        // Levels that float cannot tell apart, or cannot span, all share cell 0.
        const grid cells = scale > 0 && scale < 1e38F ? grid{origin, scale} : grid{0, 0};
        if (threadIdx.x == 0) *reinterpret_cast<pair<float>*>(scratch + bins.scratch) = {cells.origin, cells.scale};
        __syncthreads();
        for (u32 cell = threadIdx.x; cell < bins.cells; cell += blockDim.x)
            scratch[bins.guide + cell] =
                levels_before(cell, levels, cells, bins) | levels_before(cell + 1, levels, cells, bins) << 16;
    }

    template <class Sample>
    static HIPTUNE_DEVICE u32 bin(Sample sample, const channel_bins& bins, const u32* scratch) {
        const pair<float> header = *reinterpret_cast<const pair<float>*>(scratch + bins.scratch);
        const auto x = as_number(sample);
        const u32 bounds = scratch[bins.guide + cell_of(x, {header.x, header.y}, bins.cells)];
        return search_levels(reinterpret_cast<const Level*>(scratch + bins.scratch + guide_header_words),
                             bounds & 0xffffU, bounds >> 16, x);
    }
};

} // namespace hiptune::gpu::histogram

#endif

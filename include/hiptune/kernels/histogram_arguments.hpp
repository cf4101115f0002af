#ifndef HIPTUNE_KERNELS_HISTOGRAM_ARGUMENTS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_ARGUMENTS_HPP

// What the host tells a histogram kernel. Bin counts and levels are values, not types, so one compiled kernel
// serves them all.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "prelude_types.hpp"
#endif

namespace hiptune::gpu::histogram {

constexpr u32 max_channels = 4;
constexpr u32 guide_header_words = 2;

/// One channel's bins. Each binner reads only its own members.
struct channel_bins {
    void* counters;
    u32 count;
    u32 first_slot; ///< Where its counters start among a block's, or its keys among the cache's.
    u32 slice_bins; ///< How many of its bins one block keeps.

    u32 shift;
    u64 lower;
    u64 last_offset; ///< upper - lower - 1
    u32 whole;       ///< count / (upper - lower) is whole.fraction_high fraction_low in base 2^64, rounded up.
    u64 fraction_high, fraction_low;

    double real_lower, real_upper, prescale, scaled_lower, scale;
    float least_float, greatest_float; ///< Of those that have a bin.
    u32 last_bin;

    const void* levels;
    u32 scratch, guide; ///< In words from the start of shared memory.
    u32 cells;
};

/// Rows of pixels. A flat array is one row.
struct region {
    const void* samples;
    u64 columns;
    u64 rows;
    u64 row_stride_bytes;
    u64 column_tiles;
    u32 lanes_log2; ///< This many of a block's threads share a row.
};

struct arguments {
    region input;
    channel_bins channel[max_channels];
    u32 scratch_words; ///< The binners' part of shared memory, which comes first.
    u32 slots;         ///< Counters in one copy, or entries in the cache.
    u32 copies;
    u32 slices; ///< Block b counts slice b % slices of the bins, in share b / slices of the input.
    u32 cache_shift;
    u32 tiles_per_flush;
    u32 clears_output; ///< There is one block, and no launch before it has zeroed the counters.
};

/// How a thread's pixels are loaded: in groups, each a whole number of the widest loads that suit them.
template <class Sample, unsigned Channels, unsigned PixelsPerThread>
struct loading {
    static constexpr unsigned pixel_bytes = sizeof(Sample) * Channels;
    static constexpr unsigned load_bytes =
        (pixel_bytes * PixelsPerThread | 16U) & (0U - (pixel_bytes * PixelsPerThread | 16U));
    static constexpr unsigned pixel_alignment = (pixel_bytes | load_bytes) & (0U - (pixel_bytes | load_bytes));
    static constexpr unsigned group_pixels = load_bytes / pixel_alignment;
    static constexpr unsigned group_loads = pixel_bytes / pixel_alignment;
    static constexpr unsigned groups = PixelsPerThread / group_pixels;
};

} // namespace hiptune::gpu::histogram

#endif

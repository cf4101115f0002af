#ifndef HIPTUNE_KERNELS_HISTOGRAM_ARGUMENTS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_ARGUMENTS_HPP

// The argument struct of the histogram kernels. Bin counts and levels are run-time values, so one compiled kernel
// serves all of them.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "bfloat16.hpp"
#include "prelude_types.hpp"
#endif

namespace hiptune::gpu::histogram {

constexpr u32 max_channels = 4;
constexpr u32 guide_header_words = 2;
/// Sums of weights and packed counters have a word in each bank for the samples that a block drops.
constexpr u32 spare_words = 32;
/// The interpolating binner's positions reach this fraction of a bin beyond the first and the last level.
constexpr float position_margin = 0.25F;

/// One channel's bins. Each binner reads only its own members.
struct channel_bins {
    void* counters;
    u32 count;
    u32 first_slot;     ///< The index of its first counter in a sub-histogram, or of its first packed word.
    u32 first_key;      ///< The number of bins that the channels before it have.
    u32 partition_bins; ///< The number of its bins in one bin partition.
    /// For planar_packing: -w modulo 2^32, and (2^32 - 1) / w, where a plane has w words.
    u32 minus_plane_words, plane_reciprocal;

    u32 shift;
    u64 lower;
    u64 last_offset; ///< upper - lower - 1
    u32 whole;       ///< count / (upper - lower) = whole + fraction_high / 2^64 + fraction_low / 2^128, rounded up.
    u64 fraction_high, fraction_low;

    double real_lower, real_upper, prescale, scaled_lower, scale;
    float least_float, greatest_float; ///< The least and the greatest float that fall in a bin.
    u32 last_bin;

    const void* levels;
    u32 scratch, guide; ///< The guided or lookup binner's data, in words from the start of shared memory.
    u32 cells;
    u32 guide_margin;     ///< The guide table's grid leaves out this many levels at each end.
    u32 unreached_levels; ///< The last levels that are above every sample. Their values are not compared.
    /// Unless it is 0, level i is fewer than this many places from index (level - real_lower) * scale.
    u32 search_radius;
    /// x * unit_scale + unit_offset is 0 at the least position and 1 at the greatest, which is position_span more.
    float unit_scale, unit_offset, position_span;
    float level_tolerance; ///< It is 0 if the levels are not even enough for the interpolating binner.
};

/// The input, as rows of pixels. A flat array is one row.
struct region {
    const void* samples;
    u64 columns;
    u64 rows;
    u64 row_stride_bytes;
    u64 column_tiles;
    u32 row_threads_log2; ///< 2^row_threads_log2 of a block's threads share a row.
};

/// A cache of hot bins in shared memory.
struct cache_shape {
    u32 entries; ///< 0, or a power of two that is at least 2.
    u32 shift;   ///< 32 - log2(entries)
    u32 tiles_per_flush;
};

struct arguments {
    region input;
    channel_bins channel[max_channels];
    u32 scratch_words; ///< The size of the binners' data, which comes first in shared memory.
    /// The counters in one privatized sub-histogram, the words of packed counters, or the entries in the cache of
    /// hot bins.
    u32 slots;
    u32 sub_histograms;
    /// The number of bin partitions. Block b counts partition b % partitions, and starts at tile b / partitions.
    u32 partitions;
    cache_shape cache;          ///< For counting in global memory.
    cache_shape overflow_cache; ///< For the overflow of packed counters.
    /// Set if there is only one block. It then zeroes the counters itself, which saves a launch.
    u32 clears_output;
    u32 accumulates;      ///< Set if the output is added to, and not overwritten.
    u32 counter_bits;     ///< The width of a packed counter, or 0 if the counters are not packed.
    u32 counter_top_bits; ///< The highest bit of each packed counter in a word.
    /// Unless this is 0, blocks with packed counters first look at some samples. If those have fewer distinct bins
    /// than this for every 256 samples, they count in global memory instead.
    u32 least_distinct_bins;
    u32 survey_stride; ///< The distance, in tiles, between the parts that neighbouring warps look at.
};

/// A few values that one thread holds in registers.
template <class T, unsigned Size>
struct batch_of {
    T at[Size];
};

/// A thread loads its pixels in groups. Each group is a whole number of the widest vector loads that suit the pixel
/// size.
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

#ifndef HIPTUNE_KERNELS_HISTOGRAM_PACKING_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_PACKING_HPP

// Two ways to pack several counters into a word of shared memory, for packed_counters. A bin is counted from the
// start of its bin partition here.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_counters.hpp"
#endif

namespace hiptune::gpu::histogram {

struct counter_place {
    u32 word;
    u32 shift;
    u32 one; ///< Adding this to the word adds 1 to the counter.
};

/// Counters of up to 10 bits. Counter k of word w holds the bin k * plane_words + w, so neighbouring bins, which
/// tend to be hot together, are in different words.
template <bool Padded>
struct planar_packing {
    static HIPTUNE_DEVICE u32 bits(const arguments& job) { return job.counter_bits; }
    static HIPTUNE_DEVICE u32 top_bits(const arguments& job) { return job.counter_top_bits; }

    /// The reciprocal is rounded down, so the first few bins of a plane can land just past the end of the plane
    /// below. The spare words hold those.
    static HIPTUNE_DEVICE counter_place place_of(const arguments& job, const channel_bins& bins, u32 bin) {
        const u32 plane = __umulhi(bin, bins.plane_reciprocal);
        const u32 shift = plane * job.counter_bits;
        return {slot_of<Padded>(bin + plane * bins.minus_plane_words), shift, static_cast<u32>(u64{1} << shift)};
    }

    static HIPTUNE_DEVICE u32 bin_above(const channel_bins& bins, u32 bin) { return bin - bins.minus_plane_words; }

    /// This is above the last plane, so its `one` changes no counter, and it never overflows.
    static HIPTUNE_DEVICE u32 spare_bin(const channel_bins& bins) {
        return bins.partition_bins + spare_words + threadIdx.x % 32;
    }
};

/// Counters of 16 bits, for neighbouring bins. One multiplication gives the word and its half, and also does the
/// bank-conflict padding: the bin b takes the half word 32 b / 31. With 16-bit samples the kernel is limited by
/// the number of its instructions, and this takes three fewer than planar_packing.
template <bool Padded>
struct paired_packing {
    static HIPTUNE_DEVICE u32 bits(const arguments& /*job*/) { return 16; }
    static HIPTUNE_DEVICE u32 top_bits(const arguments& /*job*/) { return 0x80008000U; }

    static HIPTUNE_DEVICE counter_place place_of(const arguments& /*job*/, const channel_bins& /*bins*/, u32 bin) {
        const u64 position = static_cast<u64>(bin) * (Padded ? 0x84210843U : 0x80000000U);
        const bool is_upper = static_cast<int>(position) < 0;
        return {static_cast<u32>(position >> 32), is_upper ? 16U : 0U, is_upper ? 0x10000U : 1U};
    }

    static HIPTUNE_DEVICE u32 bin_above(const channel_bins& /*bins*/, u32 bin) { return bin + 1; }

    static HIPTUNE_DEVICE u32 spare_bin(const channel_bins& bins) {
        return bins.partition_bins + threadIdx.x % 32 * 2;
    }
};

} // namespace hiptune::gpu::histogram

#endif

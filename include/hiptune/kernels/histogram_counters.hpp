#ifndef HIPTUNE_KERNELS_HISTOGRAM_COUNTERS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_COUNTERS_HPP

// Two accumulators for fill_histogram(): 32-bit counters in shared memory, and atomics in global memory.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_bin_cache.hpp"
#include "histogram_register_counter.hpp"
#endif

namespace hiptune::gpu::histogram {

template <class Counter>
HIPTUNE_DEVICE void zero_counters(const arguments& job) {
    HIPTUNE_UNROLL
    for (unsigned channel = 0; channel < max_channels; ++channel)
        for (u32 bin = blockIdx.x * blockDim.x + threadIdx.x; bin < job.channel[channel].count;
             bin += gridDim.x * blockDim.x)
            static_cast<Counter*>(job.channel[channel].counters)[bin] = 0;
}

/// Applies bank-conflict padding. Skewed data favours bins with few bits set, and without padding those would all
/// fall in a few banks of shared memory.
template <bool Padded>
HIPTUNE_DEVICE u32 slot_of(u32 bin) {
    return Padded ? bin + (bin >> 5) + (bin >> 10) : bin;
}

/// Each block counts in privatized sub-histograms in shared memory. They are interleaved, so that each lane of a
/// warp stays in its own bank. If the bins do not fit, a block counts only one bin partition, and the neighbouring
/// blocks read the same samples from L2 for the other partitions.
template <class Counter, class Indexer, bool Padded>
class shared_counters {
public:
    static constexpr bool is_partitioned = true;

    static HIPTUNE_DEVICE void prepare(const arguments& job) {
        u32* const counters = shared_memory<u32>() + job.scratch_words;
        for (u32 i = threadIdx.x; i < job.slots * job.sub_histograms; i += blockDim.x) counters[i] = 0;
        if (job.clears_output != 0) zero_counters<Counter>(job);
    }

    explicit HIPTUNE_DEVICE shared_counters(const arguments& job)
        : partition_(blockIdx.x % job.partitions), slot_bytes_(job.sub_histograms * 4) {
        u32* const counters = shared_memory<u32>() + job.scratch_words;
        const u32 sub_histogram = threadIdx.x % job.sub_histograms;
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Indexer::histograms; ++channel)
            own_[channel] = reinterpret_cast<char*>(
                counters + job.channel[channel].first_slot * job.sub_histograms + sub_histogram);
    }

    template <class Batch, unsigned Size>
    HIPTUNE_DEVICE void add(const arguments& job, const Batch& batch, const batch_of<u32, Size>& found) const {
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            u32 bin = found.at[i];
            if constexpr (!Indexer::is_raw) {
                // A sample outside this block's partition goes to a spare counter, which is cheaper than a branch.
                const channel_bins& bins = Indexer::bins_of(job, batch.channel);
                bin -= partition_ * bins.partition_bins;
                bin = bin < bins.partition_bins ? bin : bins.partition_bins;
            }
            atomicAdd(reinterpret_cast<u32*>(own_[batch.channel] + slot_of<Padded>(bin) * slot_bytes_), 1U);
        }
    }

    HIPTUNE_DEVICE void after_tile(const arguments& /*job*/) const {}

    HIPTUNE_DEVICE void finish(const arguments& job) const {
        __syncthreads();
        wait_for_previous();
        const u32* const counters = shared_memory<u32>() + job.scratch_words;
        const u32 sub_histogram = threadIdx.x % job.sub_histograms;
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Indexer::histograms; ++channel) {
            const channel_bins& bins = job.channel[channel];
            for (u32 bin = threadIdx.x; bin < bins.partition_bins; bin += blockDim.x) {
                const u32* const partial_counts =
                    counters + (bins.first_slot + slot_of<Padded>(bin)) * job.sub_histograms;
                u32 total = 0;
                // Each thread starts at its own sub-histogram, and therefore in its own bank.
                for (u32 i = sub_histogram; i < sub_histogram + job.sub_histograms; ++i)
                    total += partial_counts[i < job.sub_histograms ? i : i - job.sub_histograms];
                if constexpr (Indexer::is_raw) {
                    add_to_output<Counter>(bins, Indexer::bin_of_raw(bin, bins), total);
                } else {
                    add_to_output<Counter>(bins, partition_ * bins.partition_bins + bin, total);
                }
            }
        }
    }

private:
    u32 partition_, slot_bytes_;
    char* own_[Indexer::histograms];
};

/// Counts with atomics in global memory. Each thread counts one bin in a register, and each block caches hot bins.
template <class Counter, class Indexer>
class global_counters {
public:
    static constexpr bool is_partitioned = false;

    static HIPTUNE_DEVICE void prepare(const arguments& job) {
        cache_of(job).clear();
        if (job.clears_output != 0) zero_counters<Counter>(job);
    }

    explicit HIPTUNE_DEVICE global_counters(const arguments& job) : cache_(cache_of(job)) { wait_for_previous(); }

    template <class Batch, unsigned Size>
    HIPTUNE_DEVICE void add(const arguments& job, const Batch& batch, batch_of<u32, Size> found) {
        const auto add_to_bin = adder(job, batch.channel);
        if (in_registers_[batch.channel].takes_all(found, add_to_bin)) return;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) add_to_bin(found.at[i], 1);
    }

    HIPTUNE_DEVICE void after_tile(const arguments& job) { cache_.after_tile(job); }

    HIPTUNE_DEVICE void finish(const arguments& job) const {
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Indexer::histograms; ++channel)
            in_registers_[channel].finish(adder(job, channel));
        cache_.flush(job);
    }

private:
    using cache = bin_cache<Counter, Indexer::histograms>;

    static HIPTUNE_DEVICE cache cache_of(const arguments& job) {
        return {shared_memory<u32>() + job.scratch_words, job.cache};
    }

    HIPTUNE_DEVICE auto adder(const arguments& job, unsigned channel) const {
        return [this, &bins = job.channel[channel]](u32 bin, int count) { cache_.add(bins, bin, count); };
    }

    cache cache_;
    register_counter in_registers_[Indexer::histograms];
};

} // namespace hiptune::gpu::histogram

#endif

#ifndef HIPTUNE_KERNELS_HISTOGRAM_PACKED_COUNTERS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_PACKED_COUNTERS_HPP

// An accumulator whose counters have 4 to 16 bits, so that more bins fit in shared memory.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_packing.hpp"
#endif

namespace hiptune::gpu::histogram {

/// A thread adds to a counter with an atomic on its whole word, so a counter that overflows carries into the next
/// one. The atomic returns the old word, from which the thread knows exactly what its addition did to each counter,
/// and it sends the difference from what it meant to do to the output. A bin's count is therefore always its
/// counter plus its corrections, in whatever order the atomics run.
///
/// On skewed data most corrections are for a few bins, so they go through a cache.
template <class Counter, class Indexer, class Packing>
class packed_counters {
public:
    static constexpr bool is_partitioned = true;

    static HIPTUNE_DEVICE void prepare(const arguments& job) {
        u32* const words = shared_memory<u32>() + job.scratch_words;
        for (u32 i = threadIdx.x; i < job.slots; i += blockDim.x) words[i] = 0;
        cache_of(job).clear();
        if (job.clears_output != 0) zero_counters<Counter>(job);
    }

    explicit HIPTUNE_DEVICE packed_counters(const arguments& job)
        : cache_(cache_of(job)), word_bytes_(job.sub_histograms * 4) {
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Indexer::histograms; ++channel) {
            const channel_bins& bins = Indexer::bins_of(job, channel);
            const u32 first = blockIdx.x % job.partitions * bins.partition_bins;
            first_bin_[channel] = first < bins.count ? first : bins.count;
            words_[channel] =
                reinterpret_cast<char*>(shared_memory<u32>() + job.scratch_words + job.channel[channel].first_slot);
        }
        wait_for_previous();
    }

    template <class Batch, unsigned Size>
    HIPTUNE_DEVICE void add(const arguments& job, const Batch& batch, batch_of<u32, Size> found) {
        if (!in_registers_[batch.channel].takes_all(found, adder(job, batch.channel)))
            add_ones(job, batch.channel, found);
    }

    HIPTUNE_DEVICE void after_tile(const arguments& job) { cache_.after_tile(job); }

    HIPTUNE_DEVICE void finish(const arguments& job) const {
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Indexer::histograms; ++channel)
            in_registers_[channel].finish(adder(job, channel));
        cache_.flush(job);
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Indexer::histograms; ++channel) {
            const channel_bins& bins = job.channel[channel];
            // The blocks finish together. Each starts at another bin, so that they do not queue for one line of L2.
            const u32 start = blockIdx.x * 61 * 32 % bins.partition_bins;
            for (u32 i = start + threadIdx.x; i < start + bins.partition_bins; i += blockDim.x) {
                const u32 bin = i < bins.partition_bins ? i : i - bins.partition_bins;
                const counter_place place = Packing::place_of(job, bins, bin);
                add_to_output<Counter>(bins, first_bin_[channel] + bin,
                                       *word_at(channel, place) >> place.shift & full(job));
            }
        }
    }

private:
    using cache = bin_cache<Counter, Indexer::histograms>;

    static HIPTUNE_DEVICE cache cache_of(const arguments& job) {
        return {shared_memory<u32>() + job.scratch_words + job.slots, job.overflow_cache};
    }

    HIPTUNE_DEVICE u32* word_at(unsigned channel, counter_place place) const {
        return reinterpret_cast<u32*>(words_[channel] + place.word * word_bytes_);
    }

    /// The greatest value of a counter.
    static HIPTUNE_DEVICE u32 full(const arguments& job) { return (1U << Packing::bits(job)) - 1; }

    template <unsigned Size>
    HIPTUNE_DEVICE void add_ones(const arguments& job, unsigned channel, const batch_of<u32, Size>& found) const {
        const channel_bins& bins = Indexer::bins_of(job, channel);
        // A sample that is not for this block's words goes to a spare bin in its lane's bank, which is cheaper
        // than a branch.
        const u32 spare = Packing::spare_bin(bins);
        u32 bin[Size], old[Size], one[Size];
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            const u32 own = found.at[i] - first_bin_[channel];
            bin[i] = own < spare ? own : spare;
            const counter_place place = Packing::place_of(job, bins, bin[i]);
            one[i] = place.one;
            old[i] = atomicAdd(word_at(channel, place), one[i]);
        }

        // Adding 1 clears the top bit of a counter only if the counter overflows.
        const auto cleared = [&](unsigned i) { return old[i] & ~(old[i] + one[i]); };
        u32 any_cleared = 0;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) any_cleared |= cleared(i);
        if ((any_cleared & Packing::top_bits(job)) == 0) return;
        u32 overflowed = 0;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) overflowed |= (cleared(i) & Packing::top_bits(job)) != 0 ? 1U << i : 0;
        // This loop takes one overflow at a time, so that the kernel has one copy of correct() for each batch.
        for (; overflowed != 0; overflowed &= overflowed - 1) {
            u32 full_bin = 0, full_word = 0;
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < Size; ++i) {
                const bool is_next = (overflowed & (0 - overflowed)) == 1U << i;
                full_bin = is_next ? bin[i] : full_bin;
                full_word = is_next ? old[i] : full_word;
            }
            correct(job, channel, full_bin, full_word, 1);
        }
    }

    HIPTUNE_DEVICE auto adder(const arguments& job, unsigned channel) const {
        return [this, &job, channel](u32 found, int count) {
            const channel_bins& bins = job.channel[channel];
            const u32 bin = found - first_bin_[channel];
            const auto amount = static_cast<u32>(count);
            if (bin >= bins.partition_bins) return;
            // Long runs would often overflow the counter, each time in the warp that is already the last.
            if (amount > full(job) / 16 + 1) return cache_.add(bins, found, count);
            const counter_place place = Packing::place_of(job, bins, bin);
            const u32 old = atomicAdd(word_at(channel, place), amount << place.shift);
            if (amount > (~old >> place.shift & full(job))) correct(job, channel, bin, old, amount);
        };
    }

    /// The thread has added `amount` to the counter of a bin of the partition, whose word was `old`.
    HIPTUNE_DEVICE void correct(const arguments& job, unsigned channel, u32 bin, u32 old, u32 amount) const {
        const channel_bins& bins = job.channel[channel];
        const counter_place start = Packing::place_of(job, bins, bin);
        const u32 now = old + amount * start.one;
        for (; bin < bins.partition_bins; bin = Packing::bin_above(bins, bin), amount = 0) {
            const counter_place place = Packing::place_of(job, bins, bin);
            const auto missing =
                static_cast<int>(amount + (old >> place.shift & full(job)) - (now >> place.shift & full(job)));
            if (missing == 0 || place.word != start.word) return;
            cache_.add(bins, first_bin_[channel] + bin, missing);
        }
    }

    cache cache_;
    /// This is always 4. With a constant, nvcc takes two instructions for an address in place of one.
    u32 word_bytes_;
    char* words_[Indexer::histograms];
    u32 first_bin_[Indexer::histograms]; ///< The start of the block's partition.
    register_counter in_registers_[Indexer::histograms];
};

} // namespace hiptune::gpu::histogram

#endif

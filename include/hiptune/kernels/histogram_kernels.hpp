#ifndef HIPTUNE_KERNELS_HISTOGRAM_KERNELS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_KERNELS_HPP

// The skeleton of all histogram kernels, and the kernels that count each channel of pixels separately. The library,
// the header-only histogram and exported files all compile this code.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_counters.hpp"
#include "histogram_interpolating_binner.hpp"
#include "histogram_lookup_binner.hpp"
#include "histogram_packed_counters.hpp"
#include "histogram_reading.hpp"
#endif

namespace hiptune::gpu::histogram {

/// Runs before the counting kernel. With programmatic dependent launch, the counting kernel does not wait for it
/// until it has counts to add to the output.
template <class Counter>
HIPTUNE_DEVICE void clear_counters(const arguments& job) {
    let_next_start();
    zero_counters<Counter>(job);
}

/// Adds the block's share of the input to the output. The indexer must have been prepared.
template <class Source, class Indexer, class Accumulator, class Arguments>
HIPTUNE_DEVICE void accumulate(const Arguments& job) {
    Accumulator::prepare(job);
    __syncthreads();

    Accumulator totals(job);
    const auto consume = [&](const auto& batch) { totals.add(job, batch, Indexer::find_bins(job, batch)); };
    const u32 partitions = Accumulator::is_partitioned ? job.partitions : 1;
    Source::read(job, blockIdx.x / partitions, gridDim.x / partitions, consume, [&] { totals.after_tile(job); });
    totals.finish(job);
}

/// Every histogram kernel combines three parts:
///
/// - The source loads the input, and hands it on in batches. A batch is a few neighbouring samples of one thread.
/// - The indexer finds the bins of a batch.
/// - The accumulator keeps the block's totals, and adds them to the output.
///
/// The compiler cannot move a load from shared memory across an atomic. Batches let a part issue all of its
/// accesses before it waits for the first. No part stores a reference to `job`, because nvcc then optimizes the
/// inner loop less well.
template <class Source, class Indexer, class Accumulator, class Arguments>
HIPTUNE_DEVICE void fill_histogram(const Arguments& job) {
    Indexer::prepare(job);
    accumulate<Source, Indexer, Accumulator>(job);
}

/// Reads a tile's worth of samples, and says whether they have fewer distinct bins than job.least_distinct_bins
/// asks for. All blocks read the same samples, and the answer does not depend on the order of the atomics, so they
/// agree.
template <class Source, class Indexer, class Arguments>
HIPTUNE_DEVICE bool has_few_distinct_bins(const Arguments& job) {
    // A bit for each hash of a bin. They are in the memory of the cache, which is not in use yet.
    u32* const seen = shared_memory<u32>() + job.scratch_words;
    // This becomes 256 * (distinct bins) - least_distinct_bins * samples.
    u32* const balance = seen + job.cache.entries;
    for (u32 i = threadIdx.x; i <= job.cache.entries; i += blockDim.x) seen[i] = 0;
    __syncthreads();

    u32 own_balance = 0, previous = no_bin;
    const auto consume = [&](const auto& batch) {
        const channel_bins& bins = job.channel[batch.channel];
        const auto found = Indexer::find_bins(job, batch);
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < sizeof found.at / sizeof(u32); ++i) {
            const u32 bin = found.at[i];
            own_balance -= job.least_distinct_bins;
            if (bin >= bins.count || bins.first_key + bin == previous) continue;
            previous = bins.first_key + bin;
            const u32 bit = hash_of(previous, job.cache.shift - 5);
            if ((atomicOr(seen + bit / 32, 1U << bit % 32) >> bit % 32 & 1) == 0) own_balance += 256;
        }
    };
    // Each warp reads its part of another tile, so that the samples come from all over the input.
    Source::read(job, threadIdx.x / 32 * job.survey_stride, 0x7fffffff, consume, [] {});
    atomicAdd(balance, own_balance);
    __syncthreads();
    const bool has_few = static_cast<int>(*balance) < 0;
    __syncthreads();
    return has_few;
}

/// Works like fill_histogram() with packed counters. Every bin partition reads the input again, whatever the data.
/// If most samples fall in a few bins or come in runs, counting in global memory with a cache is faster.
template <class Source, class Indexer, class Counter, class Packing, class Arguments>
HIPTUNE_DEVICE void fill_packed_histogram(const Arguments& job) {
    Indexer::prepare(job);
    // The two accumulators divide the tiles differently, so all blocks must take the same branch.
    if (job.least_distinct_bins != 0 && has_few_distinct_bins<Source, Indexer>(job))
        accumulate<Source, Indexer, global_counters<Counter, Indexer>>(job);
    else
        accumulate<Source, Indexer, packed_counters<Counter, Indexer, Packing>>(job);
}

/// Gives each active channel a histogram of its own. With `Raw`, 8-bit samples are counted by their value, and the
/// accumulator maps the 256 values to bins only at the end.
template <class Sample, unsigned Active, class Binner, bool Raw>
struct channel_indexer {
    static constexpr unsigned histograms = Active;
    static constexpr bool is_raw = Raw;

    static HIPTUNE_DEVICE const channel_bins& bins_of(const arguments& job, unsigned channel) {
        return job.channel[channel < last_distinct_channel<Binner> ? channel : last_distinct_channel<Binner>];
    }

    static HIPTUNE_DEVICE void prepare(const arguments& job) {
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Active; ++channel)
            Binner::prepare(job.channel[channel], shared_memory<u32>());
    }

    template <unsigned Size>
    static HIPTUNE_DEVICE batch_of<u32, Size> find_bins(const arguments& job,
                                                        const channel_batch<Sample, Size>& batch) {
        if constexpr (Raw) {
            static_assert(Size == 1);
            return {{static_cast<unsigned char>(batch.samples.at[0])}};
        } else {
            return bins_by(Binner{}, batch.samples, bins_of(job, batch.channel));
        }
    }

    static HIPTUNE_DEVICE u32 bin_of_raw(u32 value, const channel_bins& bins) {
        return Binner::bin(static_cast<Sample>(value), bins, shared_memory<u32>());
    }
};

template <class Sample, class Counter, unsigned Channels, unsigned Active, unsigned PixelsPerThread, class Binner>
struct kernels {
    template <bool Batched>
    using source = reader<Sample, Channels, Active, PixelsPerThread, Batched>;
    using indexer = channel_indexer<Sample, Active, Binner, false>;

    template <bool Padded>
    static HIPTUNE_DEVICE void in_shared(const arguments& job) {
        using usual_or_raw = channel_indexer<Sample, Active, Binner, sizeof(Sample) == 1>;
        fill_histogram<source<wants_batches<Binner>>, usual_or_raw, shared_counters<Counter, usual_or_raw, Padded>>(
            job);
    }

    template <class Packing>
    static HIPTUNE_DEVICE void packed(const arguments& job) {
        fill_packed_histogram<source<true>, indexer, Counter, Packing>(job);
    }

    static HIPTUNE_DEVICE void in_global(const arguments& job) {
        fill_histogram<source<true>, indexer, global_counters<Counter, indexer>>(job);
    }
};

} // namespace hiptune::gpu::histogram

#endif

#ifndef HIPTUNE_KERNELS_HISTOGRAM_KERNELS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_KERNELS_HPP

// The histogram kernels' bodies, for the run-time compiler and for the header-only form alike.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_binning.hpp"
#include "histogram_reading.hpp"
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

/// The launch before the counting one, which need not wait for it until it has counts to add.
template <class Counter>
HIPTUNE_DEVICE void clear_counters(const arguments& job) {
    let_next_start();
    zero_counters<Counter>(job);
}

template <class Sample, class Counter, unsigned Channels, unsigned Active, unsigned PixelsPerThread, class Binner>
struct kernels {
    using input = reader<Sample, Channels, Active, PixelsPerThread>;

    /// 8-bit samples are counted as they are, and their 256 values meet the binner only at the end.
    static constexpr bool counts_raw = sizeof(Sample) == 1;

    static HIPTUNE_DEVICE const channel_bins& levels_of(const arguments& job, unsigned channel) {
        return job.channel[channel < last_distinct_channel<Binner> ? channel : last_distinct_channel<Binner>];
    }

    static HIPTUNE_DEVICE void add_to_output(const channel_bins& bins, u32 bin, u32 amount) {
        if (amount != 0 && bin < bins.count)
            atomicAdd(static_cast<Counter*>(bins.counters) + bin, static_cast<Counter>(amount));
    }

    static HIPTUNE_DEVICE void begin(const arguments& job) {
        if (job.clears_output != 0) zero_counters<Counter>(job);
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Active; ++channel)
            Binner::prepare(job.channel[channel], shared_memory<u32>());
        __syncthreads();
    }

    /// Skewed data favours bins with few bits set, which would all share a few banks. Gaps spread them out.
    template <bool Spread>
    static HIPTUNE_DEVICE u32 slot_of(u32 bin) {
        return Spread ? bin + (bin >> 5) + (bin >> 10) : bin;
    }

    /// Each block counts in shared memory, in interleaved copies so that lanes keep to their own banks. Where the
    /// bins are too many, it counts one slice of them, and its neighbours read the same samples from L2.
    template <bool Spread>
    static HIPTUNE_DEVICE void in_shared(const arguments& job) {
        u32* const counters = shared_memory<u32>() + job.scratch_words;
        for (u32 i = threadIdx.x; i < job.slots * job.copies; i += blockDim.x) counters[i] = 0;
        begin(job);

        const u32 slice = blockIdx.x % job.slices;
        const u32 copy = threadIdx.x % job.copies;
        const u32 slot_bytes = job.copies * 4;
        char* own[Active];
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Active; ++channel)
            own[channel] = reinterpret_cast<char*>(counters + job.channel[channel].first_slot * job.copies + copy);
        const auto count = [&](unsigned channel, Sample sample) {
            u32 bin = 0;
            if constexpr (counts_raw) {
                bin = static_cast<unsigned char>(sample);
            } else {
                // All that is not this block's goes to one spare slot, which is cheaper than a branch.
                const channel_bins& bins = levels_of(job, channel);
                bin = Binner::bin(sample, bins, shared_memory<u32>()) - slice * bins.slice_bins;
                bin = bin < bins.slice_bins ? bin : bins.slice_bins;
            }
            atomicAdd(reinterpret_cast<u32*>(own[channel] + slot_of<Spread>(bin) * slot_bytes), 1U);
        };
        input::read(job.input, blockIdx.x / job.slices, gridDim.x / job.slices, count, [] {});
        __syncthreads();
        wait_for_previous();

        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Active; ++channel) {
            const channel_bins& bins = job.channel[channel];
            for (u32 bin = threadIdx.x; bin < bins.slice_bins; bin += blockDim.x) {
                const u32* const copies = counters + (bins.first_slot + slot_of<Spread>(bin)) * job.copies;
                u32 total = 0;
                // Each thread starts at its own copy, and so in its own bank.
                for (u32 i = copy; i < copy + job.copies; ++i) total += copies[i < job.copies ? i : i - job.copies];
                if constexpr (counts_raw) {
                    add_to_output(bins, Binner::bin(static_cast<Sample>(bin), bins, shared_memory<u32>()), total);
                } else {
                    add_to_output(bins, slice * bins.slice_bins + bin, total);
                }
            }
        }
    }

    /// Counts in the output itself. Skewed input must not queue at one address, so a thread adds up a run of equal
    /// bins, and a block keeps the first bins that it meets in a cache. The cache is emptied now and then, which
    /// lets it follow data whose hot bins change.
    static HIPTUNE_DEVICE void in_global(const arguments& job) {
        u32* const keys = shared_memory<u32>() + job.scratch_words;
        u32* const totals = keys + job.slots;
        for (u32 slot = threadIdx.x; slot < job.slots; slot += blockDim.x) {
            keys[slot] = no_bin;
            totals[slot] = 0;
        }
        begin(job);
        wait_for_previous();

        u32 run_bin[Active] = {};
        u32 run_length[Active] = {};
        const auto end_run = [&](unsigned channel) {
            const channel_bins& bins = job.channel[channel];
            if (run_length[channel] == 0 || run_bin[channel] >= bins.count) return;
            if (job.slots != 0) {
                const u32 key = bins.first_slot + run_bin[channel];
                const u32 slot = key * 0x9e3779b1U >> job.cache_shift;
                if (const u32 holder = atomicCAS(keys + slot, no_bin, key); holder == no_bin || holder == key) {
                    atomicAdd(totals + slot, run_length[channel]);
                    return;
                }
            }
            add_to_output(bins, run_bin[channel], run_length[channel]);
        };
        const auto count = [&](unsigned channel, Sample sample) {
            const u32 bin = Binner::bin(sample, levels_of(job, channel), shared_memory<u32>());
            if (bin != run_bin[channel]) {
                end_run(channel);
                run_bin[channel] = bin;
                run_length[channel] = 0;
            }
            ++run_length[channel];
        };
        const auto flush = [&] {
            __syncthreads();
            for (u32 slot = threadIdx.x; slot < job.slots; slot += blockDim.x) {
                HIPTUNE_UNROLL
                for (unsigned channel = 0; channel < Active; ++channel)
                    add_to_output(job.channel[channel], keys[slot] - job.channel[channel].first_slot, totals[slot]);
                keys[slot] = no_bin;
                totals[slot] = 0;
            }
            __syncthreads();
        };
        u32 tiles = 0;
        input::read(job.input, blockIdx.x, gridDim.x, count, [&] {
            if (job.slots == 0 || ++tiles < job.tiles_per_flush) return;
            tiles = 0;
            flush();
        });
        HIPTUNE_UNROLL
        for (unsigned channel = 0; channel < Active; ++channel) end_run(channel);
        flush();
    }
};

} // namespace hiptune::gpu::histogram

#endif

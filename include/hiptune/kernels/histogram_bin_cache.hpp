#ifndef HIPTUNE_KERNELS_HISTOGRAM_BIN_CACHE_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_BIN_CACHE_HPP

// Adds counts to the output in global memory, directly or through a cache of hot bins.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_binning.hpp"
#endif

namespace hiptune::gpu::histogram {

template <class Counter, class Amount>
HIPTUNE_DEVICE void add_to_output(const channel_bins& bins, u32 bin, Amount amount) {
    if (amount != 0 && bin < bins.count)
        atomicAdd(static_cast<Counter*>(bins.counters) + bin, static_cast<Counter>(amount));
}

/// Fibonacci hashing, which sends neighbouring keys to different entries.
HIPTUNE_DEVICE u32 hash_of(u32 key, u32 shift) { return key * 0x9e3779b1U >> shift; }

/// On skewed data, atomics in global memory would serialize on a few addresses. A block therefore keeps totals in
/// shared memory for the first bins that it sees, which are likely to be the hot ones. The cache is flushed
/// periodically, so that it can follow data whose hot bins change.
///
/// Nothing is evicted between flushes. That would need a compare-and-swap loop, which a hot entry makes retry.
template <class Counter, unsigned Histograms>
class bin_cache {
public:
    /// The cache takes 2 * shape.entries words.
    HIPTUNE_DEVICE bin_cache(u32* words, const cache_shape& shape) : shape_(shape), keys_(words) {}

    HIPTUNE_DEVICE void clear() const {
        for (u32 entry = threadIdx.x; entry < shape_.entries; entry += blockDim.x) clear(entry);
    }

    /// Does nothing if the bin does not exist.
    HIPTUNE_DEVICE void add(const channel_bins& bins, u32 bin, int amount) const {
        if (bin >= bins.count) return;
        if (shape_.entries != 0) {
            const u32 key = bins.first_key + bin;
            const u32 entry = hash_of(key, shape_.shift);
            if (const u32 holder = atomicCAS(keys_ + entry, no_bin, key); holder == no_bin || holder == key) {
                atomicAdd(total(entry), static_cast<u32>(amount));
                return;
            }
        }
        add_to_output<Counter>(bins, bin, amount);
    }

    /// The whole block must call these two functions.
    HIPTUNE_DEVICE void after_tile(const arguments& job) {
        if (shape_.entries == 0 || ++tiles_ < shape_.tiles_per_flush) return;
        tiles_ = 0;
        flush(job);
        __syncthreads();
    }

    HIPTUNE_DEVICE void flush(const arguments& job) const {
        __syncthreads();
        for (u32 entry = threadIdx.x; entry < shape_.entries; entry += blockDim.x) {
            HIPTUNE_UNROLL
            for (unsigned channel = 0; channel < Histograms; ++channel)
                add_to_output<Counter>(job.channel[channel], keys_[entry] - job.channel[channel].first_key,
                                       static_cast<int>(*total(entry)));
            clear(entry);
        }
    }

private:
    HIPTUNE_DEVICE u32* total(u32 entry) const { return keys_ + shape_.entries + entry; }

    HIPTUNE_DEVICE void clear(u32 entry) const {
        keys_[entry] = no_bin;
        *total(entry) = 0;
    }

    cache_shape shape_;
    u32* keys_;
    u32 tiles_ = 0;
};

} // namespace hiptune::gpu::histogram

#endif

#ifndef HIPTUNE_KERNELS_HISTOGRAM_WEIGHTS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_WEIGHTS_HPP

// The accumulator of weighted histograms, for fill_histogram().

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_counters.hpp"
#include "histogram_exact_sums.hpp"
#endif

namespace hiptune::gpu::histogram {

/// Sums weights in shared memory as integers of several words, with one 32-bit atomic for each word. An atomic
/// returns the old word, which tells the thread whether it must carry. GPUs emulate wider and floating-point
/// atomics on shared memory with a loop, which collapses on skewed data.
///
/// `Sums` is integer_sums or exact_sums. Without `Cached`, the slots are privatized sub-histograms of one bin
/// partition, as in shared_counters. With it, they are a cache of hot bins, as in global_counters.
template <class Sums, bool Cached, bool Padded>
class weight_accumulator {
public:
    static constexpr bool is_partitioned = !Cached;

    static HIPTUNE_DEVICE void prepare(const point_arguments& job) {
        u32* const words = shared_memory<u32>() + job.scratch_words + weight_survey_words;
        const u32 used = Sums::words * (job.slots * job.sub_histograms + spare_words);
        for (u32 i = threadIdx.x; i < used + (Cached ? job.slots : 0); i += blockDim.x)
            words[i] = i < used ? 0 : no_bin;
        if (job.clears_output != 0) zero_counters<u64>(job);
        Sums::prepare(job);
    }

    explicit HIPTUNE_DEVICE weight_accumulator(const point_arguments& job)
        : sums_(after_previous(job)), words_(shared_memory<u32>() + job.scratch_words + weight_survey_words),
          plane_(job.slots * job.sub_histograms + spare_words), sub_histogram_(threadIdx.x % job.sub_histograms),
          offset_(Cached ? 0 : blockIdx.x % job.partitions * job.channel[0].partition_bins) {
        const u32 rest = offset_ < job.channel[0].count ? job.channel[0].count - offset_ : 0;
        own_bins_ = Cached || rest < job.channel[0].partition_bins ? rest : job.channel[0].partition_bins;
    }

    template <class Batch, unsigned Size>
    HIPTUNE_DEVICE void add(const point_arguments& job, const Batch& batch,
                            const batch_of<u32, Size>& found) const {
        u32 bin[Size];
        wide_integer amount[Size];
        bool has_outlier = false;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            bin[i] = found.at[i] - (job.first_bin + offset_);
            amount[i] = sums_.in_window(batch.weights.at[i]);
            has_outlier |= !sums_.is_in_window(batch.weights.at[i]);
        }
        if (has_outlier) {
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < Size; ++i)
                if (bin[i] < own_bins_ && !sums_.is_in_window(batch.weights.at[i]))
                    sums_.add_outlier(offset_ + bin[i], batch.weights.at[i]);
        }
        // In sorted or constant data a whole warp has one bin, and its atomics would serialize.
        if (are_all_equal(found)) {
            HIPTUNE_UNROLL
            for (unsigned i = 1; i < Size; ++i) amount[0] = amount[0] + amount[i];
            add_amounts<1>(job, bin, amount);
        } else if constexpr (Size > 1) {
            add_amounts<Size>(job, bin, amount);
        }
    }

    HIPTUNE_DEVICE void after_tile(const point_arguments& job) {
        if (!Cached || job.slots == 0 || ++tiles_ < job.cache.tiles_per_flush) return;
        tiles_ = 0;
        finish(job);
        for (u32 slot = threadIdx.x; slot < job.slots; slot += blockDim.x) {
            HIPTUNE_UNROLL
            for (unsigned word = 0; word < Sums::words; ++word) words_[word * plane_ + slot] = 0;
            keys()[slot] = no_bin;
        }
        __syncthreads();
    }

    HIPTUNE_DEVICE void finish(const point_arguments& job) const {
        __syncthreads();
        if constexpr (Cached) {
            for (u32 slot = threadIdx.x; slot < job.slots; slot += blockDim.x)
                if (keys()[slot] != no_bin) flush(job, slot, keys()[slot]);
        } else if (own_bins_ != 0) {
            // The blocks finish together. Each starts at another bin, so that they do not queue for one line of L2.
            const u32 start = blockIdx.x * 61 * 32 % own_bins_ / 32 * 32;
            for (u32 i = start + threadIdx.x; i < start + own_bins_; i += blockDim.x) {
                const u32 bin = i < own_bins_ ? i : i - own_bins_;
                flush(job, slot_of<Padded>(bin) * job.sub_histograms, offset_ + bin);
            }
        }
    }

private:
    static constexpr unsigned top = Sums::words - 1;

    /// The output and the work memory are in use from the start, so the kernel that clears them must have ended.
    static HIPTUNE_DEVICE const point_arguments& after_previous(const point_arguments& job) {
        wait_for_previous();
        return job;
    }

    HIPTUNE_DEVICE u32* keys() const { return words_ + Sums::words * plane_; }

    /// An amount that is not for shared memory goes to a spare sum in its lane's bank, which is cheaper than a
    /// branch.
    HIPTUNE_DEVICE u32 spare() const { return plane_ - spare_words + threadIdx.x % spare_words; }

    /// Returns the index of the first word to which the amount is added.
    HIPTUNE_DEVICE u32 place_of(const point_arguments& job, u32 bin, wide_integer amount) const {
        if constexpr (Cached) {
            if (bin >= own_bins_) return spare();
            if (job.slots != 0) {
                const u32 slot = hash_of(bin, job.cache.shift);
                if (const u32 holder = atomicCAS(keys() + slot, no_bin, bin); holder == no_bin || holder == bin)
                    return slot;
            }
            sums_.add_low(bin, static_cast<i64>(amount.low));
            if constexpr (Sums::words > 2) sums_.add_high(bin, wide_integer::shifted(amount.above_signed_low(), 0));
            return spare();
        } else {
            return bin < own_bins_ ? slot_of<Padded>(bin) * job.sub_histograms + sub_histogram_ : spare();
        }
    }

    /// The atomics of one word are all issued before the first of the next word, which depends on one of them.
    template <unsigned Size>
    HIPTUNE_DEVICE void add_amounts(const point_arguments& job, const u32* bin, const wide_integer* amount) const {
        u32 place[Size], added[Size], old[Size];
        u32 carry[Size] = {};
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) place[i] = place_of(job, bin[i], amount[i]);
        HIPTUNE_UNROLL
        for (unsigned word = 0; word <= top; ++word) {
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < Size; ++i) {
                added[i] = amount[i].word(word) + carry[i];
                old[i] = atomicAdd(words_ + word * plane_ + place[i], added[i]);
            }
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < Size; ++i)
                carry[i] = ((added[i] < carry[i]) | (old[i] + added[i] < old[i])) ? 1 : 0;
        }
        // The top word is signed. If it overflows, the sum has lost 2^(32 words), with the sign of the addend.
        const auto overflow = [&](unsigned i) {
            return ((old[i] + added[i]) ^ old[i]) & ((old[i] + added[i]) ^ added[i]);
        };
        u32 any_overflow = 0;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) any_overflow |= overflow(i);
        if (any_overflow >> 31 == 0) return;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i)
            if (overflow(i) >> 31 != 0 && place[i] != spare())
                sums_.add_high(offset_ + bin[i],
                               wide_integer::shifted(added[i] >> 31 != 0 ? -1 : 1, 32 * (top - 1)));
    }

    /// Adds the sub-histograms of one bin to the output.
    HIPTUNE_DEVICE void flush(const point_arguments& job, u32 first, u32 bin) const {
        i64 total[4] = {};
        // Each thread starts at its own sub-histogram, and therefore in its own bank.
        for (u32 i = sub_histogram_; i < sub_histogram_ + job.sub_histograms; ++i) {
            const u32* const sum = words_ + first + (i < job.sub_histograms ? i : i - job.sub_histograms);
            HIPTUNE_UNROLL
            for (unsigned word = 0; word < top; ++word) total[word] += sum[word * plane_];
            total[top] += static_cast<int>(sum[top * plane_]);
        }
        const wide_integer low = wide_integer::shifted(total[0], 0) + wide_integer::shifted(total[1], 32);
        sums_.add_low(bin, static_cast<i64>(low.low));
        sums_.add_high(bin, wide_integer::shifted(total[2] + low.above_signed_low(), 0) +
                                wide_integer::shifted(total[3], 32));
    }

    Sums sums_;
    u32* words_; ///< The first word of every slot, then the second word of every slot, and so on.
    u32 plane_, sub_histogram_;
    u32 offset_, own_bins_; ///< The block's partition of this pass's bins.
    u32 tiles_ = 0;
};

} // namespace hiptune::gpu::histogram

#endif

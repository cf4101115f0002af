#ifndef HIPTUNE_KERNELS_HISTOGRAM_REGISTER_COUNTER_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_REGISTER_COUNTER_HPP

// Counts one bin in a thread's registers.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_binning.hpp"
#include "histogram_lanes.hpp"
#endif

namespace hiptune::gpu::histogram {

/// If several lanes have the same bin, atomics that return a value serialize. Each thread therefore counts the bin
/// of the current run, or one that dominates its samples, in a register.
///
/// `spill(bin, count)` must add a count that leaves the register. Its bin may be outside the levels.
class register_counter {
public:
    /// Counts the batch and returns true if it has only one bin.
    template <unsigned Size, class Spill>
    HIPTUNE_DEVICE bool takes_run(const batch_of<u32, Size>& found, const Spill& spill) {
        if (found.at[0] != found.at[Size - 1] || !are_all_equal(found)) return false;
        if (found.at[0] != bin_) {
            finish(spill);
            bin_ = found.at[0];
            count_ = 0;
        }
        count_ += Size;
        return true;
    }

    /// Counts the samples that are in the register's bin, and returns the batch with no_bin in their place. The
    /// register tries other bins until one recurs, which is likely to be a frequent one.
    template <unsigned Size>
    HIPTUNE_DEVICE batch_of<u32, Size> without_own(const batch_of<u32, Size>& found) {
        batch_of<u32, Size> others;
        int count = count_;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            others.at[i] = found.at[i] == bin_ ? no_bin : found.at[i];
            count += found.at[i] == bin_ ? 1 : 0;
        }
        count_ = count;
        bin_ = count == 0 ? found.at[0] : bin_;
        return others;
    }

    template <class Spill>
    HIPTUNE_DEVICE void finish(const Spill& spill) const {
        // In sorted data, many lanes end a run of the same bin together.
        if (const int count = count_ > 1 ? merged_with_neighbours(bin_, count_) : count_; count != 0)
            spill(bin_, count);
    }

private:
    u32 bin_ = 0;
    int count_ = 0;
};

} // namespace hiptune::gpu::histogram

#endif

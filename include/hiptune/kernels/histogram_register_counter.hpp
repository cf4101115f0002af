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
    /// Counts the samples that are in the register's bin. Returns true if the batch has no others, and otherwise
    /// replaces the counted ones by no_bin.
    ///
    /// The register takes a bin that fills three places of a batch. That seldom happens unless the bin is frequent,
    /// and until it does, a batch costs only this test.
    template <unsigned Size, class Spill>
    HIPTUNE_DEVICE bool takes_all(batch_of<u32, Size>& found, const Spill& spill) {
        const u32 first = found.at[0];
        const bool repeats = ((first ^ found.at[Size / 2]) | (first ^ found.at[Size - 1])) == 0;
        // With an early return, the lanes that took different branches here would each run the caller's atomics
        // separately.
        unsigned taken = 0;
        if (repeats || bin_ != no_bin) {
            if (repeats && first != bin_) {
                finish(spill);
                bin_ = first;
                count_ = 0;
            }
            if (repeats && are_all_equal(found)) {
                taken = Size;
            } else {
                HIPTUNE_UNROLL
                for (unsigned i = 0; i < Size; ++i) {
                    taken += found.at[i] == bin_ ? 1 : 0;
                    found.at[i] = found.at[i] == bin_ ? no_bin : found.at[i];
                }
            }
            count_ += static_cast<int>(taken);
        }
        return taken == Size;
    }

    template <class Spill>
    HIPTUNE_DEVICE void finish(const Spill& spill) const {
        // In sorted data, many lanes end a run of the same bin together.
        if (const int count = count_ > 1 ? merged_with_neighbours(bin_, count_) : count_; count != 0)
            spill(bin_, count);
    }

private:
    u32 bin_ = no_bin;
    int count_ = 0;
};

} // namespace hiptune::gpu::histogram

#endif

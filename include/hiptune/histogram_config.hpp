#pragma once

namespace hiptune {

/// How a histogram is computed. Any config serves any number of bins: where the counters do not fit as it asks,
/// there are fewer copies, then slices, then the global-memory kernel. The comments give the keys of its "cfg".
struct histogram_config {
    unsigned block_size = 512;      ///< "bs": a power of two from 32 to 1024.
    unsigned items_per_thread = 4;  ///< "ipt": pixels that a thread loads at once, in at most 256 bytes.
    unsigned max_grid_size = 65536; ///< "max_grid_size": the most blocks.
    unsigned shared_bins = 65536;   ///< "shared_impl_max_bins": the most bins that a block counts in shared memory.
    unsigned shared_copies = 1;     ///< "shared_impl_histograms": the most copies of them.
    unsigned max_slices = 1;     ///< "max_slices": blocks may split the bins this many ways, each reading it all.
    unsigned cache_slots = 4096; ///< "cache_slots": hot bins that the global kernel keeps; 0 or a power of two.
    bool spread = false;         ///< "spread": leave gaps between counters, against skewed data's bank conflicts.
    unsigned waves = 1;          ///< "waves": there are at most this many times the blocks that can run at once.

    constexpr bool operator==(const histogram_config& other) const {
        return block_size == other.block_size && items_per_thread == other.items_per_thread &&
               max_grid_size == other.max_grid_size && shared_bins == other.shared_bins &&
               shared_copies == other.shared_copies && max_slices == other.max_slices &&
               cache_slots == other.cache_slots && spread == other.spread && waves == other.waves;
    }
};

} // namespace hiptune

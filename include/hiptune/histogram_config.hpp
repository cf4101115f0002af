#pragma once

namespace hiptune {

/// The tunable parameters of a histogram. Any config works for any number of bins. If the counters do not fit in
/// shared memory as the config asks, hiptune first uses fewer privatized sub-histograms, then bin partitions, and
/// finally the kernel that counts in global memory. Each comment starts with the field's key in a result's "cfg".
struct histogram_config {
    unsigned block_size = 512; ///< "bs": the threads in a block, which must be a power of two from 32 to 1024.
    /// "ipt": the pixels that a thread loads at once. They may take at most 256 bytes.
    unsigned items_per_thread = 4;
    unsigned max_grid_size = 65536; ///< "max_grid_size": limits the number of blocks.
    /// "shared_impl_max_bins": limits the bins that one block counts in shared memory.
    unsigned shared_bins = 65536;
    /// "shared_impl_histograms": limits the privatized sub-histograms that a block keeps in shared memory.
    unsigned shared_copies = 1;
    /// "max_slices": limits the bin partitions. Each partition is counted by its own blocks, which read the whole
    /// input.
    unsigned max_slices = 1;
    /// "cache_slots": the entries in the global-memory kernel's cache of hot bins. It must be 0 or a power of two.
    unsigned cache_slots = 4096;
    /// "spread": adds bank-conflict padding between the counters in shared memory, which helps with skewed data.
    bool spread = false;
    unsigned waves = 1; ///< "waves": limits the grid to this multiple of the resident blocks.
    /// "packed_bits": the bits of a counter in shared memory, which are 32, 16, 10, 8, 6, 5 or 4. Narrower counters
    /// fit more bins, and the counts stay exact. Their overflow is cached in up to `cache_slots` entries. Unless
    /// that is 0, blocks with several partitions count skewed data in global memory instead, with a cache of up to
    /// 16,384 entries. 8-bit samples and weights do not use this.
    unsigned packed_bits = 32;
    /// "lookup_cells": the cells of the table in which a sample's range bin is looked up, for all channels
    /// together. It is 0 or a power of two from 256 to 65536. With 0, a coarser table only shortens a binary
    /// search.
    unsigned lookup_cells = 0;
    /// "extra_words": widens the sums of floating-point weights in shared memory by 0, 1 or 2 words of 32 bits, to
    /// at most 4. Wider sums are faster if the weights span many orders of magnitude.
    unsigned extra_words = 0;

    constexpr bool operator==(const histogram_config& other) const {
        return block_size == other.block_size && items_per_thread == other.items_per_thread &&
               max_grid_size == other.max_grid_size && shared_bins == other.shared_bins &&
               shared_copies == other.shared_copies && max_slices == other.max_slices &&
               cache_slots == other.cache_slots && spread == other.spread && waves == other.waves &&
               packed_bits == other.packed_bits && lookup_cells == other.lookup_cells &&
               extra_words == other.extra_words;
    }
};

} // namespace hiptune

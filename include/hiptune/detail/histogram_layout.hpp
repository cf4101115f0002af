#pragma once

// Decides from a config which histogram kernel runs, and how it divides its shared memory. This does not depend on
// the input. It is a header because the library and the header-only histogram share it, and it is not public.

#include <hiptune/detail/histogram_launch.hpp>
#include <hiptune/detail/histogram_levels.hpp>
#include <hiptune/size_class.hpp>

#include <algorithm>
#include <cstddef>

namespace hiptune::detail {

/// The properties of a launch that do not depend on the input.
struct histogram_layout {
    gpu::histogram::arguments job{};
    binner_kind binner = binner_kind::shift;
    bool in_shared = false;
    std::size_t shared_bytes = 0;
};

inline constexpr unsigned max_bytes_per_thread = 256;

constexpr bool is_power_of_two(unsigned number) { return number != 0 && (number & (number - 1)) == 0; }

/// Returns null if the config is valid, and otherwise the reason why it is not.
constexpr const char* config_fault(const histogram_config& config, unsigned pixel_bytes) {
    if (!is_power_of_two(config.block_size) || config.block_size < 32 || config.block_size > 1024)
        return "the block size must be a power of two from 32 to 1024";
    if (config.items_per_thread == 0 || config.items_per_thread > max_bytes_per_thread / pixel_bytes)
        return "a thread must load at least 1 pixel and at most 256 bytes";
    if (config.max_grid_size == 0 || config.shared_copies == 0 || config.max_slices == 0)
        return "max_grid_size, the sub-histograms (shared_copies) and the bin partitions (max_slices) "
               "must each be at least 1";
    if (config.max_slices > 64) return "there can be at most 64 bin partitions (max_slices)";
    if (config.waves == 0 || config.waves > 1024) return "there must be from 1 to 1024 waves";
    if (config.cache_slots != 0 && (!is_power_of_two(config.cache_slots) || config.cache_slots < 2))
        return "cache_slots must be 0, or a power of two that is at least 2";
    if (config.packed_bits < 4 || config.packed_bits > 32 || 32 / (32 / config.packed_bits) != config.packed_bits)
        return "packed_bits must be 32, 16, 10, 8, 6, 5 or 4";
    if (config.lookup_cells != 0 &&
        (!is_power_of_two(config.lookup_cells) || config.lookup_cells < 256 || config.lookup_cells > 65536))
        return "lookup_cells must be 0, or a power of two from 256 to 65536";
    if (config.extra_words > 2) return "extra_words must be 0, 1 or 2";
    return nullptr;
}

/// Returns the words that this many words take with bank-conflict padding, if the config has it.
constexpr std::uint64_t padded_words(std::uint64_t words, const histogram_config& config) {
    return words + (config.spread ? (words >> 5) + (words >> 10) : 0);
}

/// Packed counters always leave room to cache the overflow of this many bins.
inline constexpr unsigned reserved_overflow_entries = 256;

/// Each bin partition reads the whole input again from L2. With more partitions than this, atomics in global memory
/// are cheaper.
constexpr unsigned max_default_partitions(const histogram_types& types) {
    return std::clamp(32 * types.active_channels / types.pixel_bytes(), 1U, 8U);
}

/// Returns the default config with 32-bit counters. Each thread has 64 bytes of loads in flight, and there are as
/// many privatized sub-histograms as still let two blocks share a multiprocessor.
constexpr histogram_config computed_unpacked_config(const histogram_types& types, std::uint64_t total_bins,
                                                    std::uint64_t input_bytes, std::size_t shared_limit) {
    const std::uint64_t counters = types.sample_bytes == 1 ? 256 * types.active_channels : total_bins;
    const bool large = size_class(input_bytes) == "large";
    histogram_config config;
    config.block_size = large || counters > 2048 ? 1024 : 256;
    config.items_per_thread = std::max(1U, (types.channels == 3 ? 48 : 64) / types.pixel_bytes());
    const std::uint64_t room = std::min<std::uint64_t>(shared_limit / 2 - 2048, input_bytes / 1024);
    while (config.shared_copies < 32 && (counters + types.active_channels) * 8 * config.shared_copies <= room)
        config.shared_copies *= 2;
    config.spread = config.shared_copies < 16 && counters > 32;
    config.max_slices = large ? max_default_partitions(types) : 1;
    return config;
}

/// Returns the default config for a large input that is counted in global memory. Its blocks count enough samples
/// to repay a large cache of hot bins, which saves most on skewed data.
constexpr histogram_config computed_global_config(histogram_config config) {
    config.shared_bins = 0;
    config.max_slices = 1;
    config.spread = false;
    config.cache_slots = 16384;
    return config;
}

/// Returns the default config for a problem that has not been tuned. It packs the counters if they do not fit in
/// shared memory otherwise.
constexpr histogram_config computed_histogram_config(const histogram_types& types, std::uint64_t total_bins,
                                                     std::uint64_t input_bytes, std::size_t shared_limit) {
    histogram_config config = computed_unpacked_config(types, total_bins, input_bytes, shared_limit);
    if (types.sample_bytes == 1 || padded_words(total_bins, config) + types.active_channels <= shared_limit / 4)
        return config;
    // The last term allows for the padding, and for each channel's spare words and rounding.
    const std::uint64_t words = shared_limit / 4 - std::uint64_t{2} * reserved_overflow_entries -
                                (shared_limit / 4 / 31 + std::uint64_t{70} * types.active_channels);
    // Skewed data overflows narrow counters often. They pay only where they save several partitions.
    const std::uint64_t most_per_word = total_bins <= 10 * words ? 5 : (total_bins <= 24 * words ? 6 : 8);
    const std::uint64_t partitions = (total_bins - 1) / (most_per_word * words) + 1;
    const std::uint64_t counters_per_word = std::max<std::uint64_t>(2, (total_bins - 1) / (partitions * words) + 1);
    // Every block adds all of its counters to the output, which pays only if the bins get several samples each.
    const std::uint64_t samples_per_bin = input_bytes / types.pixel_bytes() * types.active_channels / total_bins;
    const bool large = size_class(input_bytes) == "large";
    if (partitions > max_default_partitions(types)) return large ? computed_global_config(config) : config;
    if (samples_per_bin < 4 * partitions) return config;
    config.packed_bits = static_cast<unsigned>(32 / counters_per_word);
    // With more partitions, few of a warp's samples are the block's own, so they have few bank conflicts.
    config.spread = partitions <= 2;
    config.shared_bins = 1U << 20;
    config.max_slices = max_default_partitions(types);
    if (large) return config;
    // With b blocks for each partition, counting takes time in proportion to samples / b, and adding to the output
    // in proportion to b * bins. A multiprocessor counts about 8 samples in the time that L2 adds 350 counters.
    std::uint64_t blocks = 1;
    while (blocks * blocks < samples_per_bin * 350 / 8) ++blocks;
    config.max_grid_size = static_cast<unsigned>(blocks * partitions);
    return config;
}

/// Puts a channel's grid and levels at this word of shared memory, and its table of cells after them.
inline void place_channel_levels(gpu::histogram::channel_bins& bins, std::uint64_t word, unsigned level_bytes) {
    bins.scratch = static_cast<gpu::u32>(word);
    bins.guide = bins.scratch + gpu::histogram::guide_header_words + ((bins.count + 1) * level_bytes + 7) / 8 * 2;
}

/// Reserves shared memory for the lookup binner, with as many of the `cells` as leave a quarter of it free. Returns
/// false if the levels are too many.
inline bool place_lookup_tables(histogram_layout& layout, const histogram_types& types, unsigned level_bytes,
                                unsigned cells, std::size_t shared_limit) {
    for (; cells >= 256; cells /= 2) {
        std::uint64_t words = 0;
        for (unsigned channel = 0; channel < types.active_channels; ++channel) {
            gpu::histogram::channel_bins& bins = layout.job.channel[channel];
            bins.cells = cells / types.active_channels;
            // A cell has 14 bits for the index of a level. With fewer cells than bins, all samples are searched
            // for.
            if (bins.count >= 0x3fff || bins.cells < bins.count) return false;
            place_channel_levels(bins, words, level_bytes);
            words = bins.guide + (bins.cells + 4) / 4 * 2;
        }
        if (words * 4 > shared_limit / 4 * 3) continue;
        layout.binner = binner_kind::lookup;
        layout.job.scratch_words = static_cast<gpu::u32>(words);
        return true;
    }
    return false;
}

/// Chooses the binner for arbitrary levels. Unless they are nearly even or too many, it takes the lookup or the
/// guided binner and reserves its part of shared memory.
inline void place_levels(histogram_layout& layout, const histogram_types& types, unsigned level_bytes,
                         unsigned lookup_cells, std::size_t shared_limit) {
    const auto is_nearly_even = [](const gpu::histogram::channel_bins& bins) { return bins.level_tolerance != 0; };
    layout.binner = binner_kind::search;
    if (types.sample_bytes == 1) return;
    if (std::all_of(layout.job.channel, layout.job.channel + types.active_channels, is_nearly_even)) {
        layout.binner = binner_kind::interpolating;
        return;
    }
    if (place_lookup_tables(layout, types, level_bytes, lookup_cells, shared_limit)) return;
    std::uint64_t words = 0;
    for (unsigned channel = 0; channel < types.active_channels; ++channel) {
        gpu::histogram::channel_bins& bins = layout.job.channel[channel];
        if (bins.count >= 0xffff) return;
        // With several cells for each level, most cells contain no level, so most searches end at once.
        bins.cells = std::clamp(8 * bins.count, 256U, 8192 / types.active_channels);
        place_channel_levels(bins, words, level_bytes);
        words = bins.guide + (bins.cells + 1) / 2 * 2;
    }
    if (words * 4 > shared_limit / 4 * 3) return;
    layout.binner = binner_kind::guided;
    layout.job.scratch_words = static_cast<gpu::u32>(words);
}

/// Finds the fewest bin partitions, and then the most sub-histograms, that fit in shared memory. Returns false if
/// the config allows nothing that fits.
inline bool place_shared_counters(histogram_layout& layout, const histogram_types& types,
                                  const histogram_config& config, std::size_t free_words) {
    gpu::histogram::arguments& job = layout.job;
    const bool raw = types.sample_bytes == 1;
    for (job.partitions = 1; job.partitions <= (raw ? 1 : config.max_slices); ++job.partitions) {
        std::uint64_t kept = 0;
        std::uint64_t slots = 0;
        for (unsigned channel = 0; channel < types.active_channels; ++channel) {
            gpu::histogram::channel_bins& bins = job.channel[channel];
            bins.partition_bins = raw ? 256 : (bins.count + job.partitions - 1) / job.partitions;
            bins.first_slot = static_cast<gpu::u32>(slots);
            kept += std::min(bins.partition_bins, bins.count);
            // There is one more counter than there are bins. The last one takes the samples that are dropped.
            slots += padded_words(bins.partition_bins, config) + 1;
        }
        if (kept > config.shared_bins || slots > free_words) continue;
        job.slots = static_cast<gpu::u32>(slots);
        for (job.sub_histograms = config.shared_copies; slots * job.sub_histograms > free_words;)
            job.sub_histograms /= 2;
        return true;
    }
    return false;
}

/// Returns the largest cache that has at most `entries` and fits in `words`. It is flushed once for every
/// `samples_per_entry`, which is often enough to follow the data, but so rarely that refilling it costs little.
inline gpu::histogram::cache_shape cache_within(gpu::u32 entries, std::uint64_t words,
                                                std::uint64_t samples_per_entry, const histogram_types& types,
                                                const histogram_config& config) {
    while (std::uint64_t{2} * entries > words) entries /= 2;
    // A cache of one entry would need a shift by 32.
    if (entries < 2) return {};
    gpu::u32 shift = 32;
    while (std::uint64_t{1} << (32 - shift) < entries) --shift;
    const unsigned tile_samples = config.block_size * config.items_per_thread * types.active_channels;
    return {entries, shift, std::max(1U, static_cast<gpu::u32>(entries * samples_per_entry / tile_samples))};
}

inline constexpr unsigned samples_per_hot_bin = 16;

/// Sizes one channel's bin partition for the packing of kernels/histogram_packing.hpp, and returns its words.
inline std::uint64_t place_packed_partition(gpu::histogram::channel_bins& bins, unsigned partitions,
                                            const histogram_config& config) {
    using gpu::histogram::spare_words;
    // A partition is whole planes here, and whole cache lines of the output.
    const unsigned planes = 32 / config.packed_bits;
    const gpu::u32 plane_words = ((bins.count - 1) / partitions / planes / 32 + 1) * 32;
    bins.partition_bins = planes * plane_words;
    bins.minus_plane_words = 0 - plane_words;
    bins.plane_reciprocal = 0xffffffffU / plane_words;
    const std::uint64_t words = plane_words + spare_words;
    return planes == 2 && config.spread ? words + words / 31 + 1 : padded_words(words, config);
}

/// Works like place_shared_counters() for packed counters. The cache for their overflow gets what room is left.
inline bool place_packed_counters(histogram_layout& layout, const histogram_types& types,
                                  const histogram_config& config, std::size_t free_words) {
    gpu::histogram::arguments& job = layout.job;
    const std::uint64_t reserved = std::min(config.cache_slots, reserved_overflow_entries);
    for (job.partitions = 1; job.partitions <= config.max_slices; ++job.partitions) {
        std::uint64_t kept = 0;
        std::uint64_t words = 0;
        for (unsigned channel = 0; channel < types.active_channels; ++channel) {
            gpu::histogram::channel_bins& bins = job.channel[channel];
            bins.first_slot = static_cast<gpu::u32>(words);
            words += place_packed_partition(bins, job.partitions, config);
            kept += (bins.count - 1) / job.partitions + 1;
        }
        if (kept > config.shared_bins || words + 2 * reserved > free_words) continue;
        job.slots = static_cast<gpu::u32>(words);
        job.sub_histograms = 1;
        job.counter_bits = config.packed_bits;
        for (unsigned bit = config.packed_bits - 1; bit < 32; bit += config.packed_bits)
            job.counter_top_bits |= 1U << bit;
        job.overflow_cache = cache_within(config.cache_slots, free_words - words,
                                          1U << std::max(8U, config.packed_bits), types, config);
        if (job.partitions == 1 || config.cache_slots == 0) return true;
        job.cache = cache_within(16384, words, samples_per_hot_bin, types, config);
        // The time in global memory falls with the share of distinct bins. In shared memory it rises with the
        // partitions, and on skewed data with the overflows. The constants are fitted to Zipf data on an H200.
        const unsigned per_partition = std::max(16U, 1200 / (config.packed_bits * config.packed_bits));
        job.least_distinct_bins = std::min(job.partitions * per_partition, 200U);
        return true;
    }
    return false;
}

/// Sizes the cache of hot bins for the kernel that counts in global memory.
inline void place_cache(histogram_layout& layout, const histogram_types& types, const histogram_config& config,
                        std::size_t free_words) {
    gpu::histogram::arguments& job = layout.job;
    job.partitions = job.sub_histograms = 1;
    job.cache = cache_within(config.cache_slots, free_words, samples_per_hot_bin, types, config);
    job.slots = job.cache.entries;
}

/// Chooses the kernel and divides its shared memory. The bins must have been set.
inline void place_counters(histogram_layout& layout, const histogram_types& types, const histogram_config& config,
                           std::size_t shared_limit) {
    gpu::histogram::arguments& job = layout.job;
    for (unsigned channel = 1; channel < types.active_channels; ++channel)
        job.channel[channel].first_key = job.channel[channel - 1].first_key + job.channel[channel - 1].count;
    const std::size_t free_words = shared_limit / 4 - job.scratch_words;
    const bool packs = config.packed_bits != 32 && types.sample_bytes > 1;
    layout.in_shared = (packs ? place_packed_counters : place_shared_counters)(layout, types, config, free_words);
    if (!layout.in_shared) place_cache(layout, types, config, free_words);
    layout.shared_bytes = 4 * (job.scratch_words + std::size_t{2} * job.overflow_cache.entries +
                               std::size_t{job.slots} * (layout.in_shared ? job.sub_histograms : 2));
}

} // namespace hiptune::detail

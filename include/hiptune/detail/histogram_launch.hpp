#pragma once

// From a config and an input to a kernel's arguments and launch shape. Not public: the library and the header-only
// form share it, which is why it is a header.

#include <hiptune/detail/histogram_levels.hpp>
#include <hiptune/histogram_config.hpp>
#include <hiptune/size_class.hpp>

#include <algorithm>
#include <cstddef>

namespace hiptune::detail {

struct histogram_types {
    unsigned sample_bytes;
    unsigned counter_bytes;
    unsigned channels;
    unsigned active_channels;

    [[nodiscard]] constexpr unsigned pixel_bytes() const { return sample_bytes * channels; }
};

/// Everything about a launch that does not depend on the input.
struct histogram_layout {
    gpu::histogram::arguments job{};
    binner_kind binner = binner_kind::shift;
    bool in_shared = false;
    std::size_t shared_bytes = 0;
};

inline constexpr unsigned max_bytes_per_thread = 256;
inline constexpr unsigned clear_block_size = 256;

constexpr bool is_power_of_two(unsigned number) { return number != 0 && (number & (number - 1)) == 0; }

/// Null if the config is sound; else what is wrong with it.
constexpr const char* config_fault(const histogram_config& config, unsigned pixel_bytes) {
    if (!is_power_of_two(config.block_size) || config.block_size < 32 || config.block_size > 1024)
        return "the block size must be a power of two from 32 to 1024";
    if (config.items_per_thread == 0 || config.items_per_thread > max_bytes_per_thread / pixel_bytes)
        return "a thread must have from 1 pixel to 256 bytes of them";
    if (config.max_grid_size == 0 || config.shared_copies == 0 || config.max_slices == 0)
        return "the grid size, the copies and the slices must each be at least 1";
    if (config.max_slices > 64) return "there can be at most 64 slices";
    if (config.waves == 0 || config.waves > 1024) return "there must be from 1 to 1024 waves";
    if (config.cache_slots != 0 && (!is_power_of_two(config.cache_slots) || config.cache_slots < 2))
        return "the cache's slots must be 0 or a power of two from 2 up";
    return nullptr;
}

/// For a problem that nobody has tuned: 64 bytes in flight for each thread, and as many copies as leave room for
/// two blocks.
constexpr histogram_config computed_histogram_config(const histogram_types& types, std::uint64_t total_bins,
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
    // Each slice reads all of the input again, from L2. Beyond this, atomics in global memory are cheaper.
    config.max_slices = large ? std::clamp(32 * types.active_channels / types.pixel_bytes(), 1U, 8U) : 1;
    return config;
}

/// Gives the guided binner its part of shared memory, if the levels are few enough.
inline void place_levels(histogram_layout& layout, const histogram_types& types, unsigned level_bytes,
                         std::size_t shared_limit) {
    layout.binner = binner_kind::search;
    if (types.sample_bytes == 1) return;
    std::uint64_t words = 0;
    for (unsigned channel = 0; channel < types.active_channels; ++channel) {
        gpu::histogram::channel_bins& bins = layout.job.channel[channel];
        if (bins.count >= 0xffff) return;
        // With several cells for each level most cells have none, and most searches end at once.
        bins.cells = std::clamp(8 * bins.count, 256U, 8192 / types.active_channels);
        bins.scratch = static_cast<gpu::u32>(words);
        bins.guide =
            bins.scratch + gpu::histogram::guide_header_words + ((bins.count + 1) * level_bytes + 7) / 8 * 2;
        words = bins.guide + (bins.cells + 1) / 2 * 2;
    }
    if (words * 4 > shared_limit / 4 * 3) return;
    layout.binner = binner_kind::guided;
    layout.job.scratch_words = static_cast<gpu::u32>(words);
}

inline bool place_shared_counters(histogram_layout& layout, const histogram_types& types,
                                  const histogram_config& config, std::size_t free_words) {
    gpu::histogram::arguments& job = layout.job;
    const bool raw = types.sample_bytes == 1;
    for (job.slices = 1; job.slices <= (raw ? 1 : config.max_slices); ++job.slices) {
        std::uint64_t kept = 0;
        std::uint64_t slots = 0;
        for (unsigned channel = 0; channel < types.active_channels; ++channel) {
            gpu::histogram::channel_bins& bins = job.channel[channel];
            bins.slice_bins = raw ? 256 : (bins.count + job.slices - 1) / job.slices;
            bins.first_slot = static_cast<gpu::u32>(slots);
            kept += std::min(bins.slice_bins, bins.count);
            // One more than the bins: the last takes the samples that are dropped.
            slots += bins.slice_bins + 1 + (config.spread ? (bins.slice_bins >> 5) + (bins.slice_bins >> 10) : 0);
        }
        if (kept > config.shared_bins || slots > free_words) continue;
        job.slots = static_cast<gpu::u32>(slots);
        for (job.copies = config.shared_copies; slots * job.copies > free_words;) job.copies /= 2;
        return true;
    }
    return false;
}

inline void place_cache(histogram_layout& layout, const histogram_types& types, const histogram_config& config,
                        std::size_t free_words) {
    gpu::histogram::arguments& job = layout.job;
    job.slices = job.copies = 1;
    for (job.slots = config.cache_slots; std::size_t{2} * job.slots > free_words;) job.slots /= 2;
    for (job.cache_shift = 32; std::uint64_t{1} << (32 - job.cache_shift) < job.slots;) --job.cache_shift;
    // Often enough to follow the data, and seldom enough that refilling costs little.
    job.tiles_per_flush =
        std::max(1U, 16 * job.slots / (config.block_size * config.items_per_thread * types.active_channels));
    gpu::u32 keys = 0;
    for (unsigned channel = 0; channel < types.active_channels; ++channel) {
        job.channel[channel].first_slot = keys;
        keys += job.channel[channel].count;
    }
}

/// Chooses the kernel and divides its shared memory, once the bins are set.
inline void place_counters(histogram_layout& layout, const histogram_types& types, const histogram_config& config,
                           std::size_t shared_limit) {
    const gpu::histogram::arguments& job = layout.job;
    const std::size_t free_words = shared_limit / 4 - job.scratch_words;
    layout.in_shared = place_shared_counters(layout, types, config, free_words);
    if (!layout.in_shared) place_cache(layout, types, config, free_words);
    layout.shared_bytes = 4 * (job.scratch_words + std::size_t{job.slots} * (layout.in_shared ? job.copies : 2));
}

inline void check_region(const gpu::histogram::region& input, const histogram_types& types) {
    constexpr std::uint64_t max_pixels = std::uint64_t{1} << 48;
    if (input.rows == 0 || input.columns == 0) return;
    if (input.columns > max_pixels / input.rows) refuse_levels("the input has more than 2^48 pixels");
    if (input.samples == nullptr) refuse_levels("the pointer to the samples is null");
    if (reinterpret_cast<std::uintptr_t>(input.samples) % types.sample_bytes != 0 ||
        (input.rows > 1 && input.row_stride_bytes % types.sample_bytes != 0))
        refuse_levels("the samples and the row stride must be aligned to the samples' " +
                      std::to_string(types.sample_bytes) + " bytes");
    if (input.rows > 1 && input.row_stride_bytes < input.columns * types.pixel_bytes())
        refuse_levels("the row stride is shorter than a row");
    if (types.counter_bytes == 4 && (input.columns * input.rows) >> 32 != 0)
        refuse_levels("2^32 or more pixels could overflow 32-bit counters: use 64-bit counters");
}

/// Cuts job.input into tiles, and gives the number of blocks; 0 if there is nothing to count.
inline unsigned place_input(gpu::histogram::arguments& job, const histogram_types& types,
                            const histogram_config& config, unsigned resident_blocks) {
    gpu::histogram::region& input = job.input;
    check_region(input, types);
    const std::uint64_t pixels = input.rows * input.columns;
    if (pixels == 0) return 0;
    if (input.row_stride_bytes == input.columns * types.pixel_bytes()) input = {input.samples, pixels, 1, 0, 0, 0};

    // Short rows share a block, so that its threads are all busy.
    const std::uint64_t row_threads = (input.columns + config.items_per_thread - 1) / config.items_per_thread;
    const auto is_too_few = [&](std::uint64_t lanes) {
        return input.rows == 1 || lanes < std::min<std::uint64_t>(row_threads, 32) || 8 * lanes < row_threads;
    };
    for (input.lanes_log2 = 0; 1U << input.lanes_log2 < config.block_size && is_too_few(1U << input.lanes_log2);)
        ++input.lanes_log2;
    input.column_tiles = ((row_threads - 1) >> input.lanes_log2) + 1;
    const unsigned tile_rows = config.block_size >> input.lanes_log2;
    const std::uint64_t tiles = input.column_tiles * ((input.rows + tile_rows - 1) / tile_rows);

    // A block counts in 32 bits, so its share stays well below 2^32 pixels whatever the config says.
    const std::uint64_t needed = (tiles * config.block_size * config.items_per_thread >> 31) + 1;
    const std::uint64_t allowed = std::min(resident_blocks * config.waves, config.max_grid_size) / job.slices;
    const auto blocks = static_cast<unsigned>(std::max(needed, std::min(tiles, allowed))) * job.slices;
    std::uint64_t total_bins = 0;
    for (const gpu::histogram::channel_bins& bins : job.channel) total_bins += bins.count;
    job.clears_output = blocks == 1 && total_bins <= std::uint64_t{32} * config.block_size ? 1 : 0;
    return blocks;
}

inline unsigned clear_blocks(const gpu::histogram::arguments& job) {
    gpu::u32 most = 0;
    for (const gpu::histogram::channel_bins& bins : job.channel) most = std::max(most, bins.count);
    return std::min(1024U, (most + 4 * clear_block_size - 1) / (4 * clear_block_size));
}

} // namespace hiptune::detail

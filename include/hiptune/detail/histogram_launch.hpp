#pragma once

// Lowers one histogram call to a launch list. This is the part of the work that depends on the input. The library,
// the header-only histogram and exported files share it, and it is not public.

#include <hiptune/detail/launch_list.hpp>
#include <hiptune/histogram_config.hpp>
#include <hiptune/kernels/histogram_arguments.hpp>

#include <algorithm>

namespace hiptune::detail {

struct histogram_types {
    unsigned sample_bytes;
    unsigned counter_bytes;
    unsigned channels;
    unsigned active_channels;

    [[nodiscard]] constexpr unsigned pixel_bytes() const { return sample_bytes * channels; }
};

inline constexpr unsigned clear_block_size = 256;

/// Stores each active channel's output array in the kernel's arguments. Throws if one is null or misaligned.
template <class Counter>
void set_counters(gpu::histogram::arguments& job, const histogram_types& types, Counter* const* counters) {
    for (unsigned channel = 0; channel < types.active_channels; ++channel) {
        if (counters == nullptr || counters[channel] == nullptr ||
            !is_aligned(counters[channel], types.counter_bytes))
            refuse_argument("channel " + std::to_string(channel) +
                            "'s counters are null, or not aligned to their " + std::to_string(types.counter_bytes) +
                            " bytes");
        job.channel[channel].counters = counters[channel];
    }
}

inline void check_region(const gpu::histogram::region& input, const histogram_types& types) {
    constexpr std::uint64_t max_pixels = std::uint64_t{1} << 48;
    if (input.rows == 0 || input.columns == 0) return;
    if (input.columns > max_pixels / input.rows) refuse_argument("the input has more than 2^48 pixels");
    if (input.samples == nullptr) refuse_argument("the pointer to the samples is null");
    if (!is_aligned(input.samples, types.sample_bytes) ||
        (input.rows > 1 && input.row_stride_bytes % types.sample_bytes != 0))
        refuse_argument("the samples and the row stride must be aligned to the samples' " +
                        std::to_string(types.sample_bytes) + " bytes");
    if (input.rows > 1 && input.row_stride_bytes < input.columns * types.pixel_bytes())
        refuse_argument("the row stride is shorter than a row");
    if (types.counter_bytes == 4 && (input.columns * input.rows) >> 32 != 0)
        refuse_argument("2^32 or more pixels could overflow 32-bit counters: use 64-bit counters");
}

/// Divides job.input into tiles and returns the number of blocks, which is 0 if there is nothing to count.
inline unsigned tile_input(gpu::histogram::arguments& job, const histogram_types& types,
                           const histogram_config& config, unsigned resident_blocks) {
    gpu::histogram::region& input = job.input;
    check_region(input, types);
    const std::uint64_t pixels = input.rows * input.columns;
    if (pixels == 0) return 0;
    if (input.row_stride_bytes == input.columns * types.pixel_bytes()) input = {input.samples, pixels, 1, 0, 0, 0};

    // Several short rows share a block, so that all of its threads are busy.
    const std::uint64_t row_threads = (input.columns + config.items_per_thread - 1) / config.items_per_thread;
    const auto is_too_few = [&](std::uint64_t threads) {
        return input.rows == 1 || threads < std::min<std::uint64_t>(row_threads, 32) || 8 * threads < row_threads;
    };
    for (input.row_threads_log2 = 0;
         1U << input.row_threads_log2 < config.block_size && is_too_few(1U << input.row_threads_log2);)
        ++input.row_threads_log2;
    input.column_tiles = ((row_threads - 1) >> input.row_threads_log2) + 1;
    const unsigned tile_rows = config.block_size >> input.row_threads_log2;
    const std::uint64_t tiles = input.column_tiles * ((input.rows + tile_rows - 1) / tile_rows);

    // A block has signed totals of 32 bits, so it must get well under 2^31 pixels, whatever the config says.
    const std::uint64_t needed = (tiles * config.block_size * config.items_per_thread >> 30) + 1;
    const std::uint64_t allowed = std::min(resident_blocks * config.waves, config.max_grid_size) / job.partitions;
    const auto blocks = static_cast<unsigned>(std::max(needed, std::min(tiles, allowed))) * job.partitions;
    job.survey_stride = static_cast<gpu::u32>(tiles / (config.block_size / 32));
    std::uint64_t total_bins = 0;
    for (const gpu::histogram::channel_bins& bins : job.channel) total_bins += bins.count;
    job.clears_output =
        job.accumulates == 0 && blocks == 1 && total_bins <= std::uint64_t{32} * config.block_size ? 1 : 0;
    return blocks;
}

/// Completes `job` for its input, and queues the launch list. The queue's kernel 0 zeroes the counters and its
/// kernel 1 counts. `shared_bytes` and `resident_blocks` are those of kernel 1. `may_be_dependent()` says whether
/// kernel 1 supports programmatic dependent launch, and is called only if that matters. Throws if the input is not
/// valid.
template <class Queue, class Arguments, class Predicate>
void launch_histogram(const Queue& queue, Arguments& job, const histogram_types& types,
                      const histogram_config& config, std::size_t shared_bytes, unsigned resident_blocks,
                      Predicate may_be_dependent) {
    const unsigned blocks = tile_input(job, types, config, resident_blocks);
    const bool clears_first = job.clears_output == 0 && job.accumulates == 0;
    gpu::u32 most_bins = 0;
    for (const gpu::histogram::channel_bins& bins : job.channel) most_bins = std::max(most_bins, bins.count);
    const unsigned clear_blocks = std::min(1024U, (most_bins + 4 * clear_block_size - 1) / (4 * clear_block_size));
    const launch list[] = {{0, clear_block_size, 0, clears_first ? clear_blocks : 0},
                           {1, config.block_size, shared_bytes, blocks, clears_first && may_be_dependent()}};
    run_launches(queue, list, list + 2, nullptr, [&](const launch&, std::uint64_t) -> const auto& { return job; });
}

} // namespace hiptune::detail

#ifndef HIPTUNE_KERNELS_HISTOGRAM_READING_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_READING_HPP

// Reads the input with vector loads at full memory bandwidth, whatever its alignment.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_arguments.hpp"
#include "histogram_lanes.hpp"
#endif

namespace hiptune::gpu::histogram {

template <unsigned Bytes>
struct alignas(Bytes) chunk {
    word_for<Bytes> word[(Bytes + 3) / 4];
};

/// Extracts sample number `index` from loaded chunks. The chunks stay in registers, whereas an array of small
/// samples might be put in local memory.
template <class Sample, unsigned Bytes>
HIPTUNE_DEVICE Sample sample_at(const chunk<Bytes>* chunks, unsigned index) {
    const unsigned byte = index * sizeof(Sample) % Bytes;
    const chunk<Bytes>& holder = chunks[index * sizeof(Sample) / Bytes];
    if constexpr (sizeof(Sample) == 8) {
        return bit_cast<Sample>(static_cast<u64>(holder.word[byte / 4 + 1]) << 32 | holder.word[byte / 4]);
    } else {
        return bit_cast<Sample>(static_cast<word_for<sizeof(Sample)>>(holder.word[byte / 4] >> byte % 4 * 8));
    }
}

/// Neighbouring samples of one channel.
template <class Sample, unsigned Size>
struct channel_batch {
    unsigned channel;
    batch_of<Sample, Size> samples;
};

/// The source of pixels, for fill_histogram(). With `Batched`, a batch is one channel of a group of pixels.
/// Otherwise it is one sample, which needs fewer registers.
template <class Sample, unsigned Channels, unsigned Active, unsigned PixelsPerThread, bool Batched>
struct reader {
    using shape = loading<Sample, Channels, PixelsPerThread>;
    using load = chunk<shape::load_bytes>;

    /// Returns the number of pixels before the first one that starts an aligned load, or the whole row if none
    /// does.
    static HIPTUNE_DEVICE u64 head_of(const Sample* row, u64 columns) {
        const auto gap = static_cast<u32>((0 - reinterpret_cast<u64>(row)) % shape::load_bytes);
        if (gap % shape::pixel_alignment != 0) return columns;
        // A pixel is 1, 2 or 3 units of pixel_alignment. With 3, dividing modulo 16 is multiplying by 11. With 2, a
        // group is one pixel, so the result is 0.
        const u32 head = gap / shape::pixel_alignment * (shape::group_loads == 3 ? 11 : 1) % shape::group_pixels;
        return head < columns ? head : columns;
    }

    template <class Count>
    static HIPTUNE_DEVICE void count_group(const load* group, Count& count) {
        constexpr unsigned size = Batched ? shape::group_pixels : 1;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < shape::group_pixels / size * Channels; ++i) {
            if (i % Channels >= Active) continue;
            channel_batch<Sample, size> batch{i % Channels, {}};
            HIPTUNE_UNROLL
            for (unsigned pixel = 0; pixel < size; ++pixel)
                batch.samples.at[pixel] = sample_at<Sample>(group, i + pixel * Channels);
            count(batch);
        }
    }

    static HIPTUNE_DEVICE void load_group(load* group, const load* source) {
        // The loads of a group with several loads share cache lines, so they must not be streaming loads.
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < shape::group_loads; ++i)
            group[i] = shape::group_loads == 1 ? load_streaming(source) : load_constant(source + i);
    }

    /// Counts a thread's groups of one tile, which are `stride` loads apart. `end` is the end of the row's groups.
    template <class Count>
    static HIPTUNE_DEVICE void read_tile(const load* first, const load* end, u32 stride, Count& count) {
        const u32 span = (shape::groups - 1) * stride;
        if (!holds_for_warp(first + span < end)) {
            for (const load* at = first; at <= first + span && at < end; at += stride) {
                load held[shape::group_loads];
                load_group(held, at);
                count_group(held, count);
            }
            return;
        }
        // All loads are in flight before the first sample is counted.
        load held[shape::groups][shape::group_loads];
        HIPTUNE_UNROLL
        for (unsigned g = 0; g < shape::groups; ++g) load_group(held[g], first + g * stride);
        HIPTUNE_UNROLL
        for (unsigned g = 0; g < shape::groups; ++g) {
            count_group(held[g], count);
            if constexpr (Batched) reconverge();
        }
    }

    /// Calls count(batch) for all samples in the tiles `first_tile`, `first_tile + tile_step` and so on.
    /// The whole block calls after_tile() after each tile.
    template <class Count, class AfterTile>
    static HIPTUNE_DEVICE void read(const arguments& job, u32 first_tile, u32 tile_step, Count count,
                                    AfterTile after_tile) {
        const region& input = job.input;
        const u32 row_threads = 1U << input.row_threads_log2;
        const u32 row_thread = threadIdx.x & (row_threads - 1);
        const u32 tile_rows = blockDim.x >> input.row_threads_log2;
        const u32 stride = row_threads * shape::group_loads;
        // Tiles advance by a fixed step in two dimensions, so the loop needs no division.
        const bool wide = input.column_tiles > tile_step;
        const u32 divisor = wide ? tile_step + 1 : static_cast<u32>(input.column_tiles);
        u64 column_tile = first_tile % divisor;
        for (u64 top = static_cast<u64>(first_tile / divisor) * tile_rows; top < input.rows;) {
            const u64 row_index = top + (threadIdx.x >> input.row_threads_log2);
            const u64 columns = row_index < input.rows ? input.columns : 0;
            const auto* row = reinterpret_cast<const Sample*>(
                static_cast<const char*>(input.samples) + (columns != 0 ? row_index : 0) * input.row_stride_bytes);
            const u64 head = head_of(row, columns);
            const u64 groups = (columns - head) / shape::group_pixels;

            // The blocks that visit this row share the pixels that are in no group.
            const u64 grouped = groups * shape::group_pixels;
            for (u64 leftover = column_tile * row_threads + row_thread; leftover < columns - grouped;
                 leftover += static_cast<u64>(wide ? tile_step : divisor) * row_threads) {
                const Sample* pixel = row + (leftover < head ? leftover : leftover + grouped) * Channels;
                HIPTUNE_UNROLL
                for (unsigned channel = 0; channel < Active; ++channel)
                    count(channel_batch<Sample, 1>{channel, {{pixel[channel]}}});
            }

            // Many kernels are limited by their instructions, so this loop over one row's tiles does little else.
            const auto* const loads = reinterpret_cast<const load*>(row + head * Channels);
            const load* first = loads + column_tile * (stride * shape::groups) + row_thread * shape::group_loads;
            auto tiles_left = static_cast<i64>(input.column_tiles - column_tile);
            do {
                read_tile(first, loads + groups * shape::group_loads, stride, count);
                after_tile();
                first += static_cast<u64>(tile_step) * (stride * shape::groups);
                tiles_left -= tile_step;
            } while (tiles_left > 0);
            column_tile = wide ? input.column_tiles - tiles_left : column_tile + tile_step % divisor;
            top += static_cast<u64>(tile_step / divisor) * tile_rows;
            if (column_tile >= input.column_tiles) {
                column_tile -= input.column_tiles;
                top += tile_rows;
            }
        }
    }
};

} // namespace hiptune::gpu::histogram

#endif

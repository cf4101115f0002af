#ifndef HIPTUNE_KERNELS_HISTOGRAM_POINTS_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_POINTS_HPP

// The source and the indexer of joint and weighted histograms, for fill_histogram().

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "histogram_kernels.hpp"
#include "histogram_point_arguments.hpp"
#endif

namespace hiptune::gpu::histogram {

/// The weight type of a histogram that only counts.
struct unweighted {};

template <class Weight>
constexpr bool has_weights = true;
template <>
inline constexpr bool has_weights<unweighted> = false;

template <class Sample, unsigned Axes, class Weight, unsigned Size>
struct point_batch {
    static constexpr unsigned channel = 0;
    batch_of<Sample, Size> coordinates[Axes];
    batch_of<Weight, Size> weights;
};

/// `Count` neighbouring elements of an array, in registers.
template <class T, unsigned Count>
struct loaded_elements {
    using shape = loading<T, Count, 1>;
    using load = chunk<shape::load_bytes>;
    static constexpr unsigned loads = shape::group_loads;

    template <bool Aligned>
    HIPTUNE_DEVICE void read(const void* array, u64 index) {
        const T* const first = static_cast<const T*>(array) + index * Count;
        if constexpr (Aligned) {
            reader<T, Count, Count, 1, false>::load_group(held, reinterpret_cast<const load*>(first));
        } else {
            using piece = word_for<sizeof(T)>;
            HIPTUNE_UNROLL
            for (unsigned byte = 0; byte < Count * sizeof(T); byte += sizeof(piece)) {
                auto& word = held[byte / shape::load_bytes].word[byte % shape::load_bytes / 4];
                const u32 earlier = byte % shape::load_bytes % 4 == 0 ? 0 : word;
                const u32 bits = load_constant(reinterpret_cast<const piece*>(first) + byte / sizeof(piece));
                word = static_cast<word_for<shape::load_bytes>>(earlier | bits << byte % shape::load_bytes % 4 * 8);
            }
        }
    }

    HIPTUNE_DEVICE T operator[](unsigned index) const { return sample_at<T>(held, index); }

    load held[loads];
};

/// Reads flat arrays of points. With `Planar`, each coordinate has an array of its own. Otherwise the coordinates
/// are the first `Axes` of a pixel's `Channels` samples.
template <class Sample, unsigned Channels, unsigned Axes, bool Planar, class Weight, unsigned PointsPerThread>
class point_reader {
public:
    template <class Consume, class AfterTile>
    static HIPTUNE_DEVICE void read(const point_arguments& job, u32 first_tile, u32 tile_step, Consume consume,
                                    AfterTile after_tile) {
        const u64 points = job.input.columns;
        const u32 tile_points = blockDim.x * PointsPerThread;
        u64 start = static_cast<u64>(first_tile) * tile_points;
        for (; start + tile_points <= points; start += static_cast<u64>(tile_step) * tile_points) {
            loaded_points<batch_size> held[batches];
            // All loads are in flight before the first point is counted.
            if (job.is_aligned != 0)
                read_tile<true>(job, start, held);
            else
                read_tile<false>(job, start, held);
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < batches; ++i) consume(held[i].unpacked());
            reconverge();
            after_tile();
        }
        // Only the block that has the last, partial tile has any points left.
        for (u64 index = start + threadIdx.x; index < points; index += blockDim.x) {
            loaded_points<1> held;
            held.template read<false>(job, index);
            consume(held.unpacked());
        }
    }

private:
    static constexpr unsigned arrays = Planar ? Axes : 1;
    static constexpr unsigned stride = Planar ? 1 : Channels;
    /// A batch is at most 16 bytes of the wider type, so that a warp's loads are coalesced. The accumulators have
    /// headroom for the sum of 8 weights.
    static constexpr unsigned widest = sizeof(Sample) < sizeof(Weight) ? sizeof(Weight) : sizeof(Sample);
    static constexpr unsigned limits = PointsPerThread | 16 / widest | (has_weights<Weight> ? 8 : 16);
    static constexpr unsigned batch_size = limits & (0U - limits);
    static constexpr unsigned batches = PointsPerThread / batch_size;

    template <unsigned Size>
    struct loaded_points {
        template <bool Aligned>
        HIPTUNE_DEVICE void read(const point_arguments& job, u64 batch) {
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < arrays; ++i) samples[i].template read<Aligned>(job.coordinates[i], batch);
            if constexpr (has_weights<Weight>) weights.template read<Aligned>(job.weights, batch);
        }

        HIPTUNE_DEVICE point_batch<Sample, Axes, Weight, Size> unpacked() const {
            point_batch<Sample, Axes, Weight, Size> batch;
            HIPTUNE_UNROLL
            for (unsigned i = 0; i < Size; ++i) {
                HIPTUNE_UNROLL
                for (unsigned axis = 0; axis < Axes; ++axis)
                    batch.coordinates[axis].at[i] = samples[Planar ? axis : 0][Planar ? i : i * stride + axis];
                if constexpr (has_weights<Weight>) batch.weights.at[i] = weights[i];
            }
            return batch;
        }

        loaded_elements<Sample, Size * stride> samples[arrays];
        loaded_elements<Weight, Size> weights;
    };

    template <bool Aligned>
    static HIPTUNE_DEVICE void read_tile(const point_arguments& job, u64 start, loaded_points<batch_size>* held) {
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < batches; ++i)
            held[i].template read<Aligned>(job, start / batch_size + (i * blockDim.x + threadIdx.x));
    }
};

/// Maps a point to one bin of a row-major array. Each axis has a binner of its own.
template <class... Binners>
struct point_indexer {
    static constexpr unsigned histograms = 1;
    static constexpr bool is_raw = false;

    static HIPTUNE_DEVICE const channel_bins& bins_of(const arguments& job, unsigned /*channel*/) {
        return job.channel[0];
    }

    static HIPTUNE_DEVICE void prepare(const point_arguments& job) {
        unsigned axis = 0;
        (Binners::prepare(job.axis[axis++], shared_memory<u32>()), ...);
    }

    template <class Sample, unsigned Axes, class Weight, unsigned Size>
    static HIPTUNE_DEVICE batch_of<u32, Size> find_bins(const point_arguments& job,
                                                        const point_batch<Sample, Axes, Weight, Size>& batch) {
        batch_of<u32, Size> along[Axes];
        unsigned next = 0;
        ((along[next] = bins_by(Binners{}, batch.coordinates[next], job.axis[next]), ++next), ...);
        batch_of<u32, Size> found;
        HIPTUNE_UNROLL
        for (unsigned i = 0; i < Size; ++i) {
            u32 bin = 0;
            bool is_inside = true;
            HIPTUNE_UNROLL
            for (unsigned axis = 0; axis < Axes; ++axis) {
                bin = bin * job.axis[axis].count + along[axis].at[i];
                is_inside &= along[axis].at[i] < job.axis[axis].count;
            }
            found.at[i] = Axes == 1 || is_inside ? bin : no_bin;
        }
        return found;
    }
};

} // namespace hiptune::gpu::histogram

#endif

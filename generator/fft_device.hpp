#ifndef HIPTUNE_GENERATOR_FFT_DEVICE_HPP
#define HIPTUNE_GENERATOR_FFT_DEVICE_HPP

// The fixed part of every generated kernel: complex arithmetic, synchronization between blocks, and the types
// through which a kernel reads and writes its buffers.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include <hiptune/kernels/prelude.hpp>
#endif

namespace hiptune::gpu {

HIPTUNE_DEVICE int index_below(int index, int end) { return index < end ? index : end - 1; }

template <class Real>
HIPTUNE_DEVICE pair<Real> times(pair<Real> a, pair<Real> b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

template <class Real>
HIPTUNE_DEVICE pair<Real> conjugate(pair<Real> z) {
    return {z.x, -z.y};
}

/// Converts between a real transform of 2M points and the complex transform of M points that it is packed into. x
/// holds bin k and the conjugate of bin M - k. Their sum is the spectrum of the even samples, and their difference
/// is that of the odd samples.
template <class Real>
HIPTUNE_DEVICE void mix_halves(pair<Real> (&x)[2], Real even_weight, pair<Real> odd_weight) {
    const pair<Real> even{x[0].x + x[1].x, x[0].y + x[1].y};
    const pair<Real> odd = times(pair<Real>{x[0].x - x[1].x, x[0].y - x[1].y}, odd_weight);
    x[0] = {even_weight * even.x + odd.x, even_weight * even.y + odd.y};
    x[1] = {even_weight * even.x - odd.x, even_weight * even.y - odd.y};
}

/// Pair i of the indices below an even `count` is i and count - i. Pair 0 is 0 and count / 2, which are their own
/// mirror images.
HIPTUNE_DEVICE u32 paired_index(u32 i, u32 side, u32 count) {
    return side == 0 ? i : i == 0 ? count / 2 : count - i;
}

/// The place of index `number % count`, in an order that alternates between `run` lower indices and their pairs.
HIPTUNE_DEVICE u32 paired_place(u32 number, u32 count, u32 run) {
    const u32 k = number % count, i = 2 * k < count ? k : 2 * k == count ? 0 : count - k;
    return number - k + i + i / run * run + (2 * k < count ? 0 : run);
}

/// Frame number `index` of a row.
struct fft_frame {
    i64 row, index;
};

/// There are fewer than 2^32 frames in all, which keeps the division short.
HIPTUNE_DEVICE fft_frame fft_frame_of(u64 entry, const fft_frame_layout& frames) {
    const u32 row = u32(entry) / frames.count;
    return {row, u32(entry) - row * frames.count};
}

/// The index of the lowest set bit of a power below 64.
HIPTUNE_DEVICE constexpr int lowest_bit(int power) {
    return power & 1 ? 0 : power & 2 ? 1 : power & 4 ? 2 : power & 8 ? 3 : power & 16 ? 4 : 5;
}

/// Multiplies x[m] by first * s^m, where step[b] = s^(2^b).
template <class Real, int Radix, int Bits>
HIPTUNE_DEVICE void times_powers(pair<Real> (&x)[Radix], pair<Real> first, const pair<Real> (&step)[Bits]) {
    pair<Real> w[Radix];
    w[0] = first;
    HIPTUNE_UNROLL
    for (int m = 0; m < Radix; ++m) {
        if (m > 0) w[m] = times(w[m & (m - 1)], step[lowest_bit(m)]);
        x[m] = times(x[m], w[m]);
    }
}

/// Takes the block's tile index from an atomic counter. The indices follow the order in which the blocks really
/// start, so a block can safely wait for any block with a lower index.
HIPTUNE_DEVICE u32 take_tile_index(u32* counter, u32* shared_word) {
    if (threadIdx.x == 0) *shared_word = atomicAdd(counter, 1U);
    __syncthreads();
    return *shared_word;
}

/// Counts this block as finished, once all of its stores are visible to other blocks.
HIPTUNE_DEVICE void report_done(u32* counter) {
    __syncthreads();
    if (threadIdx.x == 0) add_release(counter, 1);
}

HIPTUNE_DEVICE void wait_until_done(const u32* counter, u32 blocks) {
    if (threadIdx.x == 0) wait_acquire(counter, blocks);
    __syncthreads();
}

/// Discards cache line number `line` from L2 without writing it back. Only the lines that lie wholly within the
/// given bytes are counted, and nothing happens if there are too few.
HIPTUNE_DEVICE void discard_within(const void* start, int bytes, int line) {
    const int at = static_cast<int>(-reinterpret_cast<u64>(start) % 128) + 128 * line;
    if (at + 128 <= bytes) discard(const_cast<char*>(static_cast<const char*>(start)) + at);
}

/// Loads and stores a scalar or a pair, and converts between the precision in memory and that of the arithmetic.
template <class Stored, bool Streaming>
struct storage {
    using scalar = Stored;
    static constexpr bool is_half = sizeof(Stored) == 2;
    using real = typename choose<is_half, float, Stored>::type;

    template <class T>
    static HIPTUNE_DEVICE auto read(const T* address) {
        const T stored = Streaming ? load_streaming(address) : *address;
        if constexpr (is_half) {
            return to_float(stored);
        } else {
            return stored;
        }
    }

    template <class T, class Value>
    static HIPTUNE_DEVICE void write(T* address, Value computed) {
        T stored;
        if constexpr (is_half) {
            stored = to_half(computed);
        } else {
            stored = computed;
        }
        if constexpr (Streaming) {
            store_streaming(address, stored);
        } else {
            *address = stored;
        }
    }
};

/// Complex values whose real and imaginary parts alternate. `Paired` says that a value is aligned well enough to
/// move in one access.
template <class Storage, bool Paired>
struct interleaved_buffer {
    using scalar = typename Storage::scalar;
    using value = pair<typename Storage::real>;
    scalar* data;
    scalar* imaginary; ///< Unused.

    HIPTUNE_DEVICE interleaved_buffer from(i64 offset) const { return {data + 2 * offset, imaginary}; }

    template <class Index>
    HIPTUNE_DEVICE value get(Index i) const {
        if constexpr (Paired) return Storage::read(reinterpret_cast<const pair<scalar>*>(data) + i);
        return {Storage::read(data + 2 * i), Storage::read(data + 2 * i + 1)};
    }

    template <class Index>
    HIPTUNE_DEVICE void set(Index i, value z) const {
        if constexpr (Paired) {
            Storage::write(reinterpret_cast<pair<scalar>*>(data) + i, z);
        } else {
            Storage::write(data + 2 * i, z.x);
            Storage::write(data + 2 * i + 1, z.y);
        }
    }
};

template <class Storage>
struct planar_buffer {
    using scalar = typename Storage::scalar;
    using value = pair<typename Storage::real>;
    scalar* data;
    scalar* imaginary;

    HIPTUNE_DEVICE planar_buffer from(i64 offset) const { return {data + offset, imaginary + offset}; }

    template <class Index>
    HIPTUNE_DEVICE value get(Index i) const {
        return {Storage::read(data + i), Storage::read(imaginary + i)};
    }

    template <class Index>
    HIPTUNE_DEVICE void set(Index i, value z) const {
        Storage::write(data + i, z.x);
        Storage::write(imaginary + i, z.y);
    }
};

template <class Storage>
struct real_buffer {
    using scalar = typename Storage::scalar;
    using value = typename Storage::real;
    scalar* data;
    scalar* imaginary; ///< Unused.

    HIPTUNE_DEVICE real_buffer from(i64 offset) const { return {data + offset, imaginary}; }
    HIPTUNE_DEVICE interleaved_buffer<Storage, true> as_pairs() const { return {data, imaginary}; }

    /// With a plain `data + i`, NVRTC adds each index to the offset of from() in 64 bits, and keeps all those sums
    /// in registers. Indexing another type keeps the two apart.
    template <class Index>
    HIPTUNE_DEVICE scalar* address(Index i) const {
        struct cell {
            scalar content;
        };
        return &(reinterpret_cast<cell*>(data) + i)->content;
    }

    template <class Index>
    HIPTUNE_DEVICE value get(Index i) const {
        return Storage::read(address(i));
    }

    template <class Index>
    HIPTUNE_DEVICE void set(Index i, value x) const {
        Storage::write(address(i), x);
    }
};

} // namespace hiptune::gpu

#endif

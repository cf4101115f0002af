#include "algorithms/fft/fft_reference.hpp"

#include "base/parallel_ranges.hpp"

#include <array>
#include <bit>
#include <numbers>

// Everything here transforms the middle axis of an array [outer][length][inner].

namespace hiptune::algorithms {
namespace {

/// A larger prime factor is quicker by convolution than by the definition.
constexpr std::size_t max_radix = 61;

/// std::complex's product checks for infinities, which takes most of its time.
template <class Real>
inline std::complex<Real> times(std::complex<Real> a, std::complex<Real> b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// The powers of a root of unity, each the product of entries of two short tables.
template <class Real>
class root_powers {
public:
    root_powers(std::size_t order, bool inverse) : shift_(static_cast<unsigned>(std::bit_width(order) + 1) / 2) {
        const long double turn = (inverse ? 2 : -2) * std::numbers::pi_v<long double>;
        const auto power = [&](std::size_t exponent) {
            const long double angle = turn * static_cast<long double>(exponent) / static_cast<long double>(order);
            return std::complex<Real>(std::polar(1.0L, angle));
        };
        const std::size_t step = std::size_t{1} << shift_;
        for (std::size_t exponent = 0; exponent < step; ++exponent) fine_.push_back(power(exponent));
        for (std::size_t exponent = 0; exponent < order; exponent += step) coarse_.push_back(power(exponent));
    }

    /// The exponent is below the order.
    std::complex<Real> operator()(std::size_t exponent) const {
        return times(coarse_[exponent >> shift_], fine_[exponent & (fine_.size() - 1)]);
    }

private:
    unsigned shift_;
    reference_signal<Real> fine_;
    reference_signal<Real> coarse_;
};

template <class Real>
using radix_values = std::array<std::complex<Real>, max_radix>;

/// Bin k of `radix` values that lie `step` apart. `roots` are those of that order.
template <class Real>
inline std::complex<Real> bin_of(const std::complex<Real>* x, std::size_t step, std::size_t radix, std::size_t k,
                                 const radix_values<Real>& roots) {
    std::complex<Real> sum = x[0];
    for (std::size_t n = 1, exponent = k; n < radix; ++n) {
        sum += times(x[n * step], roots[exponent]);
        exponent += exponent + k < radix ? k : k - radix;
    }
    return sum;
}

/// One pass of decimation in frequency: [outer][radix][rest][inner] becomes [outer][rest][radix][inner].
template <class Real>
void split_off(const reference_signal<Real>& from, reference_signal<Real>& to, std::size_t radix, std::size_t rest,
               std::size_t inner, bool inverse) {
    const root_powers<Real> powers(radix * rest, inverse);
    radix_values<Real> roots;
    for (std::size_t k = 0; k < radix; ++k) roots[k] = powers(k * rest);
    const std::size_t step = rest * inner;
    parallel_ranges(from.size() / radix, [&](std::size_t begin, std::size_t end) {
        radix_values<Real> twiddles;
        for (std::size_t at = begin, row = begin / inner; at < end; ++row) {
            const std::size_t j = row % rest;
            for (std::size_t k = 0; k < radix; ++k) twiddles[k] = powers(j * k);
            for (const std::size_t stop = std::min(end, (row + 1) * inner); at < stop; ++at) {
                const std::complex<Real>* x = &from[at + (row - j) * inner * (radix - 1)];
                std::complex<Real>* y = &to[at + row * inner * (radix - 1)];
                if (radix != 4) {
                    for (std::size_t k = 0; k < radix; ++k)
                        y[k * inner] = times(bin_of(x, step, radix, k, roots), twiddles[k]);
                    continue;
                }
                const std::complex<Real> odd = times(x[step] - x[3 * step], roots[1]);
                y[0] = (x[0] + x[2 * step]) + (x[step] + x[3 * step]);
                y[inner] = times(x[0] - x[2 * step] + odd, twiddles[1]);
                y[2 * inner] = times((x[0] + x[2 * step]) - (x[step] + x[3 * step]), twiddles[2]);
                y[3 * inner] = times(x[0] - x[2 * step] - odd, twiddles[3]);
            }
        }
    });
}

/// Divides the small radices out of the length, and returns them. What remains has only large prime factors.
std::vector<std::size_t> radices_of(std::size_t& length) {
    std::vector<std::size_t> radices;
    for (; length % 4 == 0; length /= 4) radices.push_back(4);
    for (std::size_t radix = 2; radix <= max_radix; ++radix)
        for (; length % radix == 0; length /= radix) radices.push_back(radix);
    return radices;
}

template <class Real>
void transform_axis(reference_signal<Real>& values, std::size_t length, std::size_t inner, bool inverse);

/// Bluestein's algorithm: 2 n k = n^2 + k^2 - (k - n)^2 makes the transform a convolution with a chirp.
template <class Real>
void convolve_axis(reference_signal<Real>& values, std::size_t length, std::size_t inner, bool inverse) {
    const std::size_t padded = std::bit_ceil(2 * length - 1);
    const root_powers<Real> powers(2 * length, inverse);
    const auto chirp = [&](std::size_t n) { return powers(n * n % (2 * length)); };
    reference_signal<Real> filter(padded);
    parallel_ranges(length, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n)
            filter[n] = filter[(padded - n) % padded] = std::conj(chirp(n)) / static_cast<Real>(padded);
    });
    transform_axis(filter, padded, 1, false);

    reference_signal<Real> wide(values.size() / length * padded);
    const auto for_each_pair = [&](auto visit) {
        parallel_ranges(values.size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t at = begin; at < end; ++at) {
                const std::size_t row = at / inner;
                visit(values[at], wide[at + row / length * (padded - length) * inner], chirp(row % length));
            }
        });
    };
    for_each_pair([](auto& plain, auto& widened, auto factor) { widened = times(plain, factor); });
    transform_axis(wide, padded, inner, false);
    parallel_ranges(wide.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t at = begin; at < end; ++at) wide[at] = times(wide[at], filter[at / inner & (padded - 1)]);
    });
    transform_axis(wide, padded, inner, true);
    for_each_pair([](auto& plain, auto& widened, auto factor) { plain = times(widened, factor); });
}

template <class Real>
void transform_axis(reference_signal<Real>& values, std::size_t length, std::size_t inner, bool inverse) {
    std::size_t rough = length;
    if (const std::vector<std::size_t> radices = radices_of(rough); !radices.empty()) {
        reference_signal<Real> other(values.size());
        for (const std::size_t radix : radices) {
            length /= radix;
            split_off(values, other, radix, length, inner, inverse);
            values.swap(other);
            inner *= radix;
        }
    }
    if (rough > 1) convolve_axis(values, rough, inner, inverse);
}

} // namespace

template <class Real>
reference_signal<Real> reference_fft(reference_signal<Real> signal, bool inverse,
                                     const std::vector<std::size_t>& lengths) {
    if (lengths.empty()) transform_axis(signal, signal.size(), 1, inverse);
    std::size_t inner = 1;
    for (std::size_t axis = lengths.size(); axis-- > 0; inner *= lengths[axis])
        transform_axis(signal, lengths[axis], inner, inverse);
    return signal;
}

template reference_signal<double> reference_fft(reference_signal<double>, bool, const std::vector<std::size_t>&);
template reference_signal<long double> reference_fft(reference_signal<long double>, bool,
                                                     const std::vector<std::size_t>&);

} // namespace hiptune::algorithms

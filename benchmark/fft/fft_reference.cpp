#include "benchmark/fft/fft_reference.hpp"

#include <numbers>

namespace hiptune::benchmarks {
namespace {

using number = std::complex<long double>;

/// Writes the transform of the `count` values that lie `step` apart. roots[i step] is the i-th root of that order.
void transform(const number* input, std::size_t step, std::size_t count, const reference_signal& roots,
               number* output) {
    if (count == 1) {
        *output = *input;
        return;
    }
    std::size_t parts = 2;
    while (count % parts != 0) ++parts;
    const std::size_t part_length = count / parts;
    for (std::size_t part = 0; part < parts; ++part)
        transform(input + part * step, step * parts, part_length, roots, output + part * part_length);

    reference_signal column(parts);
    for (std::size_t k = 0; k < part_length; ++k) {
        for (std::size_t part = 0; part < parts; ++part) column[part] = output[part * part_length + k];
        for (std::size_t bin = k; bin < count; bin += part_length) {
            number sum = column[0];
            for (std::size_t part = 1; part < parts; ++part) sum += column[part] * roots[part * bin % count * step];
            output[bin] = sum;
        }
    }
}

} // namespace

reference_signal reference_fft(const reference_signal& input, bool inverse) {
    const long double turn = (inverse ? 2 : -2) * std::numbers::pi_v<long double>;
    reference_signal roots(input.size());
    for (std::size_t i = 0; i < roots.size(); ++i)
        roots[i] = std::polar(1.0L, turn * static_cast<long double>(i) / static_cast<long double>(roots.size()));
    reference_signal output(input.size());
    transform(input.data(), 1, input.size(), roots, output.data());
    return output;
}

} // namespace hiptune::benchmarks

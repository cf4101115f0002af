#pragma once

#include <complex>
#include <vector>

namespace hiptune::benchmarks {

using reference_signal = std::vector<std::complex<long double>>;

/// A plain mixed-radix transform in extended precision. It shares no code with the generator.
reference_signal reference_fft(const reference_signal& input, bool inverse);

} // namespace hiptune::benchmarks

#pragma once

#include <complex>
#include <cstdint>

namespace hiptune::generator {

/// exp(-2 pi i power / order), or its conjugate for an inverse transform. Roots that mirror each other have the
/// very same magnitudes and those on the axes are exact, which constant folding relies on.
std::complex<long double> unit_root(std::uint64_t power, std::uint64_t order, bool inverse);

} // namespace hiptune::generator

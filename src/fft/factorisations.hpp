#pragma once

#include <vector>

namespace hiptune::fft {

using factor_list = std::vector<unsigned>;

/// Every way to write `length` as a product of at most `max_factors` of the ascending `radices`, each way once, in
/// descending order. The length 1 has the one factor 1.
std::vector<factor_list> unordered_factorisations(unsigned length, const std::vector<unsigned>& radices,
                                                  std::size_t max_factors);

/// The distinct orders of some factors.
std::vector<factor_list> orderings(factor_list factors);

} // namespace hiptune::fft

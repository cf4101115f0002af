#pragma once

#include "autotune/supervisor/search.hpp"

namespace hiptune::autotune {

/// Starts from the estimates and learns how they are wrong, with a Gaussian process over the features. It suggests
/// the config whose speed could plausibly be the highest.
std::unique_ptr<searcher> make_guided_search(std::vector<config_estimate> estimates, bool patient);

} // namespace hiptune::autotune

#pragma once

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::autotune {

/// Runs the trials back to back for about half a second, and returns the watts that the whole device drew
/// meanwhile. The device must report its energy.
double mean_power(const device& owner, stream_ref stream, const std::vector<trial>& trials);

} // namespace hiptune::autotune

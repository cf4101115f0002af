#pragma once

#include "fft/config.hpp"

#include <vector>

namespace hiptune::fft {

/// The configs worth timing, most promising first. The first is the default.
std::vector<plan_config> candidates(const checked_problem& problem, const device_info& target);

/// The cost model's choice. Throws if no kernel fits the device.
plan_config default_config(const checked_problem& problem, const device_info& target);

} // namespace hiptune::fft

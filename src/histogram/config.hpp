#pragma once

#include "histogram/problem.hpp"

#include <hiptune/tuned.hpp>

namespace hiptune::histogram {

value to_value(const histogram_config& config);

/// rocPRIM's five keys are required. Ours may be left out, and then mean what rocPRIM does.
histogram_config parse_config(const value& config);

/// Throws, with the reason, if the config cannot count the problem on the device.
void validate(const histogram_config& config, const checked_problem& problem, const device_info& target);

histogram_config default_config(const checked_problem& problem, const device_info& target);

/// The config that was tuned for the nearest number of bins, and fits.
std::optional<tuned_config> find_tuned_config(const checked_problem& problem, const device_info& target);

/// What a plan uses: that one, or else the default.
tuned_config choose_config(const checked_problem& problem, const device_info& target);

} // namespace hiptune::histogram

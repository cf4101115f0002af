#pragma once

#include "histogram/problem.hpp"

#include <hiptune/kernel.hpp>

namespace hiptune::histogram {

/// Only the types, the binner, the pixels per thread and the spreading are compiled in, so many configs share one.
kernel_source count_source(const checked_problem& problem, const histogram_config& config,
                           const detail::histogram_layout& layout);

kernel_source clear_source(const checked_problem& problem);

} // namespace hiptune::histogram

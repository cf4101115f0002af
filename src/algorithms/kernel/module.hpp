#pragma once

#include "algorithms/algorithm.hpp"

namespace hiptune::algorithms {

/// The user's own kernel, as a T1 file describes it. It can only be tuned.
algorithm kernel_module();

} // namespace hiptune::algorithms

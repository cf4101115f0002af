#pragma once

#include <string>

namespace hiptune::runtime::cpu {

/// Rewrites the __shared__ declarations of preprocessed source for a host compiler. A macro cannot do that, because
/// `static __shared__` and `extern __shared__` need other words than a plain __shared__ does. A variable becomes
/// static, and an extern array becomes a static pointer to the block's dynamic shared memory. Every line keeps its
/// number.
std::string with_host_shared_variables(std::string text);

} // namespace hiptune::runtime::cpu

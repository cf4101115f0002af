#pragma once

#include "runtime/backend.hpp"

namespace hiptune::runtime::cpu {

/// Builds a kernel into a shared library with the host's compiler: HIPTUNE_CPU_COMPILER, or else c++.
const compiler& host_compiler();

} // namespace hiptune::runtime::cpu

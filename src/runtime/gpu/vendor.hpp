#pragma once

// The files of this folder are written against HIP and built once for each vendor, into the namespace
// HIPTUNE_VENDOR.

#if defined(HIPTUNE_FOR_CUDA)
#include "runtime/gpu/vendor_cuda.hpp"
#define HIPTUNE_VENDOR cuda
#else
#include "runtime/gpu/vendor_hip.hpp"
#define HIPTUNE_VENDOR hip
#endif

#include "runtime/backend.hpp"

namespace hiptune::runtime::HIPTUNE_VENDOR {

const backend& instance();
const compiler& vendor_compiler();

} // namespace hiptune::runtime::HIPTUNE_VENDOR

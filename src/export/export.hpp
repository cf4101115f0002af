#pragma once

// A problem's kernels, tables and launcher as the text of one file, which hipcc or nvcc compiles on its own.
// Its functions are `name`_create, `name`_run and `name`_destroy. No device is involved.

#include "fft/problem.hpp"
#include "histogram/problem.hpp"

#include <hiptune/tuned.hpp>

namespace hiptune::exporting {

std::string fft_file(const std::string& name, const fft::checked_problem& problem, const device_info& target,
                     const tuned_config& chosen);

std::string histogram_file(const std::string& name, const histogram::checked_problem& problem,
                           const device_info& target, const tuned_config& chosen);

} // namespace hiptune::exporting

#pragma once

#include "algorithms/algorithm.hpp"
#include "algorithms/array_file.hpp"
#include "algorithms/fft/flags.hpp"

#include <hiptune/tuned.hpp>

namespace hiptune::algorithms {

algorithm fft_module();

/// Adds the flags of `hiptune run fft`.
run_action add_fft_run_flags(const flag_parser& flags);

/// Transforms some axes of a NumPy array, as numpy.fft.fftn and its relatives do, but with no normalization. `name`
/// is the file's, for messages.
array_file transform_axes(array_file array, const std::string& name, const fft_flags::array_request& request,
                          const device& owner);

/// Returns a source file with the FFT's kernels, tables and launcher, which hipcc or nvcc compiles on its own. The
/// file defines `name`_create, `name`_run and `name`_destroy. No device is needed. Throws if the problem has
/// callbacks, if the config does not fit the target, or if the tables are too large for source text.
std::string fft_file(const std::string& name, const fft::checked_problem& problem, const device_info& target,
                     const tuned_config& chosen);

} // namespace hiptune::algorithms

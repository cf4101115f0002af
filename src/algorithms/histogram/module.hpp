#pragma once

#include "algorithms/algorithm.hpp"
#include "algorithms/histogram/flags.hpp"

#include <hiptune/tuned.hpp>

namespace hiptune::algorithms {

algorithm histogram_module();

/// Adds the flags of `hiptune run histogram`.
run_action add_histogram_run_flags(const flag_parser& flags);

/// Reads the samples of a file, and sets `problem` to the histogram of them. If the request has no sample type, a
/// .npy file provides it.
std::vector<std::byte> read_samples(const std::string& path, histogram_request request, histogram_problem& problem);

/// Returns a source file with the histogram's kernels, levels and launcher, which hipcc or nvcc compiles on its
/// own. The file defines `name`_create, `name`_run and `name`_destroy. No device is needed. Throws if the config
/// does not fit the target, or if there are too many levels for source text.
std::string histogram_file(const std::string& name, const histogram::checked_problem& problem,
                           const device_info& target, const tuned_config& chosen);

} // namespace hiptune::algorithms

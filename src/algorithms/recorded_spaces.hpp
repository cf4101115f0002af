#pragma once

#include "autotune/search/replay.hpp"

namespace hiptune::algorithms {

/// Reads the problems of a result file, or the one of a CSV file whose columns are parameters and then time_ms. The
/// file may be gzipped. A sweep of a built-in algorithm gets that algorithm's cost model, as it would in a real
/// search.
std::vector<autotune::recorded_space> read_recorded_spaces(const std::string& path);

} // namespace hiptune::algorithms

#pragma once

// Writes any result file in another format.

#include "results/result_file.hpp"

namespace hiptune::results {

/// These two formats hold one problem. They throw if the file has several, or has a row without a config's values.
std::string as_t4(const result_file& file);
std::string as_kernel_tuner_cache(const result_file& file);

/// The file has a row for each repetition, and no aggregates.
std::string as_google_benchmark(const result_file& file);

} // namespace hiptune::results

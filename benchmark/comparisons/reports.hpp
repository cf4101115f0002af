#pragma once

// The comparisons' results as tables, for people and for spreadsheets, and as a night.

#include "autotune/program/report.hpp"
#include "benchmark/comparisons/comparison.hpp"

namespace hiptune::benchmarks {

/// Returns CSV with the workload's columns, followed by each time in milliseconds.
std::string csv_table(const std::vector<timed_comparison>& comparisons);

/// For each class of rows, prints the geometric mean of the bandwidth as a percentage of the peak.
void print_summary(const std::vector<timed_comparison>& comparisons, const device_info& target);

/// Returns Google Benchmark JSON with one row for each of hiptune's calls. The config and the baseline libraries'
/// times are fields of the row and not part of its name, so that a regression check on the file evaluates only
/// hiptune.
std::string night_report(const std::vector<timed_comparison>& comparisons, const autotune::sweep_results& all,
                         const autotune::sweep_options& sweep, const autotune::report_options& options);

} // namespace hiptune::benchmarks

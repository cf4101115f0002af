#pragma once

#include "results/comparison.hpp"
#include "results/history.hpp"

namespace hiptune::dashboard {

/// Whether the file has several configs of at least one problem.
bool is_sweep(const results::result_file& file);

/// Returns the newest sweep of each problem, with its shards merged, in the page's form (RawSweep in
/// page/data.d.ts).
std::vector<value> sweeps_of(const results::history& runs);

/// Converts a history to the page's form (RawSuite in page/data.d.ts): each benchmark's figures in each night, with
/// the verdict that the nightly gives. Returns null if the history holds only the configs of a sweep that ran once.
value suite_of(results::history runs, const results::gate_options& options);

} // namespace hiptune::dashboard

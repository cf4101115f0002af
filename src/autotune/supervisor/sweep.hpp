#pragma once

#include "autotune/config_result.hpp"
#include "autotune/sweep_options.hpp"

namespace hiptune::autotune {

/// Any of these may be left empty.
struct sweep_observer {
    std::function<void(const problem_context&, const problem_list&)> on_start;
    /// A config's first result, as it arrives, with the share of the sweep that is done.
    std::function<void(const value& problem, const config_result&, double progress)> on_result;
    std::function<void(const problem_results&)> on_problem;
};

/// The supervisor: it owns selection, search, sampling and the journal, and never opens a device. It runs this
/// program again for its workers, and in those the call does not return, so a program must do nothing that shows
/// before it. Ctrl-C ends the sweep with what is done.
sweep_results run_sweep(const sweep_options& options, const problem_source& source, const sweep_observer& observer);

/// The names that run_sweep would give, with nothing compiled. The same holds for workers.
std::vector<std::string> list_benchmarks(const sweep_options& options, const problem_source& source);

void remove_journal(const std::string& path);

/// Once a whole sweep's results are stored. An interrupted one's is kept, and the user is told how to go on.
void discard_journal(const sweep_results& results);

} // namespace hiptune::autotune

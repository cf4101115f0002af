#pragma once

#include "autotune/config_result.hpp"
#include "autotune/sweep_options.hpp"

namespace hiptune::autotune {

/// Callbacks for a sweep's progress. Any of them may be empty.
struct sweep_observer {
    std::function<void(const problem_context&, const problem_list&)> on_start;
    /// Receives the first result of each config as it arrives. If it is empty, a progress bar is shown instead.
    std::function<void(const value& problem, const config_result&)> on_result;
    std::function<void(const problem_results&)> on_problem;
};

/// Runs the supervisor, which selects, searches, samples and keeps the journal, and never opens a device. Unless
/// options.worker_command is set, its workers are this program with the same arguments. In those the call does not
/// return, so the program must not print or write anything before it. Ctrl-C ends the sweep with the results so
/// far.
sweep_results run_sweep(const sweep_options& options, const problem_source& source, const sweep_observer& observer);

/// Returns the names of the benchmarks that run_sweep would time, and compiles nothing. Like run_sweep, it does not
/// return in a worker.
std::vector<std::string> list_benchmarks(const sweep_options& options, const problem_source& source);

void remove_journal(const std::string& path);

/// Removes the journal, once the results are stored. After an interruption it keeps the journal, and tells the user
/// how to resume.
void discard_journal(const sweep_results& results);

} // namespace hiptune::autotune

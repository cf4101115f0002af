#pragma once

// Results in Google Benchmark's JSON schema.

#include "autotune/config_result.hpp"
#include "autotune/sweep_options.hpp"

#include <array>

namespace hiptune::autotune {

enum class time_unit { s, ms, us, ns };
inline constexpr std::array<std::string_view, 4> time_unit_names{"s", "ms", "us", "ns"};

struct report_options {
    time_unit unit = time_unit::ms;
    bool aggregates_only = false;
    value extra_context = value::record();
};

/// If the sweep was interrupted, the context has the key "hiptune_incomplete", which says how far it got.
value report_context(const sweep_results& outcome, const sweep_options& sweep, const report_options& options);

/// Returns a row for each repetition, and the aggregate rows if there are several. `family` is the running count of
/// benchmarks.
std::vector<value> report_rows(const problem_results& problem, const sweep_options& sweep,
                               const report_options& options, std::size_t& family);

std::vector<value> report_rows(const sweep_results& all, const sweep_options& sweep, const report_options& options);

std::string json_report(const sweep_results& all, const sweep_options& sweep, const report_options& options);

} // namespace hiptune::autotune

#pragma once

#include "autotune/sweep_options.hpp"
#include "command_line/flag_parser.hpp"

namespace hiptune::autotune {

inline constexpr std::uint64_t max_iterations = 1000000000;

void add_hot_flag(const flag_parser& flags, sweep_options& options);

/// Adds the flags for the device, the input size, filters, timeouts and the journal.
void add_measuring_flags(const flag_parser& flags, sweep_options& options);

/// Adds the measuring flags and the search's, for a command that need not time every config.
void add_sweep_flags(const flag_parser& flags, sweep_options& options);

/// Adds the flags for shards and for the number of runs, most of which are rocPRIM's.
void add_sampling_flags(const flag_parser& all_flags, sweep_options& sweep);

/// Parses "0.5" or "0.5s".
double parse_seconds(const std::string& word);

} // namespace hiptune::autotune

#pragma once

#include "autotune/program/flag_parser.hpp"
#include "autotune/sweep_options.hpp"

namespace hiptune::autotune {

/// --backend and --device, for a command that uses one device.
void add_device_flags(const flag_parser& flags, std::string& backend, int& index);

void add_hot_flag(const flag_parser& flags, sweep_options& options);

/// The device, the size, the selection, the limits and the journal.
void add_measuring_flags(const flag_parser& flags, sweep_options& options);

/// Those and the search, for a command that need not time all that it lists.
void add_sweep_flags(const flag_parser& flags, sweep_options& options);

/// A number of elements, or with a suffix such as MiB of bytes.
void parse_size(const std::string& word, std::uint64_t& size, bool& is_bytes);

/// "0.5" or "0.5s".
double parse_seconds(const std::string& word);

} // namespace hiptune::autotune

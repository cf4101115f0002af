#pragma once

// The other two formats of Google Benchmark, made from the JSON's rows.

#include <hiptune/value.hpp>

#include <string>
#include <vector>

namespace hiptune::autotune {

/// Names are long, so they come last and the figures stay in columns.
std::string console_heading();
std::string console_rows(const std::vector<value>& rows, bool colour);

std::string csv_report(const std::vector<value>& rows);

} // namespace hiptune::autotune

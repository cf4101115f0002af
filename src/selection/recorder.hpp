#pragma once

// HIPTUNE_RECORD=FILE.csv adds each problem that a process makes a plan for to a workload file.

#include <hiptune/value.hpp>

namespace hiptune::selection {

inline constexpr const char* record_variable = "HIPTUNE_RECORD";

bool is_recording();

/// Throws if the file exists, and is not a workload to which rows can be added.
void require_recordable(const std::string& path);

/// Adds a row to the file, unless the file has it. `columns` has every column that can tell two of the algorithm's
/// problems apart, each with the text that an empty cell stands for. Several threads and processes may record into
/// one file at once. If the file cannot be read or written, it prints a warning, once, and does not throw.
void record_row(const value& row, const value& columns);

/// Returns the record with each field as the text of a workload's cell. A shape is spelt 8x16, and any other list
/// is spelt [8 16].
value row_cells(const value& record);

} // namespace hiptune::selection

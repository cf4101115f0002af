#pragma once

#include <hiptune/value.hpp>

#include <functional>
#include <string>
#include <vector>

namespace hiptune::benchmarks {

/// The file as UTF-8. Refuses what is too large, or no plain text file.
std::string workload_text(const std::string& path);

/// Calls `take` with each row of a CSV file as a record of texts, by lower-case heading, with no empty cells. The
/// headings are in the first line that has the first of the `columns`; one that is not among them gets a warning.
/// What `take` throws is reported with the file and line.
void read_workload(const std::string& path, const std::vector<std::string>& columns,
                   const std::function<void(const value& row)>& take);

/// A whole number of at least `least` from a row, or the fallback if the row has none.
std::uint64_t count_in(const value& row, std::string_view column, std::uint64_t least, std::uint64_t fallback);

} // namespace hiptune::benchmarks

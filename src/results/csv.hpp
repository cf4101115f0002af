#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hiptune::results {

struct csv_row {
    std::size_t line;
    std::vector<std::string> cells;
};

/// Rows with no blank ones, and cells with no blanks around them. Takes quotes, a BOM, any line ending, and a
/// comma, a semicolon or a tab as the separator.
std::vector<csv_row> parse_csv(std::string_view text);

/// One line. A spreadsheet will not take any cell for a formula.
std::string csv_line(const std::vector<std::string>& cells);

} // namespace hiptune::results

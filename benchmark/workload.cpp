#include "benchmark/workload.hpp"

#include "autotune/program/flag_parser.hpp"
#include "results/csv.hpp"
#include "results/number_spelling.hpp"
#include "results/text_encoding.hpp"
#include "system/files.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::benchmarks {
namespace {

using results::csv_row;

/// The column that a heading means, whether it is spelt "Value type", "value-type" or "ValueType".
std::string column_of(const std::string& heading, const std::vector<std::string>& columns) {
    const auto letters = [](const std::string& text) {
        std::string kept = lower_case(text);
        std::erase_if(kept, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '\r' || c == '\n'; });
        return kept;
    };
    const auto known = std::ranges::find(columns, letters(heading), letters);
    return known != columns.end() ? *known : join(split(lower_case(heading), ' '), "_");
}

std::vector<std::string> as_headings(const csv_row& line, const std::vector<std::string>& columns) {
    std::vector<std::string> headings;
    headings.reserve(line.cells.size());
    for (const std::string& cell : line.cells) headings.push_back(column_of(cell, columns));
    return headings;
}

/// From the headings on. The separator is the one that gives the most headings beside the needed one, since a count
/// over the file would be misled by a title or by decimal commas.
std::vector<csv_row> find_table(const std::string& text, const std::vector<std::string>& columns) {
    std::vector<csv_row> best;
    std::optional<error> fault;
    for (const char separator : {',', ';', '\t', '|'}) {
        try {
            std::vector<csv_row> lines = results::parse_csv(text, separator);
            lines.erase(lines.begin(), std::ranges::find_if(lines, [&](const csv_row& line) {
                            return std::ranges::count(as_headings(line, columns), columns.front()) > 0;
                        }));
            if (!lines.empty() && (best.empty() || lines.front().cells.size() > best.front().cells.size()))
                best = std::move(lines);
        } catch (const error& cause) {
            if (!fault) fault = cause;
        }
    }
    if (best.empty() && fault) refuse("{}", fault->what());
    return best;
}

/// Notes and figures are welcome in a workload, but a misspelt heading must not pass in silence.
void warn_of_unknown(const std::vector<std::string>& headings, const std::vector<std::string>& known,
                     const std::string& path) {
    for (const std::string& heading : headings)
        if (!heading.empty() && heading != "class" && !heading.ends_with("_ms") &&
            std::ranges::count(known, heading) == 0)
            warn(fmt::format("{}: the column '{}' is passed over; those with a meaning are {}", path, heading,
                             join(known, ", ")));
}

/// Whole numbers as data frames write them: 1024.0, 1e+06. But 1.000 may be a thousand and 1.05E+06 has lost
/// digits, so those stay for the column's own parser to judge.
std::string plain_number(const std::string& cell) {
    const std::size_t mark = cell.find_first_of(".,eE");
    if (mark == std::string::npos || !to_integer(cell.substr(0, mark))) return cell;
    const std::string rest = cell.substr(mark);
    if (rest == ".0" || rest == ".00" || rest == ",0" || rest == ",00") return cell.substr(0, mark);
    const std::size_t exponent = cell.find_first_of("eE");
    const std::optional<double> number = to_number(cell);
    if (exponent == std::string::npos || !number || *number != std::floor(*number) || std::abs(*number) > 1e15)
        return cell;
    const std::string whole = fmt::format("{:.0f}", *number);
    return exponent == mark || exponent > whole.size() ? whole : cell;
}

/// A comment, or the sums under a spreadsheet's columns.
bool is_remark(const csv_row& line) {
    const std::string first = lower_case(line.cells.front());
    // But not a spreadsheet's #REF! or #N/A, which stands where a value should be.
    const bool is_error = first.ends_with('!') || first.ends_with('?') || first == "#n/a";
    return first == "total" || (first.starts_with('#') && (!is_error || first.starts_with("# ")));
}

value record_of(const csv_row& line, const std::vector<std::string>& headings) {
    const auto has_text = [](const std::string& cell) { return !cell.empty(); };
    const auto shared = static_cast<std::ptrdiff_t>(std::min(line.cells.size(), headings.size()));
    if (std::any_of(headings.begin() + shared, headings.end(), has_text) ||
        std::any_of(line.cells.begin() + shared, line.cells.end(), has_text))
        refuse("it has {} cells for {} headings", line.cells.size(), headings.size());
    value row = value::record();
    for (std::ptrdiff_t i = 0; i < shared; ++i) {
        if (line.cells[i].empty() || headings[i].empty()) continue;
        if (row.find(headings[i]) != nullptr) refuse("there are two columns named {}", headings[i]);
        row.set(headings[i], plain_number(line.cells[i]));
    }
    return row;
}

} // namespace

std::string workload_text(const std::string& path) {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    if (file_exists(path) && !is_plain_file(path))
        refuse("{} must be a plain file, because each worker reads it too", path);
    const std::string bytes = read_file(path, max_bytes);
    try {
        std::string text = results::to_utf8(bytes);
        if (text.find('\0') != std::string::npos) refuse("it is not text: save it as CSV");
        return text;
    } catch (const error& cause) {
        refuse("{}: {}", path, cause.what());
    }
}

void read_workload(const std::string& path, const std::vector<std::string>& columns,
                   const std::function<void(const value& row)>& take) {
    constexpr std::size_t max_columns = 1000;
    const std::string text = workload_text(path);
    std::string place;
    try {
        std::vector<std::string> headings;
        std::size_t taken = 0;
        for (const csv_row& line : find_table(text, columns)) {
            place = fmt::format("line {}: ", line.line);
            if (line.cells.size() > max_columns) refuse("it has more than {} cells", max_columns);
            if (!headings.empty() && is_remark(line)) continue;
            // Files that were joined have their headings again.
            if (std::vector<std::string> cells = as_headings(line, columns);
                headings.empty() || cells == headings) {
                headings = std::move(cells);
                warn_of_unknown(headings, columns, path);
                continue;
            }
            const value row = record_of(line, headings);
            if (row.find(columns.front()) == nullptr) refuse("its {} is empty", columns.front());
            take(row);
            ++taken;
        }
        place.clear();
        if (taken == 0)
            refuse("it needs a line of headings with \"{}\", and then a problem on each line", columns.front());
    } catch (const error& cause) {
        fail(cause.kind(), "{}: {}{}", path, place, cause.what());
    }
}

std::uint64_t count_in(const value& row, std::string_view column, std::uint64_t least, std::uint64_t fallback) {
    const value* cell = row.find(column);
    if (cell == nullptr) return fallback;
    try {
        return autotune::flag_parser::parse_count(results::ungrouped(cell->text()).value_or(cell->text()), least,
                                                  std::numeric_limits<std::uint32_t>::max());
    } catch (const error& cause) {
        refuse("{}: {}", column, cause.what());
    }
}

} // namespace hiptune::benchmarks

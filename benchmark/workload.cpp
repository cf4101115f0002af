#include "benchmark/workload.hpp"

#include "autotune/program/flag_parser.hpp"
#include "results/csv.hpp"
#include "system/files.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>

namespace hiptune::benchmarks {
namespace {

/// Notes and figures are welcome in a workload, but a misspelt heading must not pass in silence.
void warn_of_unknown(const std::vector<std::string>& headings, const std::vector<std::string>& known,
                     const std::string& path) {
    for (const std::string& heading : headings)
        if (!heading.empty() && heading != "class" && !heading.ends_with("_ms") &&
            std::ranges::count(known, heading) == 0)
            warn(fmt::format("{}: the column '{}' is passed over; those with a meaning are {}", path, heading,
                             join(known, ", ")));
}

} // namespace

void read_workload(const std::string& path, const std::vector<std::string>& columns,
                   const std::function<void(const value& row)>& take) {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    if (file_exists(path) && !is_plain_file(path))
        refuse("{} must be a plain file, because each worker reads it too", path);
    const std::string text = read_file(path, max_bytes);
    const std::string& needed_column = columns.front();
    std::string place;
    try {
        if (text.find('\0') != std::string::npos) refuse("it is not UTF-8 text");
        std::vector<std::string> headings;
        std::size_t taken = 0;
        for (const results::csv_row& line : results::parse_csv(text)) {
            if (std::ranges::count(headings, needed_column) == 0) {
                headings.clear();
                for (const std::string& cell : line.cells)
                    headings.push_back(join(split(lower_case(cell), ' '), "_"));
                if (std::ranges::count(headings, needed_column) > 0) warn_of_unknown(headings, columns, path);
                continue;
            }
            place = fmt::format("line {}: ", line.line);
            if (line.cells.size() < headings.size() && !headings.back().empty())
                refuse("it has {} cells for {} headings", line.cells.size(), headings.size());
            value row = value::record();
            for (std::size_t i = 0; i < line.cells.size(); ++i) {
                if (line.cells[i].empty()) continue;
                if (i >= headings.size())
                    refuse("it has {} cells for {} headings", line.cells.size(), headings.size());
                if (row.find(headings[i]) != nullptr) refuse("there are two columns named {}", headings[i]);
                row.set(headings[i], line.cells[i]);
            }
            take(row);
            ++taken;
        }
        if (taken == 0)
            refuse("it needs a line of headings with \"{}\", and then a problem on each line", needed_column);
    } catch (const error& cause) {
        fail(cause.kind(), "{}: {}{}", path, place, cause.what());
    }
}

std::uint64_t count_in(const value& row, std::string_view column, std::uint64_t least, std::uint64_t fallback) {
    const value* cell = row.find(column);
    try {
        return cell != nullptr ? autotune::flag_parser::parse_count(cell->text(), least,
                                                                    std::numeric_limits<std::uint32_t>::max())
                               : fallback;
    } catch (const error& cause) {
        refuse("{}: {}", column, cause.what());
    }
}

} // namespace hiptune::benchmarks

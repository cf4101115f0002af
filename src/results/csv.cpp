#include "results/csv.hpp"

#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>

namespace hiptune::results {
namespace {

char commonest_separator(std::string_view text) {
    return std::ranges::max({',', ';', '\t'}, {}, [&](char mark) { return std::ranges::count(text, mark); });
}

} // namespace

std::vector<csv_row> parse_csv(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const char separator = commonest_separator(text);
    std::vector<csv_row> rows;
    std::size_t line = 1;
    csv_row row{line, {""}};
    const auto end_row = [&] {
        for (std::string& cell : row.cells) cell = std::string(trim(cell));
        if (!std::ranges::all_of(row.cells, &std::string::empty)) rows.push_back(row);
        row = {line, {""}};
    };
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const char next = i + 1 < text.size() ? text[i + 1] : '\0';
        const bool ends_line = c == '\n' || (c == '\r' && next != '\n');
        if (ends_line) ++line;
        if (c == '"' && quoted && next == '"') {
            row.cells.back() += text[++i];
        } else if (c == '"' && (quoted || trim(row.cells.back()).empty())) {
            quoted = !quoted;
        } else if (!quoted && c == separator) {
            row.cells.emplace_back();
        } else if (!quoted && ends_line) {
            end_row();
        } else {
            row.cells.back() += c;
        }
    }
    if (quoted) refuse("line {}: a quote is never closed", row.line);
    end_row();
    return rows;
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::vector<std::string> written;
    for (std::string cell : cells) {
        if (cell.find_first_of("=+-@\t\r") == 0 && !to_number(cell)) cell.insert(0, 1, '\'');
        if (cell.find_first_of(",;\t\"\r\n") != std::string::npos)
            cell = '"' + join(split(cell, '"'), "\"\"") + '"';
        written.push_back(std::move(cell));
    }
    return join(written, ",") + '\n';
}

} // namespace hiptune::results

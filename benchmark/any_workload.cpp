#include "benchmark/any_workload.hpp"

#include "benchmark/fft/fft_flags.hpp"
#include "benchmark/histogram/histogram_flags.hpp"
#include "benchmark/workload.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>

namespace hiptune::benchmarks {
namespace {

/// Whether a cell holds just this word, whatever the file's separator is.
bool has_cell(std::string text, std::string_view word) {
    std::ranges::replace_if(
        text, [](char c) { return std::string_view(";|\t\r\n\"").find(c) != std::string_view::npos; }, ',');
    return std::ranges::any_of(split(text, ','),
                               [&](const std::string& cell) { return lower_case(trim(cell)) == word; });
}

void add_rows(const std::string& path, std::vector<workload_row>& rows) {
    const std::string text = workload_text(path);
    const bool is_fft = has_cell(text, fft_columns().front());
    if (!is_fft && !has_cell(text, histogram_columns().front()))
        refuse("{} needs a line of CSV headings, with \"shape\" for FFTs or \"bins\" for histograms", path);
    read_workload(path, is_fft ? fft_columns() : histogram_columns(), [&](const value& cells) {
        // Here an error can still name its line.
        if (is_fft)
            fft_problem_of(cells);
        else
            histogram_case_of(cells);
        if (std::ranges::count(rows, cells, &workload_row::cells) == 0) rows.push_back({cells, is_fft});
    });
}

} // namespace

void add_any_workload_flag(const autotune::flag_parser& flags, std::vector<workload_row>& rows) {
    flags.list("--workload", "FILE.csv", "The problems: FFTs if it has a column named shape, and else histograms",
               [&rows](const std::string& path) { add_rows(path, rows); });
}

} // namespace hiptune::benchmarks

#pragma once

// The readers that parse_results() calls, one for each format. Each converts its file's context to Google
// Benchmark's keys.

#include "results/result_file.hpp"

#include <functional>

namespace hiptune::results {

/// The key of series::extra under which T4 and Kernel Tuner's single runs are kept, in milliseconds.
inline constexpr std::string_view runs_key = "runtimes_ms";

inline constexpr std::string_view journal_format = "hiptune-journal";
inline constexpr int journal_format_version = 1;

result_file parse_google_benchmark(const value& document);
result_file parse_primbench(const value& document);
result_file parse_t4(const value& document);
result_file parse_kernel_tuner_cache(const value& document);

struct journal_lines {
    std::vector<value> headings;
    std::size_t damaged = 0;
};

/// Calls `take` for each result in a journal. A line that is not JSON, or for which `take` throws, counts as
/// damaged.
journal_lines read_journal_lines(std::string_view text, const std::function<void(const value&)>& take);

bool is_journal(std::string_view text);
result_file parse_journal(std::string_view text);

/// Calls `read` for each row, and adds the row's number and name to any error.
void for_each_row(const std::vector<value>& rows, const std::function<void(const value&)>& read);

} // namespace hiptune::results

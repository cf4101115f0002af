#pragma once

#include "results/benchmark_name.hpp"

#include <hiptune/error.hpp>
#include <hiptune/value.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hiptune::results {

inline constexpr int result_format_version = 1;

/// The context key of a run that did not finish. Its text says what happened.
inline constexpr std::string_view incomplete_key = "hiptune_incomplete";

// The words that a row's label may hold.
inline constexpr std::string_view default_label = "default_config";
inline constexpr std::string_view incumbent_label = "incumbent";
inline constexpr std::string_view throttled_label = "throttled";

/// One quantity of a benchmark, such as a counter, over its repetitions.
struct measurement {
    std::vector<double> values;       ///< One for each repetition; the median alone in a file of aggregates.
    std::optional<double> noise = {}; ///< The relative standard error, where the file states it.

    /// Returns the median, or nothing if there are no values or one of them is not finite.
    [[nodiscard]] std::optional<double> centre() const;

    /// The relative standard error of centre(): the larger of `noise` and what the repetitions show.
    [[nodiscard]] std::optional<double> uncertainty() const;
};

/// All the repetitions of one benchmark.
struct series {
    std::string name;
    std::vector<double> seconds; ///< The real time of each repetition; the median alone in a file of aggregates.
    bool failed = false;         ///< A repetition ended in an error, or was skipped.
    bool skipped = false;        ///< It was skipped on purpose, and no repetition ended in an error.
    std::string message = {};    ///< Why it failed or was skipped.
    std::string label = {};
    std::optional<double> noise = {}; ///< The relative standard error of the real time, where the file states it.
    std::size_t repetitions = 0;      ///< How many were run; 0 if the file does not say.
    double ceiling_fraction = 0;      ///< 0 if the file does not say.
    double bytes = 0;                 ///< Of one iteration; 0 if the file does not say.
    measurement cpu_seconds = {};
    std::map<std::string, measurement> counters = {};
    value extra = value::record(); ///< The last row's fields that are neither Google Benchmark's nor numbers.
    value parameters = {};         ///< The problem and "cfg", in a format that states them apart from the name.

    /// In a sweep whose objective is a counter, this holds each repetition's objective::cost_of(), or 0 if it has
    /// none.
    std::vector<double> costs = {};

    [[nodiscard]] bool has_label(std::string_view word) const;

    /// The problem and the config, or nothing if the benchmark does not state them.
    [[nodiscard]] std::optional<benchmark_name> parsed_name() const;

    /// Returns the median real time, or nothing if the benchmark failed or any repetition's time is not a number
    /// above zero.
    [[nodiscard]] std::optional<double> time() const;

    /// The relative standard error of time(), as measurement::uncertainty() gives it.
    [[nodiscard]] std::optional<double> uncertainty() const;
};

/// Whether a duration is above zero and finite, with enough margin that sums and ratios stay finite.
inline bool is_time(double seconds) { return seconds > 1e-100 && seconds < 1e100; }

struct result_file {
    std::string device; ///< hdp_name.
    std::string arch;   ///< hdp_gcn_arch_name up to its first colon; empty if there is none.
    std::vector<series> benchmarks;
    value context = {};
    std::string name = {};                  ///< The file, as messages name it.
    std::string incomplete = {};            ///< Why the run has only part of its results; empty if it has all.
    std::vector<std::string> warnings = {}; ///< What was lost in reading. Each starts with the file's name.

    [[nodiscard]] bool is_from_hiptune() const;

    /// Returns a context value as text, or "" if the key is missing or its value is null.
    [[nodiscard]] std::string context_text(std::string_view key) const;
};

/// Thrown for valid JSON of some other kind, as opposed to a result file that is damaged.
struct not_results : error {
    explicit not_results(const std::string& message) : error(error_kind::usage, message) {}
};

/// Parses Google Benchmark JSON of any version since 2018, primbench JSON, T4, Kernel Tuner's cache or a sweep's
/// journal. The text may be UTF-8 or UTF-16, and may have the faults that repair_json() corrects. `name` is for
/// messages.
result_file parse_results(std::string_view text, std::string_view name);

/// Like parse_results(), but reads a file, which may be gzipped. It prints nothing.
result_file load_results(const std::string& path, std::string_view name);

/// Returns a result file as strict JSON, with one row on each line.
std::string format_results(const value& context, const std::vector<value>& rows);

/// Loads a file and prints its warnings. A run that ended before its first result is refused.
result_file read_results(const std::string& path);

} // namespace hiptune::results

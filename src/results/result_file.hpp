#pragma once

#include <hiptune/value.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hiptune::results {

inline constexpr int result_format_version = 1;

// The words that a row's label may hold.
inline constexpr std::string_view default_label = "default_config";
inline constexpr std::string_view incumbent_label = "incumbent";
inline constexpr std::string_view throttled_label = "throttled";

/// All the repetitions of one benchmark.
struct series {
    std::string name;
    std::vector<double> seconds; ///< One for each repetition; the median alone in a file of aggregates.
    bool failed = false;         ///< A repetition ended in an error, or was skipped.
    bool skipped = false;        ///< On purpose, and none ended in an error.
    std::string message = {};    ///< Why it failed or was skipped.
    std::string label = {};
    std::optional<double> noise = {}; ///< The relative standard error, from a counter or from the aggregates.
    double ceiling_fraction = 0;      ///< 0 if the file does not say.
    double bytes = 0;                 ///< Of one iteration; 0 if the file does not say.
    value extra = value::record(); ///< The last row's counters, and all else that Google Benchmark does not define.

    [[nodiscard]] bool has_label(std::string_view word) const;

    /// The median. Nothing if it failed, or if any repetition's time is not a number above zero.
    [[nodiscard]] std::optional<double> time() const;

    /// The relative standard error of time(): the larger of `noise` and what the repetitions show. Nothing if there
    /// is neither.
    [[nodiscard]] std::optional<double> uncertainty() const;
};

struct result_file {
    std::string device; ///< hdp_name.
    std::string arch;   ///< hdp_gcn_arch_name up to its first colon; empty if there is none.
    std::vector<series> benchmarks;
    value context = {};
    std::vector<std::string> warnings = {}; ///< What was lost in reading, each with the file's name, for warn().

    [[nodiscard]] bool is_from_hiptune() const;

    /// Empty where the file does not say, by null or by leaving the key out.
    [[nodiscard]] std::string context_text(std::string_view key) const;
};

/// Google Benchmark JSON of any version since 2018, in UTF-8 or UTF-16, with the faults that repair_json() mends.
/// `name` is for messages.
result_file parse_results(std::string_view text, std::string_view name);

/// The same from a file, and its warnings are printed.
result_file read_results(const std::string& path);

} // namespace hiptune::results

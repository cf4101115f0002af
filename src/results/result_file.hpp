#pragma once

#include <hiptune/value.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace hiptune::results {

inline constexpr int result_format_version = 1;

// The words that a row's label may hold.
inline constexpr std::string_view default_label = "default_config";
inline constexpr std::string_view incumbent_label = "incumbent";

/// All the repetitions of one benchmark.
struct series {
    std::string name;
    std::vector<double> seconds; ///< One for each repetition; the median alone in a file of aggregates.
    bool failed = false;
    std::vector<std::string> labels;
    double noise = 0;            ///< Relative; 0 if the file does not say.
    double ceiling_fraction = 0; ///< 0 if the file does not say.
    double bytes = 0;            ///< Of one iteration; 0 if the file does not say.
};

struct result_file {
    std::string device; ///< hdp_name.
    std::string arch;   ///< hdp_gcn_arch_name up to its first colon; empty if there is none.
    std::vector<series> benchmarks;
    value context = {};
};

/// Google Benchmark JSON. `name` is for error messages.
result_file parse_results(std::string_view text, std::string_view name);

} // namespace hiptune::results

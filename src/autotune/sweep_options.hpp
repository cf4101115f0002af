#pragma once

#include "results/benchmark_name.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hiptune::autotune {

enum class search_kind { exhaustive, random, guided };

/// Which configs take part.
struct selection_options {
    std::string filter;             ///< Google Benchmark's regular expression over names.
    std::vector<std::string> where; ///< Each is path=value.
    std::size_t max_configs = 0;    ///< For each problem; 0 for all.
    std::size_t shard = 0;
    std::size_t shards = 1;
    results::name_format names = results::name_format::json;
};

/// How one config is timed.
struct timing_options {
    std::size_t trials = 0; ///< If not 0, exactly this many iterations.
    std::size_t repetitions = 1;
    bool interleave_repetitions = false;
    double min_seconds = 0;
    double min_warmup_seconds = 0;
    std::size_t warmup_iterations = 1;
    std::size_t batch_iterations = 1;
    bool hot = false;
    std::string perf_counters;
};

struct sweep_options {
    std::string backend = "auto";
    std::vector<int> devices{0}; ///< Empty for all.
    std::uint64_t size = 0;      ///< 0 for default_gpu_bytes on a GPU and a small size on cpu.
    bool size_is_bytes = true;
    std::uint64_t default_gpu_bytes = std::uint64_t{512} << 20;
    std::optional<std::uint64_t> seed = 0; ///< Nothing for a random one.

    selection_options selection;
    timing_options timing;

    search_kind search = search_kind::exhaustive;
    std::size_t budget_configs = 0; ///< Budgets are for each problem; 0 is none.
    double budget_seconds = 0;
    bool all_are_finalists = false; ///< Every config is timed again, interleaved, and not only the best.

    unsigned compile_jobs = 0; ///< 0 leaves one core to the measuring.
    double timeout_seconds = 60;
    double compile_timeout_seconds = 120;

    std::string journal; ///< Empty for one in the cache folder, named after the command.
    bool resume = false;
    std::string input_digest; ///< Of the user's own data, so that times on other data are not resumed.
};

} // namespace hiptune::autotune

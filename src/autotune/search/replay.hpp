#pragma once

#include "autotune/search/search_space.hpp"
#include "autotune/sweep_options.hpp"
#include "results/result_file.hpp"

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::autotune {

/// How many configs each search tried before one was within 2% of the recorded best.
struct replayed_problem {
    value key;
    std::size_t configs;
    double exhaustive;
    double random; ///< The mean over many seeds.
    double guided;
};

/// Simulates the searches on recorded times, without a device. They choose among the recorded configs, and are not
/// told which config is the tuned one. As in a real sweep, `compile_jobs` configs are in flight at once.
std::vector<replayed_problem> replay(const results::result_file& recorded, const sweep_options& options,
                                     const problem_source& source);

/// A space whose configs all have a recorded cost, which is infinite for one that failed.
struct recorded_space {
    search_space space;
    std::vector<double> costs;
};

/// Plays a search against the recorded costs. For each budget, returns the lowest cost of all divided by the lowest
/// that the search found with that many configs, as the mean over the seeds 0 to `runs` - 1. A failed config uses
/// up budget too.
std::vector<double> fractions_of_best(const recorded_space& recorded, search_kind kind,
                                      const std::vector<std::size_t>& budgets, std::size_t runs);

/// Returns the device and the flags that a sweep of hiptune's was recorded with.
problem_context recorded_context(const value& context);

} // namespace hiptune::autotune

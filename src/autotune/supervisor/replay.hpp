#pragma once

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

/// Plays the searches against recorded times, with no device. They choose among the recorded configs, and none is
/// told of a tuned one. As in a real sweep, `compile_jobs` configs are under way at once.
std::vector<replayed_problem> replay(const results::result_file& recorded, const sweep_options& options,
                                     const problem_source& source);

} // namespace hiptune::autotune

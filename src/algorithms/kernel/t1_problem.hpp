#pragma once

#include "algorithms/kernel/t1_file.hpp"
#include "autotune/config_result.hpp"
#include "autotune/sweep_options.hpp"
#include "results/picker.hpp"

namespace hiptune::algorithms {

struct metric {
    std::string name;
    formula compute; ///< Of the file's names, then time, energy, power and the metrics before it.
};

/// A whole T1 file. Its errors start with a JSON path.
struct t1_problem : std::enable_shared_from_this<t1_problem> {
    t1_problem(value request, std::uint64_t seed);

    /// The description keeps this object alive. A worker needs no space.
    [[nodiscard]] autotune::kernel_description
    describe(const value& default_config, std::shared_ptr<const autotune::parameter_space> space) const;

    /// Sets whatever the flags have left open: the search, the budget, the objective, and whether energy is
    /// measured. `objective` is the text of that flag.
    void complete(autotune::sweep_options& sweep, std::size_t configs, const std::string& objective);

    t1_file file;
    t1_kernel kernel;
    std::optional<t1_kernel> reference;
    std::function<std::vector<autotune::kernel_argument>(const value& config)> arguments;
    std::vector<metric> metrics;

private:
    void choose_objective(autotune::sweep_options& sweep, const std::string& flag);
};

/// Prints the best configs, the failures, how the outputs were checked, and the winner as compiler flags.
void print_summary(const t1_problem& problem, const autotune::sweep_options& sweep,
                   const autotune::problem_results& results, const std::vector<results::winner>& winners);

} // namespace hiptune::algorithms

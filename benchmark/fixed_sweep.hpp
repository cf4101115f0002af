#pragma once

#include "autotune/program/flag_parser.hpp"
#include "autotune/supervisor/sweep.hpp"

namespace hiptune::benchmarks {

/// A sweep of one problem whose configs are all wanted, so it has no flags to select, search or resume.
class fixed_sweep {
public:
    fixed_sweep();

    /// The device, --hot and --benchmark_out. The parser writes into this object, which must stay where it is.
    void add_flags(const autotune::flag_parser& flags);

    /// Also writes --benchmark_out, unless it is interrupted. Throws if a worker finds a mistake of the user's.
    autotune::sweep_results run(const autotune::problem_source& source,
                                const autotune::sweep_observer& observer = {});

    autotune::sweep_options options;

private:
    std::string out_;
};

} // namespace hiptune::benchmarks

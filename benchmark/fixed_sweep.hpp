#pragma once

#include "autotune/supervisor/sweep.hpp"
#include "command_line/flag_parser.hpp"

namespace hiptune::benchmarks {

/// A sweep that times every config of one problem, and so has no flags to filter, search or resume.
class fixed_sweep {
public:
    fixed_sweep();

    /// Adds the device flags, --hot and --benchmark_out. The parser writes into this object, so it must not be
    /// moved.
    void add_flags(const flag_parser& flags);

    /// Runs the sweep, and writes --benchmark_out unless it is interrupted. Throws if a worker reports a usage
    /// error.
    autotune::sweep_results run(const autotune::problem_source& source, autotune::sweep_observer observer = {});

    autotune::sweep_options options;

private:
    std::string out_;
};

} // namespace hiptune::benchmarks

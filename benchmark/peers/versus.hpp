#pragma once

// Times hiptune beside its peers: one run, one timer, the same inputs, taking turns.

#include "autotune/program/flag_parser.hpp"

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::benchmarks {

struct contender {
    std::string name; ///< Its column is <name>_ms. "ours" and "peer" come first.
    std::function<autotune::trial(const autotune::trial_context&)> prepare;
    std::vector<kernel_source> kernels = {};
};

struct match {
    autotune::work_size work;
    std::vector<contender> contenders;
};

/// The program: it reads a workload, has `make_match` set up each row, writes the CSV and prints each class's
/// geometric means. `columns` are as for read_workload.
int run_versus(const autotune::flag_parser& flags, int argc, const char* const* argv,
               const std::vector<std::string>& columns,
               const std::function<match(const value& row, const autotune::problem_context&)>& make_match);

} // namespace hiptune::benchmarks

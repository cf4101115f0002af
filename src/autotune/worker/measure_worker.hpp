#pragma once

#include "autotune/sweep_options.hpp"

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::autotune {

/// Opens a device, then checks and times the configs that the supervisor sends. It decides nothing.
///
///   {"open": index, "seed": s}                   the device's description, and how many devices there are
///   {"problem": i, "cfg": c, "samples": n}       a checked run, then n times
[[noreturn]] void serve_measurements(const sweep_options& options, const problem_source& source);

/// The same in the supervisor and in every worker.
problem_context make_context(const sweep_options& options, const device_info& target, std::uint64_t seed);

} // namespace hiptune::autotune

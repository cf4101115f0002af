#pragma once

#include "autotune/sweep_options.hpp"

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::autotune {

/// A problem that a worker can rebuild from JSON alone, without the command line that it came from.
class serializable_problem : public tuning_problem {
public:
    /// A record with the algorithm's name as "algo". Unlike the key, it has the exact sizes, layout and inputs.
    [[nodiscard]] virtual value to_json() const = 0;
};

/// Builds the problem that a request names, from the request's "problem", the worker's device and the sweep's seed.
using problem_builder =
    std::function<std::shared_ptr<const tuning_problem>(const value&, const device_info&, std::uint64_t)>;

/// Serves as a measuring worker until the supervisor exits. The supervisor decides what is measured, with two
/// requests:
///
///   {"open": index, "backend": b, "seed": s, ...}  opens a device, with the timing options, and describes it
///   {"problem": p, "cfg": c, "samples": n}         runs a config once to check it, and then times it n times
///
/// With "power": true, the reply's counters include the device's power. A request without "cfg" only makes the
/// fixture of a kernel_problem. A request without "problem" is for the same problem as the request before it.
[[noreturn]] void serve_measurements(const problem_builder& build);

/// Applies the default of --size. The supervisor and every worker get the same result.
problem_context make_context(const sweep_options& options, const device_info& target, std::uint64_t seed);

} // namespace hiptune::autotune

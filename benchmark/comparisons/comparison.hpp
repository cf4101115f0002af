#pragma once

// A comparison is one row of a workload. hiptune's public calls and the baseline libraries are timed on it,
// interleaved and on the same inputs.

#include "autotune/config_result.hpp"

#include <hiptune/tuned.hpp>

#include <cmath>

namespace hiptune::benchmarks {

struct fft_library;

struct implementation {
    std::string name; ///< A baseline library's name. hiptune's first call is named "ours".
    std::function<autotune::trial(const autotune::trial_context&)> prepare;
    std::vector<kernel_source> kernels = {};
    value key = {}; ///< Identifies one of hiptune's calls across nightly runs. It is null for a baseline library.
    std::optional<tuned_config> config = {};
    std::string column = "peer_ms"; ///< The table's column for a baseline library's time.
};

struct comparison {
    autotune::work_size work;
    std::vector<implementation> implementations;
};

struct timed_implementation {
    const implementation& who;
    const autotune::config_result& result;

    [[nodiscard]] bool is_baseline() const { return who.key.is_null(); }
};

/// The sweep's results for one row. It refers to the comparison and to the results, which must outlive it.
struct timed_comparison {
    value row;
    autotune::work_size work;
    bool is_injected;
    std::vector<timed_implementation> implementations;
};

/// Returns `count`, increased by the fraction `share` and rounded up.
inline std::size_t enlarged(std::size_t count, double share) {
    return count + static_cast<std::size_t>(std::ceil(static_cast<double>(count) * share));
}

/// `injected` is a fraction of extra work that is done under the row's usual keys, to simulate a regression.
comparison fft_comparison(const value& row, const autotune::problem_context& setting, double injected,
                          const std::vector<fft_library>& baselines);
comparison histogram_comparison(const value& row, const autotune::problem_context& setting, double injected);

} // namespace hiptune::benchmarks

#pragma once

#include <hiptune/value.hpp>

#include <functional>
#include <string>
#include <vector>

namespace hiptune::autotune {

struct timed_round {
    std::vector<double> seconds;
    double cpu_seconds = 0; ///< The host's, for one sample.
    value counters = value::record();
};

/// Once in a process, before any round. `perf_counters` is as for --benchmark_perf_counters.
void start_google_benchmark(const std::string& perf_counters);

/// Has Google Benchmark take a fixed number of manual-time samples. What `sample` throws comes through.
timed_round run_round(std::size_t samples, const std::function<double()>& sample);

} // namespace hiptune::autotune

#pragma once

// The histograms that nvcc builds. Each has only the types that the workloads use, because each takes seconds.

#include <cstddef>
#include <string>

namespace hiptune::benchmarks {

struct compiled_call {
    std::string type; ///< As in benchmark names.
    unsigned channels = 1;
    unsigned active_channels = 1;
    unsigned levels = 2;
    long long lower = 0;
    long long upper = 1;
    const void* level_values = nullptr; ///< For a range histogram: on the device, of the samples' type.
    const void* samples = nullptr;
    std::size_t pixels = 0;
    unsigned* counters[4] = {};
    void* stream = nullptr;

    [[nodiscard]] bool is(const char* name, unsigned all, unsigned active) const {
        return type == name && channels == all && active_channels == active;
    }
};

/// What a function below gives for a call that it was not built for. Anything else is a cudaError_t.
inline constexpr int not_compiled = -1;

/// With no storage, these only say how much they need.
using compiled_histogram = int(void* storage, std::size_t& storage_bytes, const compiled_call& call);
compiled_histogram cub_histogram;
compiled_histogram header_only_histogram;

} // namespace hiptune::benchmarks

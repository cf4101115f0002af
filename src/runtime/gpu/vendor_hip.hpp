#pragma once

// Where HIP differs from CUDA by more than a name.

#include "embedded/prelude_hip.hpp"

#include <hiptune/kernel.hpp>

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <hip/hiprtc.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace hiptune::runtime::hip {

inline constexpr const char* backend_name = "hip";
inline constexpr std::string_view prelude = embedded::prelude_hip;

inline std::string target_of(const hipDeviceProp_t& properties) { return properties.gcnArchName; }

inline std::size_t shared_bytes_per_block(const hipDeviceProp_t& properties) {
    return properties.sharedMemPerBlock;
}

inline std::size_t shared_bytes_per_multiprocessor(const hipDeviceProp_t& properties) {
    return std::max(properties.maxSharedMemoryPerMultiProcessor, properties.sharedMemPerBlock);
}

/// HIP 5 has no property for a compute unit's registers; it has at least those of one block.
inline int registers_per_multiprocessor(const hipDeviceProp_t& properties) { return properties.regsPerBlock; }

/// Every kernel may use all of the shared memory without asking.
inline hipError_t allow_shared_memory(hipFunction_t /*function*/, std::size_t /*bytes*/) { return hipSuccess; }

/// HIP has no launch that overlaps the one before.
inline std::optional<hipError_t> launch_overlapping(hipFunction_t /*function*/, const device_info& /*info*/,
                                                    const launch_shape& /*shape*/, hipStream_t /*stream*/,
                                                    void** /*arguments*/) {
    return std::nullopt;
}

/// The HIP runtime does not tell of throttling.
struct clock_monitor {
    static bool is_throttled(int /*index*/) { return false; }
};

inline std::vector<std::string> compile_options(const std::string& target) {
    return {"--gpu-architecture=" + target, "-std=c++17", "-O3"};
}

/// hipRTC reports one version across ROCm releases, so the release is part of the name.
inline std::string compiler_name() { return "HIP " + std::to_string(HIP_VERSION) + " hipRTC"; }

} // namespace hiptune::runtime::hip

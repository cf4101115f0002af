#pragma once

#include "runtime/backend.hpp"
#include "runtime/cpu/grid_scheduler.hpp"

#include <string_view>

namespace hiptune::runtime::cpu {

/// The GPU that the cpu backend emulates.
struct profile {
    unsigned warp_size = 32;
    std::size_t shared_bytes = 232448;
    int devices = 1;
    bool throttled = false;
    bool metered = false; ///< It reports the energy of a device that always draws 100 W.
    thread_order order = thread_order::alternating;

    /// Parses a list of words separated by commas. They are warp32 (227 KiB of shared memory) or warp64 (64 KiB);
    /// devices=N; ascending, descending or alternating; throttled; and metered.
    static profile parse(std::string_view text);

    /// Returns the profile in HIPTUNE_CPU_PROFILE.
    static profile current();

    /// Returns the device's properties, other than the compiler's version.
    [[nodiscard]] device_info describe(int index) const;
};

/// The host's C++ compiler, which builds kernels for the emulated GPU.
const compiler& host_compiler();

} // namespace hiptune::runtime::cpu

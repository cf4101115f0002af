#pragma once

#include "runtime/cpu/grid_scheduler.hpp"

#include <hiptune/device.hpp>

#include <string_view>

namespace hiptune::runtime::cpu {

/// The GPU that the cpu backend pretends to be.
struct profile {
    unsigned warp_size = 32;
    std::size_t shared_bytes = 232448;
    int devices = 1;
    bool throttled = false;
    thread_order order = thread_order::alternating;

    /// Words with commas between: warp32 (227 KiB of shared memory) or warp64 (64 KiB); devices=N; ascending,
    /// descending or alternating; throttled.
    static profile parse(std::string_view text);

    /// The one in HIPTUNE_CPU_PROFILE.
    static profile current();

    /// All but the compiler's version.
    [[nodiscard]] device_info describe(int index) const;
};

} // namespace hiptune::runtime::cpu

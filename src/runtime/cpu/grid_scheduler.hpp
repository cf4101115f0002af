#pragma once

#include "runtime/cpu/fault_trap.hpp"
#include "runtime/cpu/thread_context.hpp"

#include <hiptune/kernel.hpp>

#include <optional>
#include <string>

namespace hiptune::runtime::cpu {

enum class thread_order {
    ascending,
    descending,
    alternating, ///< Changes from each block to the next, so that one launch shows a missing barrier either way.
};

struct grid_job {
    entry_point* entry;
    void** arguments;
    launch_shape shape;
    unsigned warp_size;
    unsigned resident_blocks; ///< They take turns, so that a block that waits for another really waits.
    thread_order order;
};

struct grid_failure {
    std::string what; ///< To follow the kernel's name; empty if only the address is known.
    const void* address = nullptr;
};

/// Runs every thread as a fiber, each until it waits or ends. One call at a time in a process.
std::optional<grid_failure> run_grid(const grid_job& job);

} // namespace hiptune::runtime::cpu

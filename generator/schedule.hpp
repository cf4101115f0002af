#pragma once

// Which block does what. Where tasks meet in L2, tickets come in slots: a slot has a few tiles of every task, each
// task `lag` slots behind the one before, and a unit takes `slices` slots. The lag is at least a unit, so a tile
// waits only for lower tickets. Those have started, whatever order a GPU dispatches its blocks in.

#include "generator/launch.hpp"

namespace hiptune::generator {

/// What the kernel's source holds of it.
struct slot_layout {
    std::uint64_t slices = 1;
    std::vector<std::uint64_t> tiles; ///< Of each task in a unit.
    std::vector<std::uint64_t> seats; ///< Of each task in a slot.
    std::uint64_t width = 0;          ///< Their sum.
};

slot_layout lay_out_slots(const launch_spec& launch);

/// The ticket has a cache line to itself. After it, each task has a counter of finished tiles for every unit.
inline constexpr unsigned first_unit_counter = 32;

/// What depends on the batch, and so is passed at the launch.
struct schedule {
    std::uint64_t blocks = 0;
    std::uint32_t lag = 0;
    std::uint32_t ring = 0;     ///< Units in a ring.
    std::uint64_t counters = 0; ///< They must be zero when the launch starts.
};

/// Over the whole batch, for a step whose tiles run on from one unit into the next.
std::uint64_t tile_count(const kernel_spec& spec, const kernel_config& config, std::uint64_t batch);

/// A grid has fewer than 2^31 threads, which every vendor takes. More blocks than this need several.
std::uint64_t max_grid_blocks(const launch_spec& launch);

schedule schedule_of(const launch_spec& launch, std::uint64_t batch);

} // namespace hiptune::generator

#pragma once

// The generator: the steps of one launch in, source text, tables and launch shape out.

#include "generator/stockham.hpp"
#include "generator/unit_root.hpp"

#include <array>
#include <span>

namespace hiptune::generator {

struct step {
    kernel_spec spec;
    kernel_config config;
};

/// Steps that hand their values on through shared memory make a task, which a block or a cluster does whole. Where
/// there are several tasks they meet in L2: each block does a tile of one, after the tiles that it depends on.
struct launch_spec {
    std::vector<step> steps;
    unsigned cluster = 1;
    /// How far a task stays behind the one before, beyond the unit that it must.
    std::uint64_t lag_bytes = 0;
    /// For the carrier and the scratch: if not 0, the array is a ring of units of this many elements.
    std::array<std::uint64_t, 2> ring_pitch = {};
    /// Its blocks may be started while the launch before it ends, and wait for that themselves.
    bool overlaps = false;
    bool is_overlapped = false; ///< The next launch does so with this one.

    [[nodiscard]] std::vector<std::span<const step>> tasks() const;
    [[nodiscard]] bool meets_in_l2() const { return tasks().size() > 1; }
    [[nodiscard]] bool has_units() const { return cluster > 1 || meets_in_l2(); }
    [[nodiscard]] bool has_ring() const { return ring_pitch[0] != 0 || ring_pitch[1] != 0; }
    [[nodiscard]] unsigned threads() const;
    [[nodiscard]] unsigned min_blocks() const { return steps.front().config.min_blocks; }
};

/// Its parameters are (input, imaginary input, output, imaginary output, carrier, scratch, u32* counters, table,
/// u64 first block, u64 batch, scale, load callback's pointer, store callback's pointer, u32 lag, u32 ring).
struct generated_kernel {
    std::string name;
    std::string source;
    unsigned threads;
    std::size_t shared_bytes;
};

/// Throws, with the reason, if the steps cannot run as one launch within the limits.
void validate(const launch_spec& launch, const block_limits& limits);

/// The functions below take a launch that is valid but for, perhaps, its shared memory.
std::size_t shared_bytes(const launch_spec& launch);
generated_kernel generate(const launch_spec& launch);
constant_table table_of(const launch_spec& launch);
std::size_t table_bytes(const launch_spec& launch); ///< On the device.

} // namespace hiptune::generator

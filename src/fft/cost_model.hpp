#pragma once

#include "generator/stages.hpp"

#include <hiptune/device.hpp>

#include <vector>

namespace hiptune::fft {

/// One multiprocessor's share. The model's rates are an H100's; other GPUs' are in much the same proportions.
inline constexpr double memory_bytes_per_clock = 13;

/// What a kernel asks of one multiprocessor. Times are in units of the time that a plain copy of its data takes.
struct kernel_demand {
    double memory = 0;            ///< Global memory, with the sectors that are only partly used.
    double instructions = 0;      ///< Issuing, with idle lanes.
    double load_store = 0;        ///< The pipe that shared memory and the L1 cache have in common.
    unsigned registers = 0;       ///< An estimate, for one thread.
    std::size_t shared_bytes = 0; ///< Before padding.
    unsigned threads = 0;
    double bytes = 0;      ///< Read and written, for one entry of the batch.
    double tile_bytes = 0; ///< What a block reads.

    // What the model's own terms leave out, for the fitted correction.
    double code = 0;           ///< One thread's instructions.
    double guarded_stages = 0; ///< Those with a round that not every thread takes.
    double split_reads = 0;    ///< The share of sectors that one instruction uses only in part.
    double split_writes = 0;
    double scattered = 0;   ///< Column runs in a line, less one, for both sides.
    double short_rows = 0;  ///< The same for runs along rows.
    double table_loads = 0; ///< For each value.
    double exchanges = 0;   ///< Through shared memory, each between barriers.
    double table_waits = 0; ///< The times that a thread can do nothing until a table's entry has come.
};

kernel_demand estimate_demand(const generator::kernel_spec& spec, const generator::kernel_config& config,
                              const device_info& target);

/// How many blocks fit a multiprocessor if each thread has this many registers.
unsigned resident_blocks(const generator::kernel_config& config, const kernel_demand& demand, unsigned registers,
                         const device_info& target);

/// What the config's min_blocks leaves a thread.
unsigned registers_allowed(const generator::kernel_config& config, const kernel_demand& demand,
                           const device_info& target);

/// The share of a thread's registers that this has no room for.
double spilled_share(const generator::kernel_config& config, const kernel_demand& demand,
                     const device_info& target);

/// How many blocks will fit, with the config's min_blocks.
unsigned expected_blocks(const generator::kernel_config& config, const kernel_demand& demand,
                         const device_info& target);

/// The expected time, where a plain copy takes 1.
double estimate_time(const generator::kernel_config& config, const kernel_demand& demand,
                     const device_info& target);

/// Coordinates in which kernels of similar speed are close, for a search to learn in.
std::vector<double> search_features(const generator::kernel_spec& spec, const generator::kernel_config& config,
                                    const kernel_demand& demand, const device_info& target);

} // namespace hiptune::fft

#pragma once

// What a launch costs beyond the steady rate of a full GPU. For a large batch it is next to nothing; for a batch of
// one it is nearly all.

#include "fft/launch_traits.hpp"

#include <span>

namespace hiptune::fft {

/// How a launch's blocks come to run.
struct launch_start {
    std::uint64_t blocks = 0;
    bool overlaps = false; ///< With the end of the launch before.
    bool meets_in_l2 = false;
    bool in_clusters = false;
};

/// Each a guess, in bytes that a plain copy moves in that time. The same names in the same order for every launch.
trait_list delays_of(const generator::kernel_config& config, const kernel_demand& demand, const launch_start& start,
                     const device_info& target);

/// Their sum, each times the exponential of its weight.
double total_delay(const trait_list& delays, std::span<const double> weights);

} // namespace hiptune::fft

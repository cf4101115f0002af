#pragma once

// The shapes that one step can take: its factors, threads and tile.

#include "fft/cost_model.hpp"

#include <algorithm>

namespace hiptune::fft {

/// How much of the space is kept at each point. The whole is far too large to rank for every plan.
struct beam {
    std::size_t splits;
    std::size_t factor_sets;
    std::size_t orders;
    std::size_t shapes;
    bool varies; ///< Also gives what differs from the best only in a hint.
};
inline constexpr beam for_default{2, 8, 6, 48, false};
inline constexpr beam for_tuning{3, 24, 12, 240, true};

struct step_shape {
    generator::kernel_config config;
    kernel_demand demand;
    double time;
};

template <class Timed>
void keep_best(std::vector<Timed>& all, std::size_t count) {
    std::ranges::stable_sort(all, {}, &Timed::time);
    if (all.size() > count) all.erase(all.begin() + static_cast<std::ptrdiff_t>(count), all.end());
}

/// Best first, and valid but for the padding, whose size only the generator knows. A tile has `width` transforms,
/// or if that is 0, up to `most`.
std::vector<step_shape> step_shapes(const generator::kernel_spec& spec, unsigned width, std::uint64_t most,
                                    std::uint64_t batch, const beam& breadth, const device_info& target);

/// The min_blocks that leaves this many times the registers that are thought to be needed.
unsigned blocks_with(const generator::kernel_config& config, const kernel_demand& demand, double headroom,
                     const device_info& target);

/// The work for each value of the best factors of a length, in rough instructions.
double rough_cost(unsigned length, unsigned scalar_bytes);

} // namespace hiptune::fft

#pragma once

// The lowest level of the config space: the launch configurations of one step, which are its radices, its threads
// per transform and its transforms per block.

#include "base/ranges.hpp"
#include "fft/cost/launch_grid.hpp"

#include <algorithm>

namespace hiptune::fft {

/// The widths of the beam search through the config space, which is far too large to rank in full for every plan.
struct beam {
    std::size_t splits;      ///< The ways to divide an axis into a given number of steps.
    std::size_t factor_sets; ///< The sets of radices of a step.
    std::size_t orders;      ///< The orders of each set.
    std::size_t options;     ///< The launch configurations of a launch.
    bool has_variants; ///< Also gives the variants that differ only in cache hints, register limits and the like.
};
inline constexpr beam for_default{2, 8, 6, 48, false};
inline constexpr beam for_tuning{3, 24, 12, 240, true};

/// A launch configuration for one step, with its estimated time in multiples of a plain copy's.
struct step_option {
    step_config config;
    resource_usage usage;
    double time;
};

/// Something to choose from, with its estimated time.
template <class Choice>
struct timed {
    Choice choice;
    double time;
};

/// Sorts by `time` and keeps the first `count`. Elements with equal times keep their order.
template <class Timed>
void keep_best(std::vector<Timed>& all, std::size_t count) {
    // The elements are large and there are thousands, so each is moved only once.
    std::vector<std::pair<double, std::size_t>> order(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) order[i] = {all[i].time, i};
    std::ranges::sort(order);
    order.resize(std::min(count, order.size()));
    all = mapped(order, [&](const auto& each) { return std::move(all[each.second]); });
}

/// A step's launch configurations, best first. They are valid, except that their padding may not fit shared memory,
/// which only the generator can tell. A tile has `width` transforms, or up to `most` if `width` is 0.
std::vector<step_option> step_options(const step_spec& spec, unsigned width, std::uint64_t most,
                                      const launch_context& context, const beam& breadth,
                                      const modelled_device& target);

/// The min_blocks that leaves each thread `headroom` times its estimated registers.
unsigned blocks_with(const step_config& config, const resource_usage& usage, double headroom,
                     const modelled_device& target);

/// A rough count of the instructions for each value, with the best radices for the length.
double rough_cost(unsigned length, unsigned scalar_bytes);

} // namespace hiptune::fft

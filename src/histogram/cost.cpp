#include "histogram/cost.hpp"

#include "histogram/point_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiptune::histogram {

std::uint64_t blocks_without_cap(const histogram_config& config, const detail::histogram_layout& layout,
                                 const checked_problem& problem, const device_info& target) {
    const std::uint64_t resident = std::min<std::size_t>(target.max_threads_per_multiprocessor / config.block_size,
                                                         target.shared_bytes_per_multiprocessor /
                                                             std::max<std::size_t>(layout.shared_bytes, 1));
    const std::uint64_t tile_bytes =
        std::uint64_t{config.block_size} * config.items_per_thread * problem.types().pixel_bytes();
    return std::min(resident * target.multiprocessors, (problem.expected_bytes() + tile_bytes - 1) / tile_bytes);
}

double expected_time(const histogram_config& config, const checked_problem& problem, const device_info& target) {
    const detail::histogram_types types = problem.types();
    const detail::histogram_layout layout = problem.layout(config, target);
    const auto blocks = static_cast<double>(
        std::min<std::uint64_t>(blocks_without_cap(config, layout, problem, target), config.max_grid_size));
    const unsigned thread_bytes = config.items_per_thread * types.pixel_bytes();
    const auto input_bytes = static_cast<double>(problem.expected_bytes());
    const double wanted_in_flight = std::min(input_bytes, 32768.0 * target.multiprocessors);
    const double too_few_loads = 0.1 * std::pow(wanted_in_flight / (blocks * config.block_size * thread_bytes), 2);
    const double narrow_loads = 0.05 * (16.0 / std::gcd(thread_bytes, 16U) - 1);
    if (!layout.in_shared)
        return (config.cache_slots != 0 ? 8 + 10 / std::sqrt(config.cache_slots) : 30) *
               (1 + too_few_loads + narrow_loads);
    const double words = shared_words(problem, config);
    const double conflicts = (config.spread ? 0.1 : 0.15) * words * words / types.sample_bytes /
                             types.sample_bytes * (1 - std::log2(layout.job.sub_histograms) / 5);
    const double uneven = config.waves > 1 ? 0 : 0.01;
    // Packed counters take more instructions, and overflow more often the narrower they are.
    const unsigned per_word = layout.job.counter_bits != 0 ? 32 / layout.job.counter_bits : 1;
    const double packing = per_word == 1 ? 0 : 0.05 + 0.002 * per_word * per_word;
    const double searching = layout.binner == detail::binner_kind::guided ? 0.3 : 0;
    // Clearing a counter and adding it to the output take as long as reading this many bytes.
    const double counter_bytes = per_word == 1 ? 8 + 0.5 * layout.job.sub_histograms : 4.5;
    const double clearing =
        config.waves * blocks * words * layout.job.slots * per_word * counter_bytes / (input_bytes + 1e7);
    return clearing + std::pow(layout.job.partitions, 0.8) *
                          (1 + too_few_loads + narrow_loads + conflicts + uneven + packing + searching);
}

} // namespace hiptune::histogram

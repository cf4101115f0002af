#include "fft/launch_delays.hpp"

#include "generator/rounding.hpp"

#include <cmath>

namespace hiptune::fft {

trait_list delays_of(const generator::kernel_config& config, const kernel_demand& demand, const launch_start& start,
                     const device_info& target) {
    const double clock = memory_bytes_per_clock * target.multiprocessors;
    const auto clocks_if = [&](bool applies, double clocks) { return applies ? clocks * clock : 0; };
    // The busiest multiprocessor has this much more than its even share.
    const double excess =
        static_cast<double>(generator::round_up(start.blocks, target.multiprocessors) - start.blocks) * 2 *
        demand.tile_bytes;
    return {{"a launch", clocks_if(!start.overlaps, 6000)},
            {"an overlapped launch", clocks_if(start.overlaps, 3000)},
            {"counters", clocks_if(start.meets_in_l2, 4500)},
            {"clusters", clocks_if(start.in_clusters, 1000)},
            // The first block fetches each instruction from memory, and has few others to hide that behind.
            {"a thread's code", 4 * demand.code * clock},
            {"exchanges", 150 * demand.exchanges * clock},
            {"waits for a table", 400 * demand.table_waits * clock},
            {"spills", 4000 * spilled_share(config, demand, target) * clock},
            {"uneven memory", 0.2 * excess * demand.memory},
            {"uneven narrow runs", 0.05 * excess * (demand.scattered + demand.short_rows)},
            {"uneven instructions", 0.7 * excess * demand.instructions},
            {"uneven loads and stores", 0.7 * excess * demand.load_store}};
}

double total_delay(const trait_list& delays, std::span<const double> weights) {
    double total = 0;
    for (std::size_t i = 0; i < delays.size(); ++i)
        total += delays[i].amount * (i < weights.size() ? std::exp(weights[i]) : 1);
    return total;
}

} // namespace hiptune::fft

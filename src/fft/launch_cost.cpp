#include "fft/launch_cost.hpp"

#include "fft/fitted_weights.hpp"
#include "generator/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::fft {
namespace {

using generator::launch_spec;

double unit_bytes(const launch_spec& launch) {
    const generator::kernel_spec& spec = launch.steps.front().spec;
    return static_cast<double>(spec.per_unit()) * spec.output_length() * 2 * spec.computed_scalar_bytes();
}

l2_meeting meeting_of(const launch_spec& launch, const kernel_demand& demand, const device_info& target) {
    const auto lag = static_cast<double>(launch.lag_bytes);
    const auto count = static_cast<double>(launch.tasks().size() - 1);
    return {count, count * (unit_bytes(launch) + lag) / std::max(1.0, static_cast<double>(target.l2_bytes)),
            lag / settled_lag_bytes(launch, demand, target)};
}

/// What meeting in L2 adds to the one trip through memory.
double l2_cost(const l2_meeting& meeting, unsigned blocks, bool has_ring) {
    const double missed = std::clamp((meeting.held - 0.28) / 0.45, 0.0, 1.0);
    const double waiting = std::max(0.0, 1 - meeting.lag);
    // A block does nothing while it takes its ticket, waits and reports, so others must fill in.
    const double exposed = 0.25 / blocks;
    return meeting.count * (0.2 + exposed + 0.7 * missed + 0.6 * waiting) + (has_ring ? 0.15 : 0);
}

} // namespace

kernel_demand joint_demand(const launch_spec& launch, std::span<const kernel_demand> parts) {
    if (parts.size() == 1) return parts.front();
    kernel_demand all{.memory = 1, .bytes = std::min(parts.front().bytes, parts.back().bytes)};
    for (const kernel_demand& part : parts) {
        const double share = part.bytes / all.bytes;
        all.memory += (part.memory - 1) * share;
        all.instructions += part.instructions * share;
        all.load_store += part.load_store * share;
        all.code += part.code;
        all.guarded_stages += part.guarded_stages;
        all.split_reads += part.split_reads;
        all.split_writes += part.split_writes;
        all.scattered += part.scattered;
        all.short_rows += part.short_rows;
        all.table_loads += part.table_loads;
        all.exchanges += part.exchanges + (&part == parts.data() ? 0 : 1);
        all.table_waits += part.table_waits;
        all.registers = std::max(all.registers, part.registers);
        all.shared_bytes = std::max(all.shared_bytes, part.shared_bytes);
        all.threads = std::max(all.threads, part.threads);
        all.tile_bytes += part.tile_bytes / static_cast<double>(parts.size());
    }
    if (launch.cluster > 1) {
        all.load_store += 0.25;
        all.memory += 0.04 * std::log2(launch.cluster);
    }
    return all;
}

double settled_lag_bytes(const launch_spec& launch, const kernel_demand& demand, const device_info& target) {
    const auto tasks = static_cast<double>(launch.tasks().size());
    const double under_way = expected_blocks(launch.steps.front().config, demand, target) * demand.tile_bytes *
                             target.multiprocessors / tasks;
    // More blocks may be resident than expected, and to wait costs more than to fill L2 while it has room.
    const double room = static_cast<double>(target.l2_bytes) / 5.5 / (tasks - 1) - unit_bytes(launch) / 3;
    return tasks > 1 ? std::max(under_way, room) : under_way;
}

model_weights fitted() { return {fitted_weights, fitted_delay_weights}; }

double launch_estimate::steady_time(const model_weights& weights) const {
    double exponent = 0;
    for (std::size_t i = 0; i < std::min(traits.size(), weights.traits.size()); ++i)
        exponent += traits[i].amount * weights.traits[i];
    return work * std::exp(exponent);
}

double launch_estimate::time(const model_weights& weights) const {
    return steady_time(weights) + total_delay(delays, weights.delays);
}

launch_estimate estimate_launch(const launch_spec& launch, kernel_demand demand, std::uint64_t batch,
                                const device_info& target) {
    const generator::step& first = launch.steps.front();
    const l2_meeting meeting = meeting_of(launch, demand, target);
    trait_list traits = traits_of(launch, demand, meeting, target);
    demand.memory += l2_cost(meeting, expected_blocks(first.config, demand, target), launch.has_ring());
    const launch_start start{generator::tile_count(first.spec, first.config, batch), launch.overlaps,
                             meeting.count > 0, launch.cluster > 1};
    return {estimate_time(first.config, demand, target) * demand.bytes * static_cast<double>(batch),
            std::move(traits), delays_of(first.config, demand, start, target)};
}

plan_estimate estimate_plan(const program& plan, const device_info& target) {
    plan_estimate estimate;
    std::vector<std::vector<double>> step_features;
    std::vector<double> shape(6);
    for (const launch_spec& launch : plan.launches) {
        std::vector<kernel_demand> parts;
        for (const generator::step& each : launch.steps) {
            parts.push_back(estimate_demand(each.spec, each.config, target));
            step_features.push_back(search_features(each.spec, each.config, parts.back(), target));
            shape[0] += 2 * static_cast<double>(each.spec.algorithm);
        }
        const kernel_demand demand = joint_demand(launch, parts);
        estimate.time += estimate.launches.emplace_back(estimate_launch(launch, demand, plan.batch, target)).time();
        shape[1] += 3;
        shape[2] += 2 * std::log2(launch.cluster);
        if (!launch.meets_in_l2()) continue;
        shape[3] += 3 * static_cast<double>(launch.tasks().size());
        shape[4] += 2 * static_cast<double>(launch.lag_bytes) / settled_lag_bytes(launch, demand, target);
    }
    const generator::kernel_spec& first = plan.launches.front().steps.front().spec;
    shape[5] = 2 * std::log2(first.length) + 2 * static_cast<double>(first.tiles);
    estimate.features = shape;
    for (const std::size_t step : {std::size_t{0}, (step_features.size() - 1) / 2, step_features.size() - 1})
        for (const double feature : step_features[step]) estimate.features.push_back(feature / std::sqrt(3.0));
    return estimate;
}

} // namespace hiptune::fft

#include "fft/kernel_space.hpp"

#include "fft/factorisations.hpp"
#include "fft/fitted_weights.hpp"
#include "fft/launch_delays.hpp"
#include "generator/schedule.hpp"

#include <cmath>
#include <numeric>
#include <set>

namespace hiptune::fft {
namespace {

using generator::kernel_config;
using generator::kernel_spec;

/// Few passes are cheap; so are radices that are alike, since one thread count then suits them all.
double cost_of(const factor_list& factors, unsigned scalar_bytes) {
    const auto [smallest, largest] = std::ranges::minmax(factors);
    double cost = 2 * std::log2(static_cast<double>(largest) / smallest);
    for (const unsigned radix : factors)
        cost += 14 + generator::butterfly{radix}.cost() / static_cast<double>(radix);
    const double registers = largest * scalar_bytes / 2.0;
    return cost + std::max(0.0, registers - 64) / 4;
}

/// Cheapest first, with up to `spare` more passes than are needed.
std::vector<factor_list> factor_sets(unsigned length, unsigned scalar_bytes, std::size_t spare) {
    std::vector<unsigned> radices(generator::max_radix - 1);
    std::iota(radices.begin(), radices.end(), 2U);
    std::size_t fewest = 1;
    while (unordered_factorisations(length, radices, fewest).empty()) ++fewest;
    std::vector<factor_list> sets = unordered_factorisations(length, radices, fewest + spare);
    std::ranges::stable_sort(sets, {}, [&](const factor_list& factors) { return cost_of(factors, scalar_bytes); });
    return sets;
}

std::vector<factor_list> promising_factors(const kernel_spec& spec, const beam& breadth) {
    if (spec.algorithm == generator::method::transpose) return {{spec.length}};
    std::vector<factor_list> sets = factor_sets(spec.factored_length(), spec.computed_scalar_bytes(), 2);
    sets.resize(std::min(sets.size(), breadth.factor_sets));

    std::vector<factor_list> lists;
    for (const factor_list& set : sets) {
        const std::vector<factor_list> all = orderings(set);
        const std::size_t taken = std::min(all.size(), breadth.orders);
        for (std::size_t i = 0; i < taken; ++i) lists.push_back(all[i * all.size() / taken]);
    }
    return lists;
}

/// Those that give some pass a whole number of rounds, or nearly.
std::set<unsigned> thread_counts(const kernel_spec& spec, const factor_list& factors, unsigned most,
                                 unsigned warp) {
    if (spec.algorithm == generator::method::transpose) return {spec.length / 16, spec.length / 8, spec.length / 4};
    std::set<unsigned> counts;
    for (const generator::stage& pass : generator::plan_stages(spec, {.factors = factors})) {
        if (pass.kind != generator::stage_kind::pass) continue;
        const unsigned fewest_rounds = (pass.items() + most - 1) / most;
        for (unsigned rounds = fewest_rounds; rounds < fewest_rounds + 3; ++rounds) {
            const unsigned count = (pass.items() + rounds - 1) / rounds;
            counts.insert(count);
            // Whole warps start their loads on a line.
            if (count > 2 * warp) counts.insert(std::min(most, (count + warp - 1) / warp * warp));
        }
    }
    return counts;
}

std::set<unsigned> tile_widths(const kernel_spec& spec, unsigned threads, std::uint64_t most) {
    std::set<unsigned> widths;
    for (const unsigned block : {64U, 128U, 256U}) widths.insert(std::max(1U, block / threads));
    if (spec.tiles != generator::tiling::sbrr) widths.insert({4U, 8U, 16U, 32U});
    // Steps that share a launch must agree on a size of block.
    if (spec.per_unit() > 1) widths.insert(std::max(1U, 512 / threads));
    std::set<unsigned> usable;
    for (const unsigned width : widths) usable.insert(static_cast<unsigned>(std::min<std::uint64_t>(width, most)));
    return usable;
}

void add_shapes(std::vector<step_shape>& shapes, const kernel_spec& spec, kernel_config config, std::uint64_t batch,
                const device_info& target) {
    const bool on_chip = spec.input.array == generator::place::chip || spec.output.array == generator::place::chip;
    for (const auto& [direct, half] : {std::pair(true, false), std::pair(true, true), std::pair(false, false)}) {
        // A step that hands its values on whole has the room anyway.
        if ((half && on_chip) || (!direct && spec.algorithm == generator::method::transpose)) continue;
        config.direct_reg = direct;
        config.half_lds = half;
        const kernel_demand demand = estimate_demand(spec, config, target);
        if (demand.shared_bytes > target.shared_bytes_per_block || (half && demand.shared_bytes == 0) ||
            generator::values_per_thread(generator::plan_stages(spec, config), config) >
                generator::max_values_per_thread)
            continue;
        config.min_blocks = blocks_with(config, demand, 1.1, target);
        const launch_start start{generator::tile_count(spec, config, batch)};
        const double delay = total_delay(delays_of(config, demand, start, target), fitted_delay_weights);
        shapes.push_back(
            {config, demand,
             estimate_time(config, demand, target) + delay / demand.bytes / static_cast<double>(batch)});
    }
}

} // namespace

std::vector<step_shape> step_shapes(const kernel_spec& spec, unsigned width, std::uint64_t most,
                                    std::uint64_t batch, const beam& breadth, const device_info& target) {
    const unsigned block = target.max_threads_per_block;
    std::vector<step_shape> shapes;
    if (width > block) return shapes;
    // Columns need a tile of a sector at least.
    const unsigned least = spec.tiles != generator::tiling::sbrr && most >= 4 ? 4 : 1;
    for (const factor_list& factors : promising_factors(spec, breadth)) {
        std::set<unsigned> counts =
            thread_counts(spec, factors, block / (width != 0 ? width : least), target.warp_size);
        if (width == 0 && least > 1) counts.merge(thread_counts(spec, factors, block, target.warp_size));
        for (const unsigned threads : counts)
            for (const unsigned transforms :
                 width != 0 ? std::set{width}
                            : tile_widths(spec, threads, std::min<std::uint64_t>(most, block / threads)))
                add_shapes(shapes, spec, {factors, threads, transforms}, batch, target);
    }
    keep_best(shapes, shapes.size());
    return shapes;
}

unsigned blocks_with(const kernel_config& config, const kernel_demand& demand, double headroom,
                     const device_info& target) {
    // AMD's compiler aims at the most waves that it can have without spilling, so a bound can only make it spill.
    if (target.backend == "hip" && headroom >= 1) return 1;
    return resident_blocks(config, demand, static_cast<unsigned>(demand.registers * headroom), target);
}

double rough_cost(unsigned length, unsigned scalar_bytes) {
    return cost_of(factor_sets(length, scalar_bytes, 1).front(), scalar_bytes);
}

} // namespace hiptune::fft

#include "fft/space.hpp"

#include "fft/cost_model.hpp"
#include "fft/factorisations.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace hiptune::fft {
namespace {

using generator::kernel_config;
using generator::kernel_spec;

/// How much of the space is kept at each step. The whole is far too large to rank for every plan.
struct beam {
    std::size_t factor_sets;
    std::size_t orders;
    std::size_t shapes;
};
constexpr beam for_default{6, 6, 40};
constexpr beam for_tuning{24, 12, 240};

struct ranked {
    kernel_config config;
    double time;
};

void keep_best(std::vector<ranked>& all, std::size_t count) {
    std::ranges::stable_sort(all, {}, &ranked::time);
    all.resize(std::min(all.size(), count));
}

/// Few passes are cheap; so are radices that are alike, since one thread count then suits them all.
double rough_cost(const factor_list& factors, const kernel_spec& spec) {
    const auto [smallest, largest] = std::ranges::minmax(factors);
    double cost = 2 * std::log2(static_cast<double>(largest) / smallest);
    for (const unsigned radix : factors)
        cost += 14 + generator::butterfly{radix}.cost() / static_cast<double>(radix);
    const double registers = largest * spec.computed_scalar_bytes() / 2.0;
    return cost + std::max(0.0, registers - 64) / 4;
}

std::vector<factor_list> promising_factors(const kernel_spec& spec, const beam& width) {
    std::vector<unsigned> radices(generator::max_radix - 1);
    std::iota(radices.begin(), radices.end(), 2U);
    std::vector<factor_list> sets;
    std::size_t fewest = 0;
    while (sets.empty()) sets = unordered_factorisations(spec.factored_length(), radices, ++fewest);
    sets = unordered_factorisations(spec.factored_length(), radices, fewest + 2);
    std::ranges::stable_sort(sets, {}, [&](const factor_list& factors) { return rough_cost(factors, spec); });
    sets.resize(std::min(sets.size(), width.factor_sets));

    std::vector<factor_list> lists;
    for (const factor_list& set : sets) {
        const std::vector<factor_list> all = orderings(set);
        const std::size_t taken = std::min(all.size(), width.orders);
        for (std::size_t i = 0; i < taken; ++i) lists.push_back(all[i * all.size() / taken]);
    }
    return lists;
}

class explorer {
public:
    explorer(const checked_problem& problem, const device_info& target)
        : spec_(problem.kernel_spec()), batch_(problem->batch), target_(target) {}

    /// Valid but for the padding, whose size only the generator knows.
    std::vector<ranked> explore(const beam& width, bool vary) {
        std::vector<ranked> shapes;
        for (const factor_list& factors : promising_factors(spec_, width))
            for (const unsigned threads : thread_counts(factors))
                for (const unsigned transforms : tile_widths(threads))
                    add_shapes(shapes, {factors, threads, transforms});
        keep_best(shapes, width.shapes);

        std::vector<ranked> all;
        for (const ranked& shape : shapes) add_variants(all, shape.config, vary);
        keep_best(all, all.size());
        return all;
    }

    [[nodiscard]] bool fits(const kernel_config& config) const {
        return generator::fits_shared_memory(spec_, config, target_.shared_bytes_per_block);
    }

    [[nodiscard]] const kernel_spec& spec() const { return spec_; }

private:
    /// Those that give some pass a whole number of rounds, or nearly.
    [[nodiscard]] std::set<unsigned> thread_counts(const factor_list& factors) const {
        std::set<unsigned> counts;
        const unsigned most = target_.max_threads_per_block;
        for (const generator::stage& pass : generator::plan_stages(spec_, {.factors = factors})) {
            if (pass.kind != generator::stage_kind::pass) continue;
            const unsigned fewest_rounds = (pass.items() + most - 1) / most;
            for (unsigned rounds = fewest_rounds; rounds < fewest_rounds + 3; ++rounds) {
                const unsigned count = (pass.items() + rounds - 1) / rounds;
                counts.insert(count);
                // Whole warps start their loads on a line.
                if (count > 2 * target_.warp_size)
                    counts.insert((count + target_.warp_size - 1) / target_.warp_size * target_.warp_size);
            }
        }
        return counts;
    }

    [[nodiscard]] std::set<unsigned> tile_widths(unsigned threads) const {
        std::set<unsigned> widths;
        for (const unsigned block : {64U, 128U, 256U}) widths.insert(std::max(1U, block / threads));
        if (spec_.tiles != generator::tiling::sbrr) widths.insert({4U, 8U, 16U, 32U});
        std::set<unsigned> usable;
        for (const unsigned width : widths)
            usable.insert(static_cast<unsigned>(
                std::min<std::size_t>({width, batch_, target_.max_threads_per_block / threads})));
        return usable;
    }

    [[nodiscard]] unsigned blocks_with(const kernel_config& config, const kernel_demand& demand,
                                       double headroom) const {
        return std::max(1U, resident_blocks(config, demand.shared_bytes,
                                            static_cast<unsigned>(demand.registers * headroom), target_));
    }

    void add_shapes(std::vector<ranked>& shapes, kernel_config config) const {
        for (const auto& [direct, half] :
             {std::pair(true, false), std::pair(true, true), std::pair(false, false)}) {
            config.direct_reg = direct;
            config.half_lds = half;
            const kernel_demand demand = estimate_demand(spec_, config, target_);
            if (demand.shared_bytes > target_.shared_bytes_per_block || (half && demand.shared_bytes == 0) ||
                generator::values_per_thread(generator::plan_stages(spec_, config), config) >
                    generator::max_values_per_thread)
                continue;
            config.min_blocks = blocks_with(config, demand, 1.1);
            shapes.push_back({config, estimate_time(spec_, config, demand, target_)});
        }
    }

    void add_variants(std::vector<ranked>& all, const kernel_config& shape, bool vary) const {
        std::vector<kernel_config> variants{shape};
        const auto branch = [&](const auto& change) {
            for (std::size_t i = 0, count = variants.size(); i < count; ++i) {
                kernel_config changed = variants[i];
                change(changed);
                if (std::ranges::find(variants, changed) == variants.end()) variants.push_back(changed);
            }
        };
        const kernel_demand demand = estimate_demand(spec_, shape, target_);
        if (generator::can_prefetch(spec_) && shape.min_blocks <= 4) {
            // A block ahead on each multiprocessor, or as many as L2 can hold beside the rest of the traffic.
            const std::size_t tile_bytes =
                std::size_t{2} * shape.transforms_per_block * spec_.factored_length() * spec_.stored_scalar_bytes();
            const auto within = [&](std::size_t bytes) {
                return static_cast<unsigned>(
                    std::clamp<std::size_t>(bytes / tile_bytes, 1, target_.multiprocessors));
            };
            branch([&](kernel_config& c) { c.prefetch = within(target_.l2_bytes / 12); });
            if (vary) branch([&](kernel_config& c) { c.prefetch = within(target_.l2_bytes / 5); });
        }
        if (vary) {
            for (const double headroom : {0.9, 1.4})
                branch([&](kernel_config& c) { c.min_blocks = blocks_with(shape, demand, headroom); });
            branch([](kernel_config& c) { c.streaming = true; });
        }
        const std::size_t combined = variants.size();
        for (std::size_t i = 0; i < combined; ++i) {
            // These rarely decide, so each is tried alone.
            const auto add_changed = [&](const auto& change) {
                change(variants.emplace_back(kernel_config(variants[i])));
            };
            if (demand.shared_bytes > 0 && i == 0) add_changed([](kernel_config& c) { c.padding = false; });
            if (!vary || shape.factors.size() == 1) continue;
            if (i == 0) add_changed([](kernel_config& c) { c.twiddles = generator::twiddle_policy::table; });
            add_changed([](kernel_config& c) { c.twiddles = generator::twiddle_policy::mixed; });
        }
        for (const kernel_config& config : variants)
            all.push_back({config, estimate_time(spec_, config, estimate_demand(spec_, config, target_), target_)});
    }

    kernel_spec spec_;
    std::size_t batch_;
    const device_info& target_;
};

} // namespace

plan_config default_config(const checked_problem& problem, const device_info& target) {
    explorer space(problem, target);
    for (const beam& width : {for_default, for_tuning})
        for (const ranked& next : space.explore(width, false))
            if (space.fits(next.config)) return {space.spec().tiles, next.config};
    fail(error_kind::limits,
         "the length {} does not fit one block: it needs {} bytes of shared memory and the device has {}",
         problem.length(),
         grouped(std::uint64_t{space.spec().factored_length()} * space.spec().computed_scalar_bytes()),
         grouped(target.shared_bytes_per_block));
}

std::vector<plan_config> candidates(const checked_problem& problem, const device_info& target) {
    std::vector<plan_config> all{default_config(problem, target)};
    explorer space(problem, target);
    for (const ranked& next : space.explore(for_tuning, true))
        if (next.config != all.front().kernel && space.fits(next.config))
            all.push_back({space.spec().tiles, next.config});
    return all;
}

} // namespace hiptune::fft

#include "fft/launch_space.hpp"

#include "fft/launch_cost.hpp"

#include <hiptune/error.hpp>

#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace hiptune::fft {
namespace {

using generator::kernel_config;
using generator::launch_spec;
using generator::place;

/// A tile width for each step, or 0 where it is free.
using width_list = std::vector<unsigned>;

using change = std::function<void(launch_choice&)>;

change each_kernel(const std::function<void(kernel_config&)>& edit) {
    return [edit](launch_choice& choice) { std::ranges::for_each(choice.kernels, edit); };
}

class explorer {
public:
    explorer(launch_spec launch, std::uint64_t batch, const beam& breadth, const device_info& target)
        : launch_(std::move(launch)), batch_(batch), breadth_(breadth), target_(target) {}

    std::vector<launch_choice> explore(std::size_t count) {
        std::vector<launch_choice> shapes;
        for (const width_list& widths : width_lists()) add_shapes(shapes, widths);
        keep_best(shapes, launch_.steps.size() == 1 ? breadth_.shapes : breadth_.shapes / 4);
        std::vector<launch_choice> all;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            shapes[i].shape = i;
            add_variants(all, shapes[i]);
        }
        keep_best(all, all.size());
        // Choosing the padding takes time, and is the same for all of a shape's variants.
        std::map<std::pair<std::size_t, bool>, bool> known;
        std::vector<launch_choice> fitting;
        for (auto next = all.begin(); next != all.end(); ++next) {
            // Every hint is on offer for the best shape, however little the model thinks of it.
            if (fitting.size() >= count && (!breadth_.varies || next->shape != 0)) continue;
            const auto [answer, is_new] = known.try_emplace({next->shape, next->kernels.front().padding});
            if (is_new) answer->second = fits(*next);
            if (answer->second) fitting.push_back(std::move(*next));
        }
        return fitting;
    }

private:
    /// Steps that meet on the chip have tiles of whole units: a share of one, one, or a few small ones.
    [[nodiscard]] std::vector<width_list> width_lists() const {
        constexpr std::uint64_t roomy_tile = 4096;
        std::vector<width_list> lists;
        for (std::uint64_t units = 1;; units *= 2) {
            width_list widths(launch_.steps.size());
            std::uint64_t values = 0;
            for (std::size_t i = 0; i < widths.size(); ++i) {
                const generator::kernel_spec& spec = launch_.steps[i].spec;
                if (spec.output.array != place::chip) continue;
                const auto share = [&](std::uint64_t transforms) {
                    return static_cast<unsigned>(std::min<std::uint64_t>(
                        (units * transforms + launch_.cluster - 1) / launch_.cluster, 1U << 20));
                };
                widths[i] = share(spec.transforms(spec.next.transform.across.size()));
                widths[i + 1] = share(spec.next.transform.distance);
                values = std::uint64_t{widths[i]} * spec.factored_length();
            }
            lists.push_back(widths);
            if (values == 0 || launch_.cluster > 1 || 2 * values > roomy_tile) break;
        }
        if (lists.size() > 4) lists.erase(lists.begin(), lists.end() - 4);
        return lists;
    }

    void add_shapes(std::vector<launch_choice>& all, const width_list& widths) {
        std::vector<std::vector<step_shape>> lists;
        std::set<unsigned> block_sizes;
        for (std::size_t i = 0; i < widths.size(); ++i) {
            const generator::kernel_spec& spec = launch_.steps[i].spec;
            const std::uint64_t most = launch_.has_units() ? spec.per_unit() : batch_ * spec.per_entry();
            lists.push_back(step_shapes(spec, widths[i], most, batch_, breadth_, target_));
            if (lists.back().empty()) return;
            for (const step_shape& shape :
                 std::span(lists.back()).first(std::min(lists.back().size(), breadth_.shapes)))
                if (widths.size() == 1)
                    all.push_back(joined({&shape}));
                else
                    block_sizes.insert(shape.config.threads());
        }
        for (const unsigned threads : block_sizes) {
            std::vector<std::vector<const step_shape*>> combinations{{}};
            for (const std::vector<step_shape>& list : lists) {
                std::vector<std::vector<const step_shape*>> longer;
                for (const step_shape* shape : best_within(list, threads))
                    for (const std::vector<const step_shape*>& start : combinations)
                        longer.emplace_back(start).push_back(shape);
                combinations = std::move(longer);
            }
            std::vector<launch_choice> of_this_size;
            for (const std::vector<const step_shape*>& shapes : combinations)
                if (std::ranges::any_of(shapes,
                                        [&](const step_shape* each) { return each->config.threads() == threads; }))
                    of_this_size.push_back(joined(shapes));
            // Or one size would fill the beam with its near twins.
            keep_best(of_this_size, breadth_.factor_sets / 2);
            all.insert(all.end(), of_this_size.begin(), of_this_size.end());
        }
    }

    /// Threads that one step leaves idle still hold their registers.
    [[nodiscard]] std::vector<const step_shape*> best_within(const std::vector<step_shape>& list,
                                                             unsigned threads) const {
        struct scored {
            const step_shape* shape;
            double time;
        };
        std::vector<scored> scores;
        for (const step_shape& shape : list)
            if (shape.config.threads() <= threads)
                scores.push_back(
                    {&shape, shape.time * std::sqrt(static_cast<double>(threads) / shape.config.threads())});
        const std::size_t steps = launch_.steps.size();
        const std::size_t for_each_step = (breadth_.varies ? 12 : 4) / steps;
        keep_best(scores, scores.size());
        std::vector<const step_shape*> best;
        for (auto next = scores.begin(); next != scores.end() && best.size() < (steps > 3 ? 1 : for_each_step);
             ++next) {
            const kernel_config& config = next->shape->config;
            const auto twins = std::ranges::count_if(best, [&](const step_shape* other) {
                return other->config.threads_per_transform == config.threads_per_transform &&
                       other->config.half_lds == config.half_lds;
            });
            if (twins < (steps == 2 ? 2 : 1)) best.push_back(next->shape);
        }
        return best;
    }

    launch_choice joined(const std::vector<const step_shape*>& shapes) {
        launch_choice choice;
        std::vector<kernel_demand> parts;
        for (const step_shape* shape : shapes) {
            choice.kernels.push_back(shape->config);
            parts.push_back(shape->demand);
        }
        const kernel_demand demand = joint_demand(launch_, parts);
        for (kernel_config& kernel : choice.kernels) {
            kernel.min_blocks = blocks_with(choice.kernels.front(), demand, 1.1, target_);
            kernel.streaming = launch_.meets_in_l2();
        }
        set_lag(choice, demand, 1.1);
        choice.time = estimate_launch(applied(choice), demand, batch_, target_).time();
        return choice;
    }

    void set_lag(launch_choice& choice, const kernel_demand& demand, double share) {
        // Coarse steps, so that like configs have like names.
        const double step = static_cast<double>(std::bit_floor(std::max<std::size_t>(target_.l2_bytes / 64, 1024)));
        if (launch_.meets_in_l2())
            choice.lag_bytes = static_cast<std::uint64_t>(
                std::ceil(share * settled_lag_bytes(applied(choice), demand, target_) / step) * step);
    }

    const launch_spec& applied(const launch_choice& choice) {
        for (std::size_t i = 0; i < choice.kernels.size(); ++i) launch_.steps[i].config = choice.kernels[i];
        launch_.lag_bytes = choice.lag_bytes;
        return launch_;
    }

    kernel_demand demand_of(const launch_choice& choice) {
        std::vector<kernel_demand> parts;
        for (const generator::step& each : applied(choice).steps)
            parts.push_back(estimate_demand(each.spec, each.config, target_));
        return joint_demand(launch_, parts);
    }

    void add_variants(std::vector<launch_choice>& all, const launch_choice& shape) {
        std::vector<launch_choice> variants{shape};
        const auto branch = [&](const change& edit) {
            for (std::size_t i = 0, count = variants.size(); i < count; ++i) {
                launch_choice changed = variants[i];
                edit(changed);
                if (std::ranges::none_of(variants, [&](const launch_choice& other) {
                        return other.kernels == changed.kernels && other.lag_bytes == changed.lag_bytes;
                    }))
                    variants.push_back(changed);
            }
        };
        const kernel_demand demand = demand_of(shape);
        const kernel_config& first = shape.kernels.front();
        if (target_.backend != "hip" && generator::can_prefetch(launch_.steps.front().spec) &&
            first.min_blocks <= 4) {
            // A block ahead on each multiprocessor, or as many as L2 can hold beside the rest of the traffic.
            const auto within = [&](std::size_t bytes) -> change {
                return [&, bytes](launch_choice& choice) {
                    choice.kernels.front().prefetch = static_cast<unsigned>(std::clamp<double>(
                        static_cast<double>(bytes) / demand.tile_bytes, 1, target_.multiprocessors));
                };
            };
            branch(within(target_.l2_bytes / (launch_.meets_in_l2() ? 24 : 12)));
            if (breadth_.varies && !launch_.meets_in_l2()) branch(within(target_.l2_bytes / 5));
        }
        const auto with_headroom = [&](double headroom) {
            return each_kernel([blocks = blocks_with(first, demand, headroom, target_)](kernel_config& c) {
                c.min_blocks = blocks;
            });
        };
        branch(with_headroom(1.45));
        if (breadth_.varies) branch(with_headroom(0.9));
        // It leaves L1 to a convolution's tables. Elsewhere the model cannot tell whether it helps.
        if (breadth_.varies || launch_.steps.front().spec.convolves())
            branch(each_kernel([](kernel_config& c) { c.streaming = !c.streaming; }));
        if (breadth_.varies)
            for (const double share : {0.75, 1.5})
                branch([&](launch_choice& choice) { set_lag(choice, demand, share); });
        add_minor_variants(variants, demand);
        for (launch_choice& choice : variants) {
            // Fewer blocks have less under way.
            if (!breadth_.varies) set_lag(choice, demand, 1.1);
            const kernel_config& own = choice.kernels.front();
            const kernel_demand asked = own.padding && own.twiddles == first.twiddles ? demand : demand_of(choice);
            choice.time = estimate_launch(applied(choice), asked, batch_, target_).time();
            all.push_back(std::move(choice));
        }
    }

    /// These rarely decide, so each is tried alone.
    void add_minor_variants(std::vector<launch_choice>& variants, const kernel_demand& demand) const {
        const bool has_twiddles = std::ranges::any_of(variants.front().kernels,
                                                      [](const kernel_config& c) { return c.factors.size() > 1; });
        for (std::size_t i = 0, combined = variants.size(); i < combined; ++i) {
            const auto add_changed = [&](const auto& edit) {
                each_kernel(edit)(variants.emplace_back(launch_choice(variants[i])));
            };
            if (demand.shared_bytes > 0 && i == 0) add_changed([](kernel_config& c) { c.padding = false; });
            if (!breadth_.varies || !has_twiddles || (i > 0 && launch_.steps.size() > 1)) continue;
            if (i == 0) add_changed([](kernel_config& c) { c.twiddles = generator::twiddle_policy::table; });
            add_changed([](kernel_config& c) { c.twiddles = generator::twiddle_policy::mixed; });
        }
    }

    bool fits(const launch_choice& choice) {
        const launch_spec& launch = applied(choice);
        if (launch.steps.size() == 1)
            return generator::fits_shared_memory(launch.steps[0].spec, launch.steps[0].config,
                                                 target_.shared_bytes_per_block);
        try {
            generator::validate(launch, limits_of(target_));
            return true;
        } catch (const error&) {
            // Too much padding, or a unit that this cluster cannot share out.
            return false;
        }
    }

    launch_spec launch_;
    std::uint64_t batch_;
    const beam& breadth_;
    const device_info& target_;
};

} // namespace

std::vector<launch_choice> launch_choices(launch_spec launch, std::uint64_t batch, const beam& breadth,
                                          std::size_t count, const device_info& target) {
    return explorer(std::move(launch), batch, breadth, target).explore(count);
}

} // namespace hiptune::fft

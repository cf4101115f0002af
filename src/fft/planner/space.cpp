#include "fft/planner/space.hpp"

#include "base/fail.hpp"
#include "base/parallel_tasks.hpp"
#include "base/strings.hpp"
#include "fft/cost/launch_cost.hpp"
#include "fft/planner/decomposition.hpp"
#include "fft/planner/launch_space.hpp"
#include "fft/planner/program.hpp"

#include <random>

namespace hiptune::fft {
namespace {

/// A decomposition is not tuned if its estimated time is more than this multiple of the best one's.
constexpr double decomposition_margin = 1.5;
constexpr std::size_t max_decompositions = 12;
constexpr std::size_t max_candidates = 4000;

using ranked = timed<plan_config>;

/// A decomposition with the choices for each of its launches.
class decomposition_choices {
public:
    decomposition_choices(const plan_config& decomposition, const space_source& problem, const beam& breadth,
                          std::size_t count, const modelled_device& target) {
        decomposed_problem parts = problem.decompose(decomposition);
        decomposition_ = adapted(decomposition, parts);
        const program plan(std::move(parts), decomposition_);
        const std::vector<launch_context> contexts = contexts_of(plan, target);
        // A first plan waits for the slowest decomposition, so its launches are ranked side by side too.
        choices_.resize(plan.launches.size());
        parallel_tasks(choices_.size(), [&](std::size_t i) {
            choices_[i] = launch_choices(plan.launches[i], contexts[i], breadth, count, target);
        });
    }

    /// If this is false, there is no best config and the lists are empty.
    [[nodiscard]] bool fits() const { return std::ranges::none_of(choices_, std::ranges::empty); }
    [[nodiscard]] ranked best() const { return with(std::vector<std::size_t>(choices_.size())); }

    /// The best config, every config that differs from it in one launch, and as many random ones that differ in all
    /// launches. A search learns about every launch from each of the random ones.
    [[nodiscard]] std::vector<ranked> all() const {
        if (!fits()) return {};
        std::vector<std::size_t> picks(choices_.size());
        std::vector<ranked> found{with(picks)};
        for (std::size_t launch = 0; launch < choices_.size(); picks[launch++] = 0)
            for (picks[launch] = 1; picks[launch] < choices_[launch].size(); ++picks[launch])
                found.push_back(with(picks));
        // The seed is fixed, because the supervisor and its workers must get the same list.
        std::minstd_rand random;
        for (std::size_t left = choices_.size() > 1 ? found.size() - 1 : 0; left > 0; --left) {
            // Drawing below a random bound favours the better choices.
            for (std::size_t launch = 0; launch < choices_.size(); ++launch)
                picks[launch] = random() % (1 + random() % choices_[launch].size());
            found.push_back(with(picks));
        }
        keep_best(found, found.size());
        if (choices_.size() > 1) add_uniform_streaming(found);
        return found;
    }

    /// The configs that differ in one launch from the one that the constructor was given.
    [[nodiscard]] std::vector<ranked> neighbours() const {
        std::vector<ranked> found;
        for (std::size_t launch = 0; fits() && launch < choices_.size(); ++launch) {
            for (const launch_choice& choice : choices_[launch]) {
                found.push_back({decomposition_, choice.time / choices_[launch].front().time});
                apply(found.back().choice, launch, choice);
            }
        }
        keep_best(found, found.size());
        return found;
    }

private:
    /// Puts the best config with the streaming hint on every launch, and on none, right behind it. What stays in L2
    /// depends on all launches together, so a search that changes one at a time can miss these.
    static void add_uniform_streaming(std::vector<ranked>& found) {
        for (const bool streaming : {false, true}) {
            ranked changed = found.front();
            for (plan_step& step : changed.choice.steps) step.config.streaming = streaming;
            if (changed.choice == found.front().choice) continue;
            std::erase_if(found, [&](const ranked& each) { return each.choice == changed.choice; });
            found.insert(found.begin() + 1, std::move(changed));
        }
    }

    void apply(plan_config& config, std::size_t launch, const launch_choice& choice) const {
        std::size_t step = 0;
        for (std::size_t earlier = 0; earlier < launch; ++earlier) step += choices_[earlier].front().steps.size();
        for (const generator::step_config& each : choice.steps) config.steps[step++].config = each;
        if (choice.lag_bytes != 0) config.lag_kib = static_cast<unsigned>(choice.lag_bytes >> 10);
    }

    [[nodiscard]] ranked with(const std::vector<std::size_t>& picks) const {
        ranked result{decomposition_, 0};
        for (std::size_t launch = 0; launch < picks.size(); ++launch) {
            apply(result.choice, launch, choices_[launch][picks[launch]]);
            result.time += choices_[launch][picks[launch]].time;
        }
        return result;
    }

    plan_config decomposition_;
    std::vector<std::vector<launch_choice>> choices_;
};

/// The best config of each decomposition that fits, best first.
std::vector<ranked> best_of_each(const std::vector<plan_config>& all, const space_source& problem,
                                 const modelled_device& target) {
    // This is most of the time that choosing a default takes, so the decompositions are ranked side by side.
    std::vector<std::optional<ranked>> best(all.size());
    parallel_tasks(all.size(), [&](std::size_t i) {
        if (const decomposition_choices choices(all[i], problem, for_default, 1, target); choices.fits())
            best[i] = choices.best();
    });
    std::vector<ranked> found;
    for (std::optional<ranked>& each : best)
        if (each) found.push_back(*std::move(each));
    keep_best(found, found.size());
    return found;
}

} // namespace

space_source::space_source(const checked_problem& problem)
    : lengths(problem->lengths),
      decompose([&problem](const plan_config& config) { return fft::decompose(problem, config); }),
      decompositions([&problem](const beam& breadth, const device_info& target) {
          return fft::decompositions(problem, breadth, target);
      }),
      five_kernels([&problem](const device_info& target) { return five_kernel_decomposition(problem, target); }) {}

plan_config default_config(const space_source& problem, const modelled_device& target) {
    return best_configs(problem, target).front().choice;
}

std::vector<plan_config> configs_of(const plan_config& decomposition, const space_source& problem,
                                    const beam& breadth, std::size_t count, const modelled_device& target) {
    std::vector<plan_config> all;
    for (ranked& each : decomposition_choices(decomposition, problem, breadth, count, target).all())
        all.push_back(std::move(each.choice));
    return all;
}

std::vector<ranked> best_configs(const space_source& problem, const modelled_device& target) {
    for (const beam& breadth : {for_default, for_tuning})
        if (std::vector<ranked> found = best_of_each(problem.decompositions(breadth, target), problem, target);
            !found.empty())
            return found;
    fail(error_kind::limits, "no plan for the lengths {} fits the device's {} bytes of shared memory",
         hiptune::join(problem.lengths, " x "), grouped(target.shared_bytes_per_block));
}

std::vector<ranked> neighbours_of(const plan_config& config, const space_source& problem, const beam& breadth,
                                  std::size_t count, const modelled_device& target) {
    return decomposition_choices(config, problem, breadth, count, target).neighbours();
}

std::vector<plan_config> candidates(const space_source& problem, const modelled_device& target,
                                    const std::optional<plan_config>& start) {
    std::vector<plan_config> all{default_config(problem, target)};
    std::vector<ranked> kept = best_of_each(problem.decompositions(for_tuning, target), problem, target);
    const double limit = kept.front().time * decomposition_margin;
    std::erase_if(kept, [&](const ranked& each) { return each.time > limit; });
    keep_best(kept, max_decompositions);

    std::vector<std::vector<ranked>> lists;
    for (const ranked& each : kept) {
        const std::size_t launches = each.choice.count(join::memory);
        const std::size_t count = max_candidates / kept.size() / (launches > 1 ? 2 * launches : 1);
        lists.push_back(decomposition_choices(each.choice, problem, for_tuning, count, target).all());
    }
    if (const std::size_t count = max_candidates / max_decompositions; start && start->count(join::memory) > 1)
        lists.push_back(neighbours_of(*start, problem, for_tuning, count, target));
    // The five-kernel plan passes through memory five times, which only pays if a block cannot hold a few columns.
    // So only its best config is timed.
    if (const std::optional<plan_config> five =
            all.front().steps.size() > 1 && problem.five_kernels ? problem.five_kernels(target) : std::nullopt)
        lists.push_back(best_of_each({*five}, problem, target));

    std::size_t longest = 0;
    for (const std::vector<ranked>& list : lists) longest = std::max(longest, list.size());
    for (std::size_t rank = 0; rank < longest; ++rank)
        for (std::vector<ranked>& list : lists)
            if (rank < list.size() && list[rank].choice != all.front()) all.push_back(std::move(list[rank].choice));
    return all;
}

} // namespace hiptune::fft

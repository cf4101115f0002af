#include "algorithms/histogram/flags.hpp"
#include "benchmark/comparisons/histogram_baselines.hpp"
#include "histogram/config.hpp"

namespace hiptune::benchmarks {
namespace {

/// One config serves any levels and any data, so the tuner's key omits them. The time depends on both, so this key
/// has them.
value key_of(const histogram::checked_problem& problem, unsigned entropy_reduction) {
    value key = problem.key();
    const histogram_levels& levels = problem->levels.front();
    if (levels.values.front() != 0) key.set("lower", static_cast<double>(levels.values.front()));
    if (levels.values.back() - levels.values.front() != static_cast<histogram_levels::level>(levels.count - 1))
        key.set("upper", static_cast<double>(levels.values.back()));
    return key.set("entropy_reduction", entropy_reduction);
}

/// Uses the public API, with the config that users get.
implementation library_call(const comparison_input& input, const value& key, const device_info& target) {
    const tuned_config used = histogram::choose_config(input.problem, target);
    return {"ours",
            [input](const autotune::trial_context& context) {
                const algorithms::histogram_fixture& data = input.data(context);
                return data.trial(
                    [plan = histogram_plan(context.owner, *input.problem), &data, stream = context.stream] {
                        plan.execute(data.input(), data.counters(), stream);
                    });
            },
            algorithms::histogram_kernels(input.problem, histogram::parse_config(used.config), target), key, used};
}

} // namespace

comparison histogram_comparison(const value& row, const autotune::problem_context& setting, double injected) {
    const algorithms::histogram_case given = algorithms::histogram_case_of(row);
    const histogram::checked_problem asked = given.sized(setting);
    histogram_problem timed = *asked;
    timed.expected_pixels = enlarged(timed.expected_pixels, injected);
    const comparison_input input{histogram::checked_problem(timed), given.entropy_reductions.front(), setting.seed};
    const value key = key_of(asked, input.entropy_reduction);

    comparison result{
        {input.problem.expected_bytes(), timed.expected_pixels * timed.channels, autotune::ceiling_kind::read},
        {library_call(input, key, setting.target)}};
#ifdef HIPTUNE_HAS_CUB
    std::ranges::move(histogram_baselines(input, key, setting.target), std::back_inserter(result.implementations));
#endif
    return result;
}

} // namespace hiptune::benchmarks

#include "algorithms/fused/rows.hpp"
#include "algorithms/fused/tuning.hpp"
#include "benchmark/comparisons/comparison.hpp"
#include "benchmark/comparisons/unfused_baselines.hpp"
#include "fft/fused/fused_lookup.hpp"

namespace hiptune::benchmarks {
namespace {

/// With `is_untuned`, the plan gets the cost model's config whatever the tables have.
implementation library_call(implementation call, const fft::fused_problem_ptr& problem,
                            const autotune::problem_context& setting, bool is_untuned) {
    try {
        if (!is_untuned) call.config = fft::decide_config(*problem, setting.target).chosen;
        const value config =
            is_untuned ? fft::default_config(problem->space(), setting.target).to_value() : call.config->config;
        call.kernels = algorithms::fused_kernels(*problem, fft::plan_config::parse(config), setting.target);
        call.prepare = [problem, config, seed = setting.seed](const autotune::trial_context& context) {
            return algorithms::fused_trial(context, problem,
                                           algorithms::fused_fixture::cached(context, *problem, seed), config);
        };
    } catch (const error& cause) {
        call.prepare = failing_with(cause);
    }
    return call;
}

/// `plan` takes an FFT problem and the trial's context.
template <class Planner>
implementation baseline_call(implementation call, const unfused_baseline& baseline,
                             const fft::fused_problem_ptr& problem, std::uint64_t seed, Planner plan) {
    call.kernels = baseline.kernels();
    call.prepare = [baseline, problem, seed, plan](const autotune::trial_context& context) {
        return baseline.prepare(context, algorithms::fused_fixture::cached(context, *problem, seed),
                                [&](const fft::checked_problem& transform) { return plan(transform, context); });
    };
    return call;
}

/// A baseline library's own convolution or DCT.
implementation fused_baseline_call(const fft_library& library, const fft::fused_problem_ptr& problem,
                                   const autotune::problem_context& setting) {
    implementation call{.name = library.name, .column = library.column};
    try {
        library.plan_fused(*problem, {setting.target, &call.kernels});
        call.prepare = [plan = library.plan_fused, problem,
                        seed = setting.seed](const autotune::trial_context& context) {
            const algorithms::fused_fixture& data = algorithms::fused_fixture::cached(context, *problem, seed);
            const fused_call planned =
                plan(*problem, {context.owner.info(), nullptr, &context.owner, context.stream, data.operand()});
            const auto on_data = [&](const fft_call& part) {
                return std::bind_front(part, const_cast<void*>(data.input()), data.output());
            };
            autotune::trial trial = data.trial(on_data(planned.run), baseline_leniency);
            if (!planned.copy_in) return trial;
            trial.restore = on_data(planned.copy_in);
            trial.check = [copy_out = on_data(planned.copy_out), check = trial.check] {
                copy_out();
                return check();
            };
            return trial;
        };
    } catch (const error& cause) {
        call.prepare = failing_with(cause);
    }
    return call;
}

} // namespace

comparison fused_comparison(const algorithms::workload_row& row, const autotune::problem_context& setting,
                            double injected, const std::vector<fft_library>& baselines,
                            const further_ffts& further) {
    const fft::fused_problem_ptr asked = algorithms::sized_problem_of(row.algorithm, row.cells, setting);
    const fft::fused_problem_ptr problem = algorithms::fused_problem_of(
        row.algorithm,
        value(row.cells).set("batch", std::to_string(enlarged(asked->input.shape.front(), injected))));
    comparison result{algorithms::work_of(*problem),
                      {library_call({.name = "ours", .key = asked->key}, problem, setting, false)}};
    std::vector<implementation>& all = result.implementations;
    if (further.untuned)
        all.push_back(
            library_call({.name = "untuned", .column = "untuned_ms", .is_library = false}, problem, setting, true));
    for (const fft_library& library : baselines)
        if (library.can_fuse != nullptr && library.can_fuse(*problem))
            all.push_back(fused_baseline_call(library, problem, setting));
    const std::optional<unfused_baseline> unfused = unfused_baseline_of(*problem);
    if (!unfused) return result;
    // The first library is cuFFT. The others would add little here, because the elementwise kernels are the same.
    if (!baselines.empty())
        all.push_back(baseline_call({.name = baselines.front().name}, *unfused, problem, setting.seed,
                                    [plan = baselines.front().plan](const fft::checked_problem& transform,
                                                                    const autotune::trial_context& context) {
                                        return plan(transform, context.owner.info(), context.stream);
                                    }));
    if (further.unfused)
        all.push_back(baseline_call(
            {.name = "unfused", .column = "unfused_ms", .is_library = false}, *unfused, problem, setting.seed,
            [](const fft::checked_problem& transform, const autotune::trial_context& context) -> fft_call {
                return [plan = fft_plan(context.owner, *transform), stream = context.stream](void* from, void* to) {
                    plan.execute(from, to, stream);
                };
            }));
    return result;
}

} // namespace hiptune::benchmarks

#include "algorithms/fft/fft_fixture.hpp"
#include "algorithms/fft/flags.hpp"
#include "algorithms/fft/tuning.hpp"
#include "benchmark/comparisons/comparison.hpp"
#include "benchmark/comparisons/fft_libraries.hpp"
#include "fft/lookup.hpp"
#include "runtime/backend.hpp"

namespace hiptune::benchmarks {
namespace {

/// Uses the public API, with the config that users get.
implementation library_call(const std::string& name, const fft::checked_problem& problem,
                            const autotune::problem_context& setting) {
    const tuned_config chosen = fft::choose_config(problem, setting.target);
    implementation call{name,
                        [problem, seed = setting.seed](const autotune::trial_context& context) {
                            return algorithms::plan_trial(fft_plan(context.owner, *problem),
                                                          algorithms::fft_fixture::cached(context, problem, seed),
                                                          context.stream);
                        },
                        algorithms::fft_kernels(problem, fft::plan_config::parse(chosen.config), setting.target)};
    call.config = chosen;
    return call;
}

fft::checked_problem with_more_work(fft_problem problem, double share) {
    const std::size_t batch = enlarged(problem.batch, share);
    // The stride of columns is their batch.
    for (fft_layout* layout : {&problem.input, &problem.output})
        if (layout->distance == 1 && layout->strides == std::vector{problem.batch}) layout->strides = {batch};
    problem.batch = batch;
    return fft::checked_problem(problem);
}

implementation ours(const std::string& name, const fft::checked_problem& asked,
                    const autotune::problem_context& setting, double injected) {
    const fft::checked_problem problem = with_more_work(*asked, injected);
    try {
        implementation call = library_call(name, problem, setting);
        call.key = asked.key();
        return call;
    } catch (const error& cause) {
        return {.name = name, .prepare = failing_with(cause), .key = asked.key()};
    }
}

/// An FFT that the row's own is compared with. It is not part of a night.
implementation compared_call(const std::string& name, const fft::checked_problem& problem,
                             const autotune::problem_context& setting, bool is_untuned) {
    implementation call{.name = name, .column = name + "_ms", .is_library = false};
    try {
        const fft::plan_config config =
            is_untuned ? fft::default_config(problem, setting.target)
                       : fft::plan_config::parse(fft::choose_config(problem, setting.target).config);
        call.kernels = algorithms::fft_kernels(problem, config, setting.target);
        call.prepare = [problem, config, seed = setting.seed](const autotune::trial_context& context) {
            return algorithms::plan_trial(fft_plan(context.owner, *problem, config.to_value()),
                                          algorithms::fft_fixture::cached(context, problem, seed), context.stream);
        };
    } catch (const error& cause) {
        call.prepare = failing_with(cause);
    }
    return call;
}

fft::checked_problem complex_half_of(const fft::checked_problem& real) {
    fft_problem half{
        .lengths = real->lengths, .batch = real->batch, .precision = real->precision, .in_place = real->in_place};
    half.lengths.back() = (half.lengths.back() + 1) / 2;
    return fft::checked_problem(half);
}

autotune::trial baseline_trial(const fft_library& baseline, const fft::checked_problem& problem,
                               const algorithms::fft_fixture& data, const autotune::trial_context& context) {
    const fft_call call = baseline.plan(problem, context.owner.info(), context.stream);
    void* const input = const_cast<void*>(data.input().data);
    void* const output = const_cast<void*>(data.output().data);
    if (problem->transform != fft_transform::real_inverse || problem->in_place)
        return data.trial([=] { call(input, output); }, baseline_leniency);

    // A baseline library's real inverse overwrites its input, so it gets a fresh copy before each run. The copy is
    // not timed.
    const auto copy = std::make_shared<buffer>(context.owner, problem.input().data_bytes());
    autotune::trial on_copy = data.trial([=] { call(copy->data(), output); }, baseline_leniency);
    on_copy.restore = [copy, input, owner = context.owner, stream = context.stream] {
        owner.driver().copy(copy->data(), input, copy->bytes(), stream);
    };
    return on_copy;
}

implementation baseline_call(const fft_library& baseline, const fft::checked_problem& problem,
                             const autotune::problem_context& setting) {
    try {
        return {.name = baseline.name,
                .prepare =
                    [baseline, problem, seed = setting.seed](const autotune::trial_context& context) {
                        return baseline_trial(baseline, problem,
                                              algorithms::fft_fixture::cached(context, problem, seed), context);
                    },
                .kernels = baseline.kernels != nullptr ? baseline.kernels(problem, setting.target)
                                                       : std::vector<kernel_source>(),
                .column = baseline.column};
    } catch (const error& cause) {
        return {.name = baseline.name, .prepare = failing_with(cause), .column = baseline.column};
    }
}

} // namespace

comparison fft_comparison(const value& row, const autotune::problem_context& setting, double injected,
                          const std::vector<fft_library>& baselines, const further_ffts& further) {
    const fft::checked_problem asked = algorithms::sized(algorithms::fft_problem_of(row), setting);
    const fft::checked_problem problem = with_more_work(*asked, injected);
    comparison result{algorithms::work_of(problem), {ours("ours", asked, setting, injected)}};
    for (const fft_library& baseline : baselines)
        if (baseline.can_do(problem)) result.implementations.push_back(baseline_call(baseline, problem, setting));
    if (further.untuned) result.implementations.push_back(compared_call("untuned", problem, setting, true));
    if (further.complex_half && problem.is_real())
        result.implementations.push_back(compared_call("complex_half", complex_half_of(problem), setting, false));
    if (further.inverse && !asked.is_inverse()) {
        fft_problem inverse = *asked;
        inverse.transform = asked.is_real() ? fft_transform::real_inverse : fft_transform::complex_inverse;
        std::swap(inverse.input, inverse.output);
        for (std::vector<fft_dimension>* list : {&inverse.dims, &inverse.batch_dims})
            for (fft_dimension& dim : *list) std::swap(dim.input_stride, dim.output_stride);
        result.implementations.push_back(ours("ours_inverse", fft::checked_problem(inverse), setting, injected));
    }
    return result;
}

} // namespace hiptune::benchmarks

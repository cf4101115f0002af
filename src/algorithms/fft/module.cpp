#include "algorithms/fft/module.hpp"

#include "algorithms/fft/tuning.hpp"
#include "base/strings.hpp"
#include "fft/lookup.hpp"

namespace hiptune::algorithms {
namespace {

tune_action add_tune_flags(const flag_parser& flags) {
    const auto given = std::make_shared<fft_flags>();
    given->add_to(flags);
    given->add_workload_flag(flags);
    return [given](autotune::sweep_options&) {
        return tune_plan{std::bind_front(&fft_flags::tuning_problems, given)};
    };
}

export_action add_export_flags(const flag_parser& flags) {
    const auto given = std::make_shared<fft_flags>();
    given->add_to(flags);
    return [given](const std::string& name, const autotune::problem_context& context) -> exported_file {
        const fft::checked_problem problem = sized(given->problem(), context);
        const tuned_config chosen = fft::choose_config(problem, context.target);
        return {fft_file(name, problem, context.target, chosen), "a batch of " + grouped(problem->batch),
                chosen.origin};
    };
}

std::shared_ptr<const autotune::tuning_problem> from_key(const value& key, double bytes,
                                                         const autotune::problem_context& context) {
    // A key does not hold the strides of other layouts.
    if (key.get("layout", "") != "rows") return nullptr;
    return std::make_shared<fft_tuning_problem>(fft_problem_with_key(key, bytes), context.seed);
}

} // namespace

algorithm fft_module() {
    return {.name = "fft",
            .columns = fft_columns(),
            .check_row = [](const value& row) { fft_problem_of(row); },
            .from_json = fft_tuning_problem::from_json,
            .from_key = from_key,
            .tune = {"Tune an FFT", "hiptune tune fft --length 1000", add_tune_flags},
            .run = {"Transform the array in a file",
                    "hiptune run fft --axes -1 --input signal.npy --output spectrum.npy", add_fft_run_flags},
            .export_source = {"Export an FFT. Without -b, the batch is as large as fits in --size",
                              "hiptune export fft --length 1000 -b 4096 --arch sm_90 --out fft.cu",
                              add_export_flags}};
}

} // namespace hiptune::algorithms

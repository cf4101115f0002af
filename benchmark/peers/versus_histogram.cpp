#include "autotune/program/run_program.hpp"
#include "benchmark/histogram/histogram_fixture.hpp"
#include "benchmark/histogram/histogram_flags.hpp"
#include "benchmark/peers/compiled_histogram.hpp"
#include "benchmark/peers/versus.hpp"
#include "histogram/config.hpp"
#include "text/fail.hpp"

namespace hiptune::benchmarks {
namespace {

struct histogram_match {
    histogram::checked_problem problem;
    unsigned entropy_reduction;
    std::uint64_t seed;

    [[nodiscard]] const histogram_fixture& data(const autotune::trial_context& context) const {
        return histogram_fixture::cached(context, problem, entropy_reduction, seed);
    }

    [[nodiscard]] compiled_call call() const {
        const histogram_levels& levels = problem->levels.front();
        return {std::string(histogram::name_of(problem->type)),
                problem->channels,
                static_cast<unsigned>(problem->levels.size()),
                static_cast<unsigned>(levels.count),
                static_cast<long long>(levels.values.front()),
                static_cast<long long>(levels.values.back()),
                levels.is_even ? nullptr : this};
    }

    [[nodiscard]] autotune::trial compiled_trial(compiled_histogram& function,
                                                 const autotune::trial_context& context) const {
        const histogram_fixture& fixture = data(context);
        const auto levels = std::make_shared<buffer>(context.owner, problem.is_even() ? std::vector<std::byte>{}
                                                                                      : problem.device_levels(0));
        compiled_call arguments = call();
        arguments.level_values = levels->data();
        arguments.samples = fixture.input().samples;
        arguments.pixels = fixture.input().columns;
        for (std::size_t channel = 0; channel < 4; ++channel)
            arguments.counters[channel] = static_cast<unsigned*>(fixture.counters().at(channel));
        arguments.stream = context.stream.native;
        const auto invoke = [&function, arguments, levels](void* storage, std::size_t bytes) {
            const int status = function(storage, bytes, arguments);
            if (status != 0)
                fail(error_kind::limits, "{}",
                     status == not_compiled ? "it was not compiled for this problem"
                                            : fmt::format("CUDA error {}", status));
            return bytes;
        };
        return fixture.trial([invoke, storage = std::make_shared<buffer>(context.owner, invoke(nullptr, 0))] {
            invoke(storage->data(), storage->bytes());
        });
    }
};

/// A peer that miscounts is still timed, with a warning.
autotune::trial forgiving(autotune::trial strict, const value& row) {
    strict.check = [check = strict.check, name = row.json()] {
        try {
            return check();
        } catch (const error& cause) {
            if (cause.kind() != error_kind::wrong_result) throw;
            warn(fmt::format("CUB miscounts {}: {}", name, cause.what()));
            return 1.0;
        }
    };
    return strict;
}

match make_match(const value& row, const autotune::problem_context& setting) {
    const histogram_case given = histogram_case_of(row);
    const histogram_match game{given.sized(setting), given.entropy_reductions.front(), setting.seed};
    const histogram::checked_problem& problem = game.problem;
    const std::optional<tuned_config> tuned = histogram::find_tuned_config(problem, setting.target);

    // Through the public call, with whatever config users get.
    const contender ours{"ours",
                         [game](const autotune::trial_context& context) {
                             const histogram_fixture& data = game.data(context);
                             return data.trial(
                                 [plan = histogram_plan(context.owner, *game.problem), &data,
                                  stream = context.stream] { plan.run(data.input(), data.counters(), stream); });
                         },
                         histogram_kernels(problem,
                                           tuned ? histogram::parse_config(tuned->config)
                                                 : histogram::default_config(problem, setting.target),
                                           setting.target)};
    match result{
        {problem.expected_bytes(), problem->expected_pixels * problem->channels, autotune::ceiling_kind::read},
        {ours, {"peer", [game, row](const autotune::trial_context& context) {
                    return forgiving(game.compiled_trial(cub_histogram, context), row);
                }}}};
    if (std::size_t bytes = 0; header_only_histogram(nullptr, bytes, game.call()) != not_compiled)
        result.contenders.push_back({"header_only", [game](const autotune::trial_context& context) {
                                         return game.compiled_trial(header_only_histogram, context);
                                     }});
    return result;
}

} // namespace
} // namespace hiptune::benchmarks

int main(int argc, char** argv) {
    using namespace hiptune;
    return autotune::run_program([&] {
        const autotune::flag_parser flags(
            "versus_histogram", "Times hiptune's histogram beside CUB and a plain read.",
            "versus_histogram --workload benchmark/workloads/histogram.csv --out versus_histogram.csv");
        return benchmarks::run_versus(flags, argc, argv, benchmarks::histogram_columns(), benchmarks::make_match);
    });
}

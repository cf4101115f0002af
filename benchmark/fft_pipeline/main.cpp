// Runs the five-kernel plan and the tuned plan, and prints the bandwidth of each of their kernels.

#include "algorithms/fft/flags.hpp"
#include "algorithms/fft/tuning.hpp"
#include "autotune/worker/serve.hpp"
#include "base/fail.hpp"
#include "base/strings.hpp"
#include "benchmark/fixed_sweep.hpp"
#include "benchmark/listed_problem.hpp"
#include "fft/loaded_program.hpp"
#include "fft/lookup.hpp"

namespace hiptune::benchmarks {
namespace {

/// Launches [first, end) of a plan.
struct launch_range {
    std::string plan;
    fft::plan_config config;
    std::size_t first;
    std::size_t end;
    bool is_whole;

    [[nodiscard]] value name() const {
        return value::record({{"plan", plan}, {"kernel", is_whole ? value("all") : value(first)}});
    }
};

/// Times a range of launches. The launches before it produce its input, and those after it finish the transform, so
/// the result of the timed launches is checked too.
autotune::trial range_trial(const fft::checked_problem& problem, std::uint64_t seed, const launch_range& part,
                            const autotune::trial_context& context) {
    const algorithms::fft_fixture& data = algorithms::fft_fixture::cached(context, problem, seed);
    const fft::program plan(problem, part.config);
    const auto kernels = std::make_shared<fft::loaded_program>(context.owner, plan, plan.sources());
    const auto work = std::make_shared<buffer>(context.owner, plan.work().end);
    const auto launches = [&](std::size_t first, std::size_t end) {
        return [=, &data, stream = context.stream] {
            const fft_array input = data.input();
            const fft_array output = data.output();
            kernels->run({{input.data, input.imaginary}, {output.data, output.imaginary}, work->data()}, stream,
                         first, end);
        };
    };
    autotune::trial trial = data.trial(launches(part.first, part.end), algorithms::tolerance_factor(part.config));
    trial.restore = launches(0, part.first);
    trial.check = [finish = launches(part.end, plan.launches.size()), check = trial.check] {
        finish();
        return check();
    };
    return trial;
}

fft::plan_config five_kernel_config(const fft::checked_problem& problem, const device_info& target) {
    if (fft::prime_factors(problem.points()).size() < 2)
        refuse("the five-kernel plan needs a composite length, and {} is not: use hiptune-fft-bench",
               problem.points());
    if (const std::optional<fft::plan_config> decomposition = fft::five_kernel_decomposition(problem, target)) {
        const std::vector<fft::plan_config> best =
            fft::configs_of(*decomposition, problem, fft::for_default, 1, target);
        if (!best.empty()) return best.front();
    }
    refuse("the five-kernel plan needs two factors that each fit a block, and {} has none. This device's block "
           "holds {} points, or about half as many if they have a prime factor above {}: use hiptune-fft-bench",
           grouped(problem.points()), grouped(target.shared_bytes_per_block / problem.computed_scalar_bytes()),
           generator::max_radix);
}

class pipeline {
public:
    pipeline(const fft::checked_problem& problem, const autotune::problem_context& context)
        : problem_(problem), seed_(context.seed) {
        algorithms::fft_fixture::require_room(problem, context.target);
        add("five-kernel", five_kernel_config(problem, context.target));
        add("tuned", fft::plan_config::parse(fft::choose_config(problem, context.target).config));
    }

    [[nodiscard]] autotune::problem_list problems() const {
        const auto listed = [&](const launch_range& part) {
            return listed_config{part.name(), std::bind_front(algorithms::fft_kernels, problem_, part.config),
                                 std::bind_front(range_trial, problem_, seed_, part)};
        };
        return {std::make_shared<listed_problem>(problem_.key(), algorithms::work_of(problem_),
                                                 mapped(parts_, listed))};
    }

    /// Prints the results, and returns false if a kernel failed.
    [[nodiscard]] bool print(const std::vector<autotune::config_result>& results) const {
        std::string totals;
        for (const launch_range& part : parts_) {
            const auto found = std::ranges::find(results, part.name(), &autotune::config_result::config);
            if (found == results.end()) fail(error_kind::launch, "the {} plan was not timed", part.plan);
            if (found->failed) {
                warn(fmt::format("the {} plan failed: {}", part.plan, found->failed->message));
                return false;
            }
            const fft::program plan(problem_, part.config);
            if (part.is_whole) {
                fmt::print("{}The {} plan, checked to a relative error of {:.2g}:\n{}", totals.empty() ? "" : "\n",
                           part.plan, found->verified_error, plan.describe());
                totals +=
                    fmt::format("Total of the {} plan: {:.4f} ms, {:.2f} GB/s of input and output\n", part.plan,
                                found->seconds() * 1e3,
                                static_cast<double>(algorithms::work_of(problem_).bytes) / found->seconds() / 1e9);
            } else {
                fmt::print("Kernel {} bandwidth: {:.2f} GB/s\n", part.first,
                           moved_bytes(plan.launches[part.first]) / found->seconds() / 1e9);
            }
        }
        fmt::print("\n{}", totals);
        return true;
    }

private:
    void add(const std::string& name, const fft::plan_config& config) {
        const std::size_t count = fft::program(problem_, config).launches.size();
        parts_.push_back({name, config, 0, count, true});
        for (std::size_t i = 0; i < count; ++i) parts_.push_back({name, config, i, i + 1, false});
    }

    /// What a launch reads at its start and writes at its end. Zero padding is not counted.
    [[nodiscard]] double moved_bytes(const generator::launch_spec& launch) const {
        const auto bytes = [&](const generator::step_spec& spec, bool is_output) {
            const std::uint64_t values = (is_output ? spec.stores : spec.loads).extent() != 0
                                             ? problem_.points()
                                             : spec.per_entry() * spec.core.length;
            return static_cast<double>(values * problem_->batch * 2 *
                                       spec.scalar_bytes(is_output ? spec.output : spec.input));
        };
        const generator::step_spec& first = launch.steps.front().spec;
        const generator::step_spec& last = launch.steps.back().spec;
        return bytes(first, false) + bytes(last, true);
    }

    fft::checked_problem problem_;
    std::uint64_t seed_;
    std::vector<launch_range> parts_;
};

std::size_t parse_length(const std::string& word) {
    constexpr std::size_t mega = std::size_t{1} << 20;
    const bool in_megas = word.ends_with('m') || word.ends_with('M');
    return in_megas ? mega * flag_parser::parse_count(word.substr(0, word.size() - 1), 1, fft::max_points / mega)
                    : flag_parser::parse_count(word, 1, fft::max_points);
}

int run_pipeline(int argc, const char* const* argv) {
    const flag_parser flags(
        "hiptune-fft-pipeline",
        "Checks and times the five-kernel plan of a long FFT and the tuned plan, kernel by kernel.",
        "hiptune-fft-pipeline 4m 8");
    fft_problem given{.lengths = {}, .batch = 0};
    fixed_sweep sweep;
    sweep.options.all_are_finalists = true;
    flags.list("problem", "LENGTH BATCH",
               "LENGTH must be the product of two factors that each fit in a thread block. 4m means 4 x 2^20",
               [&](const std::string& word) {
                   if (given.batch != 0) refuse("give only a length and a batch");
                   if (given.lengths.empty())
                       given.lengths = {parse_length(word)};
                   else
                       given.batch = flag_parser::parse_count(word, 1, std::uint64_t{1} << 48);
               });
    algorithms::add_precision_flags(flags, [&](fft_precision chosen) { given.precision = chosen; });
    sweep.add_flags(flags);
    flags.action([&] {
        if (given.batch == 0) refuse("give a length and a batch, as in hiptune-fft-pipeline 4m 8");
        std::optional<pipeline> plans;
        const autotune::sweep_results results = sweep.run([&](const autotune::problem_context& context) {
            return plans.emplace(fft::checked_problem(given), context).problems();
        });
        if (results.interrupted) return exit_interrupted;
        return plans->print(results.problems.at(0).configs) ? 0 : exit_negative_verdict;
    });
    return flags.run(argc, argv);
}

} // namespace
} // namespace hiptune::benchmarks

int main(int argc, char** argv) {
    return hiptune::autotune::run_tuner_program([&] { return hiptune::benchmarks::run_pipeline(argc, argv); });
}

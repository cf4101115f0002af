// Fits the FFT cost model's correction to measured sweeps, and writes the header that holds it.

#include "autotune/program/flag_parser.hpp"
#include "autotune/program/run_program.hpp"
#include "autotune/protocol.hpp"
#include "benchmark/fft/fft_flags.hpp"
#include "benchmark/fft_fit/weight_fit.hpp"
#include "results/benchmark_name.hpp"
#include "results/result_file.hpp"
#include "system/files.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <cmath>
#include <map>

namespace hiptune::benchmarks {
namespace {

constexpr std::size_t folds = 5;

/// A name has no batch, but a row has its bytes.
fft::checked_problem problem_of(const value& key, double bytes) {
    std::vector<std::string> lengths;
    for (const value& length : key.at("shape").items()) lengths.push_back(length.json());
    fft_problem problem = fft_problem_of(value(key).set("shape", join(lengths, "x")).set("batch", "1"));
    const fft::checked_problem one(problem);
    problem.batch = static_cast<std::size_t>(std::max(
        1.0, std::round(bytes / static_cast<double>(one.input().data_bytes() + one.output().data_bytes()))));
    return fft::checked_problem(problem);
}

void add_sweep(std::map<std::string, measured_problem>& problems, const std::string& path) {
    const results::result_file file = results::read_results(path);
    const device_info target = autotune::parse_device_info(file.context);
    for (const results::series& row : file.benchmarks) {
        const std::optional<results::benchmark_name> name = results::benchmark_name::parse(row.name);
        const std::optional<double> seconds = row.time();
        // Other layouts' strides are not in their names.
        if (!name || !seconds || name->problem.get("algo", "") != "fft" ||
            name->problem.get("layout", "") != "rows")
            continue;
        const fft::program plan = fft::program::validated(problem_of(name->problem, row.bytes),
                                                          fft::plan_config::parse(name->config), target);
        problems[file.device + name->problem.json()].push_back(
            {fft::estimate_plan(plan, target).launches, *seconds});
    }
}

/// Each problem is judged by weights that were fitted without it.
void print_held_out(const std::vector<measured_problem>& problems) {
    double unfitted = 0;
    double fitted = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::vector<measured_problem> others;
        for (std::size_t i = 0; i < problems.size(); ++i)
            if (i % folds != fold) others.push_back(problems[i]);
        const weight_lists weights = fit_weights(others);
        for (std::size_t i = fold; i < problems.size(); i += folds) {
            unfitted += std::log(share_of_best(problems[i], {}));
            fitted += std::log(share_of_best(problems[i], weights.view()));
        }
    }
    const auto count = static_cast<double>(problems.size());
    fmt::print(
        "Among the timed configs of {} problems, the model alone picks {:.3f} of the best speed, and {:.3f} with "
        "weights fitted to the other problems\n",
        problems.size(), std::exp(unfitted / count), std::exp(fitted / count));
}

std::string array_of(std::string_view name, const std::vector<double>& weights, const fft::trait_list& weighed) {
    std::string lines;
    for (std::size_t i = 0; i < weights.size(); ++i)
        lines += fmt::format("    {:+.3f}, // {}\n", weights[i], weighed[i].name);
    return fmt::format("inline constexpr std::array<double, {}> {}{{\n{}}};\n\n", weights.size(), name, lines);
}

std::string header_for(const std::vector<measured_problem>& problems) {
    const weight_lists weights = fit_weights(problems);
    const fft::launch_estimate& sample = problems.front().front().launches.front();
    return fmt::format(
        "#pragma once\n\n// Written by hiptune-fft-fit; run scripts/refit.sh rather than editing this.\n\n"
        "#include <array>\n\nnamespace hiptune::fft {{\n\n{}{}}} // namespace hiptune::fft\n",
        array_of("fitted_weights", weights.traits, sample.traits),
        array_of("fitted_delay_weights", weights.delays, sample.delays));
}

int run_fit(int argc, const char* const* argv) {
    const autotune::flag_parser flags("hiptune-fft-fit",
                                      "Fits the choice of untuned FFTs' configs to measured sweeps.",
                                      "hiptune-fft-fit sweep_fft.json --out src/fft/fitted_weights.hpp");
    std::vector<std::string> paths;
    std::string out;
    flags.list("files", "FILE", "Results of benchmark_device_fft",
               [&](const std::string& path) { paths.push_back(path); });
    flags.text("--out", "FILE", "The header to write; without it, the fit is judged on held-out problems", out);
    flags.action([&] {
        std::map<std::string, measured_problem> by_key;
        for (const std::string& path : paths) add_sweep(by_key, path);
        std::vector<measured_problem> problems;
        problems.reserve(by_key.size());
        for (auto& [key, plans] : by_key) problems.push_back(std::move(plans));
        if (problems.size() < folds)
            refuse("a fit needs sweeps of at least {} FFTs, not {}", folds, problems.size());
        if (out.empty())
            print_held_out(problems);
        else
            write_file(out, header_for(problems));
        return 0;
    });
    return flags.run(argc, argv);
}

} // namespace
} // namespace hiptune::benchmarks

int main(int argc, char** argv) {
    return hiptune::autotune::run_program([&] { return hiptune::benchmarks::run_fit(argc, argv); });
}

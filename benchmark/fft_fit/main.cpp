// Fits the FFT cost model's correction to measured sweeps, and writes the header that holds it.

#include "base/fail.hpp"
#include "base/files.hpp"
#include "benchmark/fft_fit/weight_fit.hpp"
#include "command_line/flag_parser.hpp"
#include "command_line/run_program.hpp"

#include <cmath>

namespace hiptune::benchmarks {
namespace {

constexpr std::size_t folds = 5;

/// Cross-validation: each problem is evaluated with weights that were fitted without it.
void print_held_out(const std::vector<measured_problem>& problems) {
    double unfitted = 0;
    double fitted = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::vector<measured_problem> others;
        for (std::size_t i = 0; i < problems.size(); ++i)
            if (i % folds != fold) others.push_back(problems[i]);
        const weight_lists weights = fit_weights(others);
        for (std::size_t i = fold; i < problems.size(); i += folds) {
            unfitted += std::log(share_of_best(problems[i], fft::model_weights{}));
            fitted += std::log(share_of_best(problems[i], weights.view()));
        }
    }
    const auto count = static_cast<double>(problems.size());
    fmt::print(
        "On {} problems, the config that the cost model chooses reaches {:.3f} of the best timed speed without "
        "weights, and {:.3f} with weights that were fitted to the other problems.\n",
        problems.size(), std::exp(unfitted / count), std::exp(fitted / count));
}

std::string array_of(std::string_view name, const std::vector<double>& weights, const fft::feature_list& weighed) {
    std::string lines;
    for (std::size_t i = 0; i < weights.size(); ++i)
        lines += fmt::format("    {{\"{}\", {:+.3f}}},\n", weighed[i].name, weights[i]);
    return fmt::format("inline constexpr std::array<feature, {}> {}{{{{\n{}}}}};\n\n", weights.size(), name, lines);
}

std::string header_for(const std::vector<measured_problem>& problems) {
    const weight_lists weights = fit_weights(problems);
    const fft::launch_estimate& sample = problems.front().front().launches.front();
    return fmt::format(
        "#pragma once\n\n// Written by hiptune-fft-fit; run scripts/maintain/refit.sh rather than editing this.\n\n"
        "#include \"fft/cost/features.hpp\"\n\n#include <array>\n\nnamespace hiptune::fft {{\n\n"
        "{}{}}} // namespace hiptune::fft\n",
        array_of("fitted_feature_weights", weights.features, sample.features),
        array_of("fitted_latency_weights", weights.latencies, sample.latencies));
}

int run_fit(int argc, const char* const* argv) {
    const flag_parser flags("hiptune-fft-fit", "Fits the choice of untuned FFTs' configs to measured sweeps.",
                            "hiptune-fft-fit sweep_fft.json --out src/fft/cost/fitted_weights.hpp");
    std::vector<std::string> paths;
    std::string out;
    flags.list("files", "FILE", "Results of benchmark_device_fft",
               [&](const std::string& path) { paths.push_back(path); });
    flags.text("--out", "FILE", "The header to write; without it, the fit is cross-validated", out);
    flags.action([&] {
        const std::vector<measured_problem> problems = read_measured_problems(paths);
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
    return hiptune::run_program([&] { return hiptune::benchmarks::run_fit(argc, argv); });
}

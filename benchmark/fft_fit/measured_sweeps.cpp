#include "algorithms/fft/flags.hpp"
#include "autotune/protocol.hpp"
#include "base/strings.hpp"
#include "benchmark/fft_fit/weight_fit.hpp"
#include "results/benchmark_name.hpp"
#include "results/result_file.hpp"

#include <algorithm>
#include <map>

namespace hiptune::benchmarks {
namespace {

void add_sweep(std::map<std::string, measured_problem>& problems, const std::string& path) {
    const results::result_file file = results::read_results(path);
    const device_info target = autotune::parse_device_info(file.context);
    for (const results::series& row : file.benchmarks) {
        const std::optional<results::benchmark_name> name = results::benchmark_name::parse(row.name);
        const std::optional<double> seconds = row.time();
        // A name does not hold the strides of other layouts, so those problems cannot be reconstructed.
        if (!name || !seconds || name->problem.get("algo", "") != "fft" ||
            name->problem.get("layout", "") != "rows")
            continue;
        const fft::program plan =
            fft::program::validated(algorithms::fft_problem_with_key(name->problem, row.bytes),
                                    fft::plan_config::parse(name->config), target);
        problems[file.device + name->problem.json()].push_back(
            {fft::estimate_plan(plan, target).launches, *seconds});
    }
}

} // namespace

std::vector<measured_problem> read_measured_problems(const std::vector<std::string>& paths) {
    std::map<std::string, measured_problem> by_key;
    for (const std::string& path : paths) add_sweep(by_key, path);
    return mapped(by_key, [](auto& each) { return std::move(each.second); });
}

double share_of_best(const measured_problem& plans, const std::optional<fft::model_weights>& weights) {
    const auto chosen = std::ranges::min_element(
        plans, {}, [&](const measured_plan& plan) { return plan.predicted_time(weights); });
    return std::ranges::min_element(plans, {}, &measured_plan::seconds)->seconds / chosen->seconds;
}

} // namespace hiptune::benchmarks

#include "autotune/search/replay.hpp"

#include "autotune/protocol.hpp"
#include "autotune/search/search.hpp"
#include "autotune/supervisor/config_list.hpp"
#include "base/fail.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "results/statistics.hpp"
#include "selection/problem_key.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <future>
#include <map>

namespace hiptune::autotune {
namespace {

constexpr double near_enough = 1.02;
constexpr std::uint64_t random_seeds = 400;

/// Counts the configs that a search tries until one is close to the best. A failed config has an infinite time.
std::size_t evaluations(searcher& search, const std::vector<double>& seconds, std::size_t at_once) {
    const double goal = near_enough * std::ranges::min(seconds);
    std::deque<std::size_t> in_flight;
    std::size_t count = 0;
    while (const std::optional<std::size_t> config = search.suggest()) {
        ++count;
        if (seconds[*config] <= goal) break;
        search.take(*config);
        in_flight.push_back(*config);
        if (in_flight.size() < at_once) continue;
        const double oldest = seconds[in_flight.front()];
        search.observe(in_flight.front(), std::isfinite(oldest) ? std::optional(oldest) : std::nullopt);
        in_flight.pop_front();
    }
    return count;
}

} // namespace

problem_context recorded_context(const value& context) {
    try {
        return {parse_device_info(context), to_unsigned(context.at("seed").text()).value_or(0),
                to_unsigned(context.at("size").text()).value_or(1), context.at("size_unit") == "bytes"};
    } catch (const error& cause) {
        refuse("only a sweep that hiptune recorded can be replayed: in its context, {}", cause.what());
    }
}

std::vector<double> fractions_of_best(const recorded_space& recorded, search_kind kind,
                                      const std::vector<std::size_t>& budgets, std::size_t runs) {
    const std::vector<double>& costs = recorded.costs;
    const double best = std::ranges::min(costs);
    const auto run = [&](std::uint64_t seed) {
        const std::unique_ptr<searcher> search =
            make_searcher(kind, costs.size(), [&] { return recorded.space; }, seed, true);
        std::vector<double> lowest{HUGE_VAL};
        while (lowest.size() <= std::ranges::max(budgets) && lowest.back() > best) {
            const std::size_t config = search->suggest().value_or(0);
            search->take(config);
            search->observe(config, std::isfinite(costs[config]) ? std::optional(costs[config]) : std::nullopt);
            lowest.push_back(std::min(lowest.back(), costs[config]));
        }
        return mapped(budgets,
                      [&](std::size_t budget) { return best / lowest[std::min(budget, lowest.size() - 1)]; });
    };
    std::vector<std::vector<double>> found(runs);
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads;
    while (threads.size() < std::min<std::size_t>(runs, usable_cores()))
        threads.push_back(std::async(std::launch::async, [&] {
            for (std::size_t seed = next++; seed < runs; seed = next++) found[seed] = run(seed);
        }));
    for (std::future<void>& each : threads) each.get();
    std::vector<double> means(budgets.size());
    for (std::size_t i = 0; i < means.size(); ++i)
        means[i] = results::mean(mapped(found, [&](const auto& each) { return each[i]; }));
    return means;
}

std::vector<replayed_problem> replay(const results::result_file& recorded, const sweep_options& options,
                                     const problem_source& source) {
    for (const std::string& warning : recorded.warnings) warn(warning);
    std::map<std::string, double> times;
    for (const results::series& row : recorded.benchmarks)
        if (const std::optional<results::benchmark_name> name = results::benchmark_name::parse(row.name))
            times[selection::canonical(name->whole())] = row.time().value_or(HUGE_VAL);

    const problem_context context = recorded_context(recorded.context);
    std::vector<replayed_problem> all;
    for (const std::shared_ptr<const tuning_problem>& problem : source(context)) {
        config_list configs(*problem, context.target, std::nullopt);
        std::vector<double> seconds;
        configs.keep([&](std::size_t place) {
            const auto found = times.extract(
                selection::canonical(results::benchmark_name{problem->key(), configs[place].config}.whole()));
            if (found) seconds.push_back(found.mapped());
            return !found.empty();
        });
        if (seconds.empty()) continue;
        const auto simulate = [&](search_kind kind, std::uint64_t seed) {
            const std::unique_ptr<searcher> search =
                make_searcher(kind, configs.size(), [&] { return configs.describe(context.target); }, seed, true);
            return static_cast<double>(evaluations(*search, seconds, options.compile_jobs));
        };
        double random = 0;
        for (std::uint64_t seed = 0; seed < random_seeds; ++seed)
            random += simulate(search_kind::random, seed) / random_seeds;
        all.push_back({problem->key(), configs.size(), simulate(search_kind::exhaustive, 0), random,
                       simulate(search_kind::guided, 0)});
    }
    return all;
}

} // namespace hiptune::autotune

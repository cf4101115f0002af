#include "algorithms/kernel/t1_problem.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <map>

namespace hiptune::algorithms {
namespace {

using autotune::config_result;
using result_list = std::vector<const config_result*>;
using table = std::vector<std::vector<std::string>>;

void print_table(const table& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const std::vector<std::string>& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += fmt::format("{}{:>{}}", i == 0 ? "" : "  ", row[i], widths[i]);
        fmt::print("{}\n", printable(line.substr(0, line.find_last_not_of(' ') + 1)));
    }
}

/// `passed` has the best config first.
void print_best(const t1_problem& problem, const result_list& passed) {
    constexpr std::size_t most_shown = 10;
    std::vector<std::string> varying;
    for (const autotune::parameter& each : problem.file.parameters)
        if (each.values.size() > 1) varying.push_back(each.name);
    std::vector<std::string> counters = mapped(passed.front()->counters.fields(), &field::key);
    for (const metric& each : problem.metrics)
        if (std::ranges::count(counters, each.name) == 0) counters.push_back(each.name);
    table rows{{"rank", "time (ms)"}};
    for (const std::vector<std::string>& more : {counters, varying, {""}})
        rows.front().insert(rows.front().end(), more.begin(), more.end());
    for (std::size_t rank = 0; rank < passed.size(); ++rank) {
        const config_result& each = *passed[rank];
        if (rank >= most_shown && !each.is_default) continue;
        std::vector<std::string>& row =
            rows.emplace_back(std::vector{std::to_string(rank + 1), fmt::format("{:.5g}", each.seconds() * 1e3)});
        for (const std::string& name : counters)
            row.push_back(
                each.counters.find(name) != nullptr ? fmt::format("{:.5g}", each.counters.at(name).number()) : "-");
        for (const std::string& name : varying) row.push_back(each.config.at(name).display());
        row.emplace_back(each.is_default ? "default" : "");
    }
    print_table(rows);
}

/// Returns the parameter values that all of these configs have and that no config that passed has, which is often
/// the cause.
std::string shared_values(const result_list& failed, const result_list& passed) {
    std::vector<std::string> found;
    for (const field& each : failed.front()->config.fields()) {
        const auto has_it = [&](const config_result* result) {
            return result->config.at(each.key) == each.content;
        };
        if (std::ranges::all_of(failed, has_it) && std::ranges::none_of(passed, has_it))
            found.push_back(each.key + "=" + each.content.display());
    }
    return failed.size() < 3 || passed.empty() || found.empty()
               ? ""
               : fmt::format(" All have {}, which no config that passed has.", join(found, " and "));
}

void print_failures(const std::vector<config_result>& all, const result_list& passed) {
    std::map<std::string_view, result_list> by_kind;
    for (const config_result& each : all)
        if (each.failed) by_kind[each.failed->kind_name()].push_back(&each);
    for (const auto& [kind, failed] : by_kind)
        fmt::print("{} failed with \"{}\".{}\n  For example, {}: {}\n", grouped(failed.size()), kind,
                   printable(shared_values(failed, passed)), printable(results::brief(failed.front()->config)),
                   printable(failed.front()->failed.value_or(autotune::failure{}).message));
}

std::string shell_word(const std::string& word) {
    const bool is_plain = std::ranges::all_of(
        word, [](char c) { return is_word_character(c) || c == '-' || c == '=' || c == '.' || c == '+'; });
    return is_plain ? word : "'" + replaced(word, "'", "'\\''") + "'";
}

void print_winner(const t1_problem& problem, const autotune::sweep_options& sweep, const results::winner& best,
                  bool is_default) {
    const std::string& objective = sweep.objective.counter;
    fmt::print("\nThe winner takes {:.4g} ms.", best.entry.time_ms);
    if (is_default)
        fmt::print(" It is the default config.");
    else if (best.gain && objective.empty())
        fmt::print(" It is {:.2f} times as fast as the default config.", *best.gain);
    else if (best.gain)
        fmt::print(" Its {} is {:.2f} times as good as that of the default config.", printable(objective),
                   *best.gain);
    if (best.is_tie) fmt::print(" The runner-up is within the timing noise.");
    const value macros = problem.kernel.macros(best.entry.config);
    fmt::print(" Compile it with:\n  {}\n",
               printable(join(mapped(macros.fields(),
                                     [](const field& each) {
                                         return shell_word(autotune::macro_option(each.key, each.content));
                                     }),
                              " ")));
    for (const field& each : macros.fields())
        if (each.key.find("loop_unroll_factor") != std::string::npos && each.content == 0 &&
            problem.kernel.mentions(each.key))
            fmt::print("  and remove the line #pragma unroll {}.\n", each.key);
}

} // namespace

void print_summary(const t1_problem& problem, const autotune::sweep_options& sweep,
                   const autotune::problem_results& results, const std::vector<results::winner>& winners) {
    result_list passed;
    for (const config_result& each : results.configs)
        if (!each.failed) passed.push_back(&each);
    // The picker also weighs the noise, so its winner need not have the lowest cost.
    std::ranges::stable_sort(passed, {}, [&](const config_result* each) {
        return std::pair(winners.empty() || each->config != winners.front().entry.config, each->cost());
    });
    if (!passed.empty()) print_best(problem, passed);
    fmt::print("\n{} {} tried, and {} passed.\n", grouped(results.configs.size()),
               results.configs.size() == 1 ? "config was" : "configs were", grouped(passed.size()));
    print_failures(results.configs, passed);
    for (const std::string& sentence : results.checks) fmt::print("{}\n", printable(sentence));
    if (std::ranges::any_of(results.checks, [](const std::string& each) {
            return each.find("output of the default config") != std::string::npos;
        })) {
        fmt::print("The default config itself was not checked: give a reference to be sure of it.\n");
    }
    if (!winners.empty()) print_winner(problem, sweep, winners.front(), passed.front()->is_default);
}

} // namespace hiptune::algorithms

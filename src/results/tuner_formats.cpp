// Reads the results of other tuners: the T4 format, and Kernel Tuner's cache.

#include "base/choice.hpp"
#include "base/strings.hpp"
#include "results/objective.hpp"
#include "results/result_formats.hpp"
#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::results {
namespace {

/// Old versions of Kernel Tuner give this time to a config that failed.
constexpr double failed_time = 1e20;

double seconds_in(const std::string& unit) {
    // Published files write "miliseconds".
    constexpr std::array<std::string_view, 9> names{
        "s", "seconds", "ms", "milliseconds", "us", "microseconds", "ns", "nanoseconds", "miliseconds"};
    const auto index = parse_choice<int>(lower_case(unit), names, "time unit");
    return std::pow(1e-3, index == 8 ? 1 : index / 2);
}

series series_for(const value& problem, const value& config, const value& row) {
    if (!config.is_record()) refuse("its configuration is not a JSON object");
    series result{.name = benchmark_name{problem, config}.format(name_format::json)};
    result.label = row.get("hiptune_label", "").display();
    return result;
}

/// The stated time counts, and the single runs give its noise. `scale` turns both into seconds.
void set_times(series& result, const value& time, const value& runs, double scale) {
    if (runs.is_list() && !runs.items().empty() && std::ranges::all_of(runs.items(), &value::is_number)) {
        const std::vector<double> all =
            mapped(runs.items(), [&](const value& each) { return each.number() * scale; });
        if (all.size() > 1 && std::ranges::all_of(all, is_time)) result.noise = repetition_noise(all);
        if (time.is_null()) result.seconds = {median(all)};
        result.extra.set(runs_key,
                         value::list_of(mapped(all, [](double seconds) { return rounded(seconds * 1e3, 9); })));
    }
    if (time.is_number() && time.number() < failed_time) result.seconds = {time.number() * scale};
    if (result.failed || !result.seconds.empty()) return;
    result.failed = true;
    result.message = time.is_text() ? time.text() : "it has no time";
}

/// Both formats can carry what hiptune knew of the sweep under its own keys.
value context_of(const value& heading, const value& device, const value& arch, const value& objective) {
    value context = heading.get("hiptune_context", value::record());
    if (!context.is_record()) refuse("its hiptune_context is not a JSON object");
    if (device.is_text()) context.set("hdp_name", device);
    if (arch.is_text()) context.set("hdp_gcn_arch_name", arch);
    // Neither format says in which direction another objective is better.
    if (objective.is_text() && objective != "time" && context.find(objective_key) == nullptr)
        context.set("objective", objective);
    return context;
}

series t4_series(const value& row, const value& problem, const std::string& unit) {
    series result = series_for(problem, row.at("configuration"), row);
    const std::string invalidity = lower_case(row.get("invalidity", "correct").display());
    const value correctness = row.get("correctness", 1);
    result.failed = invalidity != "correct" || correctness == 0 || correctness == false;
    if (result.failed)
        result.message = row.get("hiptune_message", invalidity == "correct" ? "correctness" : invalidity).display();
    value time;
    const value measurements = row.get("measurements", value::list());
    for (const value& each : measurements.items()) {
        const std::string name = each.at("name").text();
        const value figure = each.get("value", {});
        const std::string own_unit = each.get("unit", "").display();
        if (lower_case(name) == "time")
            time = figure.is_number() && !own_unit.empty() && figure.number() < failed_time
                       ? figure.number() * seconds_in(own_unit) / seconds_in(unit)
                       : figure;
        else if (figure.is_number())
            result.counters[name] = {{figure.number()}};
    }
    set_times(result, time, row.get("times", {}).get("runtimes", {}), seconds_in(unit));
    return result;
}

series cache_series(const value& row, const value& problem, const std::vector<std::string>& keys) {
    value config = value::record();
    for (const std::string& key : keys) config.set(key, row.at(key));
    series result = series_for(problem, row.get("hiptune_cfg", config), row);
    if (const value* error = row.find("__error__")) {
        result.failed = true;
        result.message = row.get("hiptune_message", *error).display();
    }
    set_times(result, row.get("time", {}), row.get("times", {}), 1e-3);
    for (const auto& [key, figure] : row.fields())
        if (figure.is_number() && key != "time" && key != "block_size_x" && !key.ends_with("_time") &&
            config.find(key) == nullptr)
            result.counters[key] = {{figure.number()}};
    return result;
}

} // namespace

result_file parse_t4(const value& document) {
    const std::string version = document.get("schema_version", "1.").display();
    if (!version.starts_with("1."))
        refuse("it has T4 version {} and this hiptune reads 1: upgrade hiptune", version);
    const value metadata = document.get("metadata", {});
    // T4 names no kernel. The parameters' names at least keep the files of different kernels apart.
    value problem = value::record({{"lvl", "device"}, {"algo", "kernel"}});
    if (const std::vector<value>& rows = document.at("results").items();
        !rows.empty() && rows.front().get("configuration", {}).is_record()) {
        std::vector<std::string> names = mapped(rows.front().at("configuration").fields(), &field::key);
        std::ranges::sort(names);
        problem.set("parameters", join(names, " "));
    }
    problem = metadata.get("hiptune_problem", problem);
    const std::string unit = metadata.get("timeunit", "ms").display();
    result_file file{.context = context_of(metadata, metadata.get("device_name", {}), {}, {})};
    for_each_row(document.at("results").items(),
                 [&](const value& row) { file.benchmarks.push_back(t4_series(row, problem, unit)); });
    return file;
}

result_file parse_kernel_tuner_cache(const value& document) {
    // rocPRIM's tuner adds the algorithm, the architecture and the types.
    const std::string algorithm = document.get("algo_name", "kernel").display();
    value problem =
        value::record({{"lvl", "device"}, {"algo", algorithm.substr(algorithm.starts_with("device_") ? 7 : 0)}});
    if (document.find("algo_name") == nullptr) problem.set("kernel", document.get("kernel_name", ""));
    for (const char* key : {"key_type", "value_type", "problem_size"})
        if (const value* content = document.find(key)) problem.set(key, *content);
    problem = document.get("hiptune_problem", problem);
    const std::vector<std::string> keys = mapped(document.at("tune_params_keys").items(), &value::text);
    result_file file{.context = context_of(document, document.get("device_name", {}), document.get("arch_name", {}),
                                           document.get("objective", {}))};
    for_each_row(document.at("cache").items(),
                 [&](const value& row) { file.benchmarks.push_back(cache_series(row, problem, keys)); });
    if (const value* objective = file.context.find("objective"))
        file.warnings.push_back(
            fmt::format("it was tuned for {}, but hiptune ranks its configs by time", objective->display()));
    return file;
}

} // namespace hiptune::results

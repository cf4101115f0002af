#include "results/conversion.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "results/objective.hpp"
#include "results/result_formats.hpp"
#include "results/statistics.hpp"

#include <algorithm>

namespace hiptune::results {
namespace {

struct tuned_row {
    value config;
    series row; ///< It has the repetitions of all rows of this config.
};

struct one_problem {
    value key;
    std::vector<tuned_row> rows;
};

one_problem problem_of(const result_file& file) {
    one_problem problem;
    std::map<std::string, std::size_t> places;
    for (const series& row : file.benchmarks) {
        const std::optional<benchmark_name> name = row.parsed_name();
        if (!name || !name->names_config())
            refuse(
                "the benchmark '{}' has no \"cfg\" in its name, and this format holds only the configs of a sweep",
                row.name.substr(0, 100));
        if (!name->config.is_record()) {
            warn("a row that is named default_config is left out, because its parameters are not known");
            continue;
        }
        if (problem.key.is_null()) problem.key = name->problem;
        if (identity(name->problem) != identity(problem.key))
            refuse("this format holds one problem, and the file has several, such as {} and {}: choose one with "
                   "--where",
                   brief(problem.key), brief(name->problem));
        const auto [place, is_new] = places.try_emplace(identity(name->config), problem.rows.size());
        series& kept =
            is_new ? problem.rows.emplace_back(tuned_row{name->config, row}).row : problem.rows[place->second].row;
        // A config that failed anywhere has failed.
        if (!is_new && kept.time() && !row.time()) kept = row;
        if (!is_new && kept.time()) kept.seconds.insert(kept.seconds.end(), row.seconds.begin(), row.seconds.end());
    }
    if (problem.rows.empty()) refuse("it has no config to convert");
    return problem;
}

double milliseconds(double seconds) { return rounded(seconds * 1e3, 9); }

value runs_of(const series& row) {
    return row.extra.get(runs_key, value::list_of(mapped(row.seconds, milliseconds)));
}

/// Sorts a failure into T4's kinds, by how hiptune, T4 or Kernel Tuner starts its message.
std::string_view invalidity_of(const series& row) {
    if (row.time()) return "correct";
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kinds{
        {{"compil", "compile"},
         {"timeout", "timeout"},
         {"wrong result", "correctness"},
         {"correctness", "correctness"},
         {"constraints", "constraints"},
         {"invalidconfig", "constraints"}}};
    for (const auto& [start, kind] : kinds)
        if (lower_case(row.message).starts_with(start)) return kind;
    return "runtime";
}

value& with_own_fields(value& entry, const series& row) {
    if (!row.label.empty()) entry.set("hiptune_label", row.label);
    if (!row.time()) entry.set("hiptune_message", row.message);
    return entry;
}

value context_to_keep(const result_file& file) {
    value context = file.context.is_record() ? file.context : value::record();
    if (!file.incomplete.empty() && context.find(incomplete_key) == nullptr)
        context.set(incomplete_key, file.incomplete);
    return context;
}

std::string objective_name(const result_file& file) {
    const std::string counter = objective::parse(file.context_text(objective_key)).counter;
    return counter.empty() ? "time" : counter;
}

/// Kernel Tuner's parameters are flat, so the fields of a nested config get names such as kernels_0_tpt.
void flatten(const value& content, const std::string& name, value& flat) {
    const std::string prefix = name.empty() ? "" : name + "_";
    if (content.is_record()) {
        for (const field& each : content.fields()) flatten(each.content, prefix + each.key, flat);
    } else if (content.is_list() && std::ranges::any_of(content.items(), &value::is_record)) {
        for (std::size_t i = 0; i < content.items().size(); ++i)
            flatten(content.items()[i], prefix + std::to_string(i), flat);
    } else {
        flat.set(name, content.is_list() ? join(mapped(content.items(), &value::display), "x") : content);
    }
}

value cache_entry(const tuned_row& each, value entry) {
    const series& row = each.row;
    if (entry != each.config) entry.set("hiptune_cfg", each.config);
    // rocPRIM's benchmarks call the block size bs, and the templates of its header generator call it block_size_x.
    if (entry.find("bs") != nullptr && entry.find("block_size_x") == nullptr)
        entry.set("block_size_x", value(entry.at("bs")));
    if (const std::optional<double> seconds = row.time()) {
        entry.set("time", milliseconds(*seconds)).set("times", runs_of(row));
        for (const auto& [name, counter] : row.counters)
            if (const std::optional<double> figure = counter.centre(); figure && entry.find(name) == nullptr)
                entry.set(name, *figure);
    } else {
        // That generator takes the least "time" of all entries, so a failure needs a number too.
        const std::string_view kind = invalidity_of(row);
        entry.set("time", 1e20)
            .set("__error__", kind == "compile"       ? "CompilationFailedConfig"
                              : kind == "constraints" ? "InvalidConfig"
                                                      : "RuntimeFailedConfig");
    }
    for (const char* key :
         {"compile_time", "verification_time", "benchmark_time", "strategy_time", "framework_time"})
        entry.set(key, 0);
    return with_own_fields(entry, row);
}

/// Returns the record's JSON without its closing brace, so that the rows can follow on lines of their own.
std::string opened(const value& heading) {
    const std::string text = heading.json();
    return text.substr(0, text.size() - 1);
}

value benchmark_row(const series& measured, std::size_t family, std::size_t repetition, std::size_t repetitions) {
    const bool is_config = measured.parameters.is_record() && measured.parameters.find("cfg") != nullptr;
    const std::string name = is_config ? measured.parameters.json() : measured.name;
    const auto figure = [&](const std::vector<double>& all) {
        return measured.failed || all.empty() ? 0 : all[std::min(repetition, all.size() - 1)];
    };
    const std::vector<double>& cpu_seconds = measured.cpu_seconds.values;
    value row =
        value::record({{"name", name},
                       {"family_index", family},
                       {"per_family_instance_index", 0},
                       {"run_name", name},
                       {"run_type", "iteration"},
                       {"repetitions", repetitions},
                       {"repetition_index", repetition},
                       {"threads", 1},
                       {"iterations", 1},
                       {"real_time", milliseconds(figure(measured.seconds))},
                       {"cpu_time", milliseconds(figure(cpu_seconds.empty() ? measured.seconds : cpu_seconds))},
                       {"time_unit", "ms"}});
    if (measured.failed)
        row.set(measured.skipped ? "skipped" : "error_occurred", true)
            .set(measured.skipped ? "skip_message" : "error_message", measured.message);
    if (!measured.label.empty()) row.set("label", measured.label);
    for (const auto& [key, counter] : measured.counters)
        if (row.find(key) == nullptr && !measured.failed) row.set(key, figure(counter.values));
    for (const auto& [key, content] : measured.extra.fields()) row.set(key, content);
    return row;
}

} // namespace

std::string as_t4(const result_file& file) {
    const one_problem problem = problem_of(file);
    const auto lines = mapped(problem.rows, [&](const tuned_row& each) {
        const std::optional<double> seconds = each.row.time();
        value measurements = value::list(
            {value::record({{"name", "time"},
                            {"value", seconds ? value(milliseconds(*seconds)) : invalidity_of(each.row)},
                            {"unit", "ms"}})});
        for (const auto& [name, counter] : each.row.counters)
            if (const std::optional<double> figure = counter.centre(); figure && seconds)
                measurements.push_back(value::record({{"name", name}, {"value", *figure}, {"unit", ""}}));
        value entry =
            value::record({{"configuration", each.config},
                           {"times", seconds ? value::record({{"runtimes", runs_of(each.row)}}) : value::record()},
                           {"invalidity", invalidity_of(each.row)},
                           {"correctness", seconds ? 1 : 0},
                           {"measurements", measurements},
                           {"objectives", value::list({objective_name(file)})}});
        return with_own_fields(entry, each.row).json();
    });
    const value metadata = value::record({{"timeunit", "milliseconds"},
                                          {"device_name", file.device},
                                          {"hiptune_problem", problem.key},
                                          {"hiptune_context", context_to_keep(file)}});
    return fmt::format("{},\n\"results\":[\n{}\n]}}\n",
                       opened(value::record({{"schema_version", "1.0.0"}, {"metadata", metadata}})),
                       join(lines, ",\n"));
}

std::string as_kernel_tuner_cache(const result_file& file) {
    const one_problem problem = problem_of(file);
    std::vector<value> flat(problem.rows.size(), value::record());
    value lists = value::record();
    for (std::size_t i = 0; i < flat.size(); ++i) {
        flatten(problem.rows[i].config, "", flat[i]);
        for (const auto& [name, content] : flat[i].fields())
            if (value known = lists.get(name, value::list()); std::ranges::count(known.items(), content) == 0)
                lists.set(name, known.push_back(content));
    }
    const std::vector<std::string> keys = mapped(lists.fields(), &field::key);
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < flat.size(); ++i) {
        for (const std::string& key : keys) flat[i].set(key, flat[i].get(key, {}));
        // The key has each value as Python prints it.
        const auto words = mapped(keys, [&](const std::string& key) {
            const value& content = flat[i].at(key);
            return content.is_flag()   ? (content.flag() ? "True" : "False")
                   : content.is_null() ? "None"
                                       : content.display();
        });
        lines.push_back(value(join(words, ",")).json() + ":" + cache_entry(problem.rows[i], flat[i]).json());
    }
    const std::string algorithm = problem.key.get("algo", "kernel").display();
    const std::string name = algorithm == "kernel" ? problem.key.get("kernel", algorithm).display()
                                                   : problem.key.get("lvl", "device").display() + "_" + algorithm;
    value heading = problem.key;
    heading.erase("cache")
        .set("device_name", file.device)
        .set("kernel_name", name)
        .set("algo_name", name)
        .set("arch_name", file.arch)
        .set("tune_params_keys", value::list_of(keys))
        .set("tune_params", lists)
        .set("objective", objective_name(file))
        .set("hiptune_problem", problem.key)
        .set("hiptune_context", context_to_keep(file));
    // Kernel Tuner reopens a cache by cutting off exactly this ending.
    return fmt::format("{},\n\"cache\":{{\n{}}}\n}}", opened(heading), join(lines, ",\n"));
}

std::string as_google_benchmark(const result_file& file) {
    std::vector<value> rows;
    for (std::size_t family = 0; family < file.benchmarks.size(); ++family) {
        const series& each = file.benchmarks[family];
        const std::size_t count = each.failed ? 1 : each.seconds.size();
        for (std::size_t i = 0; i < count; ++i) rows.push_back(benchmark_row(each, family, i, count));
    }
    return format_results(context_to_keep(file), rows);
}

} // namespace hiptune::results

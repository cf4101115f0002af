// Reads the results out of a sweep's journal. Unlike resuming, this needs neither the device nor the same kernels.

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "results/objective.hpp"
#include "results/result_formats.hpp"
#include "selection/problem_key.hpp"

#include <algorithm>
#include <unordered_map>

namespace hiptune::results {
namespace {

value journal_context(const value& heading) {
    return value::record({{"hdp_name", heading.get("device", {})},
                          {"hdp_gcn_arch_name", heading.get("target", {})},
                          {"compiler_version", heading.get("compiler", {})},
                          {"size", heading.get("size", {})},
                          {"l2", heading.get("hot", false) == true ? "hot" : "cold"},
                          {std::string(objective_key), heading.get("objective", {})}});
}

series journal_series(const value& record) {
    series result{.name = benchmark_name{record.at("problem"), record.at("cfg")}.format(name_format::json)};
    if (const value* kind = record.find("failure")) {
        result.failed = true;
        result.message = kind->text() + ": " + record.at("message").text();
    }
    if (const value* exact = record.find(selection::exact_field)) result.extra.set(selection::exact_field, *exact);
    if (record.at("throttled").flag()) result.label = throttled_label;
    for (const value& each : record.at("repetitions").items()) {
        result.seconds.push_back(each.at("seconds").number());
        result.cpu_seconds.values.push_back(each.at("cpu_seconds").number());
        if (each.at("iterations").number() > 1)
            result.noise = std::max(result.noise.value_or(0), each.at("noise").number());
    }
    const value counters = record.get("counters", value::record());
    for (const field& each : counters.fields()) result.counters[each.key] = {{each.content.number()}};
    result.repetitions = result.seconds.size();
    return result;
}

} // namespace

bool is_journal(std::string_view text) {
    // A run may have been killed while it wrote its first heading, so the valid heading can be on any line.
    const std::string heading = fmt::format("\n{{\"format\":\"{}\"", journal_format);
    return text.starts_with(heading.substr(1)) || text.find(heading) != std::string_view::npos;
}

journal_lines read_journal_lines(std::string_view text, const std::function<void(const value&)>& take) {
    journal_lines found;
    for (const std::string& line : split(text, '\n')) {
        if (trim(line).empty()) continue;
        try {
            const value record = value::parse(line);
            if (record.get("format", "") == journal_format)
                found.headings.push_back(record);
            else
                take(record);
        } catch (const error&) {
            ++found.damaged;
        }
    }
    for (const value& heading : found.headings)
        if (heading.get("version", {}) != journal_format_version)
            refuse("it has format version {} and this hiptune reads {}: upgrade hiptune",
                   heading.get("version", {}).json(), journal_format_version);
    return found;
}

result_file parse_journal(std::string_view text) {
    result_file file{.incomplete = "the run is incomplete: this is the journal of a sweep that did not finish"};
    std::unordered_map<std::string, std::size_t> places;
    const auto [headings, damaged] = read_journal_lines(text, [&](const value& record) {
        series result = journal_series(record);
        // A later record of a config replaces an earlier one.
        const std::size_t place = places.try_emplace(result.name, places.size()).first->second;
        file.benchmarks.resize(places.size());
        file.benchmarks[place] = std::move(result);
    });
    if (headings.empty()) refuse("the journal's heading is damaged, so the device of its times is unknown");
    file.context = journal_context(headings.front());
    if (std::ranges::any_of(headings, [&](const value& each) { return journal_context(each) != file.context; }))
        refuse("it joins the journals of different devices or settings: give each a file of its own");
    if (damaged > 0) file.warnings.push_back(fmt::format("{} damaged record(s) were skipped", damaged));
    return file;
}

} // namespace hiptune::results

#include "results/comparison_table.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "results/benchmark_name.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace hiptune::results {
namespace {

std::string duration(std::optional<double> seconds) {
    if (!seconds) return "-";
    double amount = *seconds;
    for (const char* unit : {"s", "ms", "us"}) {
        if (amount >= 1) return fmt::format("{:.4g} {}", amount, unit);
        amount *= 1e3;
    }
    return fmt::format("{:.4g} ns", amount);
}

/// A message may be a compiler's whole log.
std::string shortened(const std::string& note) {
    std::size_t end = 200;
    if (note.size() <= end) return note;
    // The cut must not split a UTF-8 character.
    while (end > 0 && (static_cast<unsigned char>(note[end]) & 0xC0U) == 0x80) --end;
    return note.substr(0, end) + "...";
}

struct table_row {
    std::string verdict, before, after, change, noise, name, note;
};

table_row cells_of(const comparison& each) {
    const std::optional<benchmark_name> parsed = benchmark_name::parse(each.name);
    const auto figure = [&](std::optional<double> number) {
        return each.counter.empty() || !number ? duration(number) : fmt::format("{:.4g}", *number);
    };
    std::string name = parsed ? brief(parsed->whole()) + each.name.substr(each.name.rfind('}') + 1) : each.name;
    if (!each.counter.empty()) name += " [" + each.counter + "]";
    return {each.is_known_failure ? "failed again" : std::string(name_of(each.outcome)),
            figure(each.old_value),
            figure(each.new_value),
            each.change ? fmt::format("{:+.1f}%", 100 * *each.change) : "-",
            each.noise ? fmt::format("{:.2f}%", 100 * *each.noise) : "-",
            printable(name),
            printable(shortened(each.note))};
}

std::vector<table_row> worst_first(const std::vector<comparison>& all) {
    constexpr std::array order{verdict::failed,  verdict::slower, verdict::unclear, verdict::faster,
                               verdict::removed, verdict::added,  verdict::same};
    auto sorted = mapped(all, [](const comparison& each) { return &each; });
    std::ranges::stable_sort(sorted, {}, [&](const comparison* each) {
        return std::tuple(!each->is_regression, std::ranges::find(order, each->outcome),
                          each->outcome == verdict::same ? 0 : -std::abs(each->change.value_or(0)));
    });
    return mapped(sorted, [](const comparison* each) { return cells_of(*each); });
}

std::string verdict_counts(const std::vector<comparison>& all) {
    std::vector<std::string> counts;
    for (std::size_t i = 0; i < verdict_names.size(); ++i)
        if (const auto count = std::ranges::count(all, static_cast<verdict>(i), &comparison::outcome); count > 0)
            counts.push_back(fmt::format("{} {}", count, verdict_names.at(i)));
    return join(counts, ", ");
}

/// `as_text` escapes the file's name and the fault, which are the user's text, so that they cannot become markup.
std::string summary(const run_comparison& run, std::string (*as_text)(const std::string&)) {
    const std::string counts = verdict_counts(run.rows);
    if (!run.fault.empty())
        return fmt::format("Failed: {}{}", as_text(printable(run.title + ": " + run.fault)),
                           counts.empty() ? "" : " (" + counts + ")");
    if (run.is_first)
        return "This is the first night on this kind of machine, so there is nothing to compare: " + counts;
    const auto regressions = std::ranges::count_if(run.rows, &comparison::is_regression);
    return fmt::format("{} regression{}: {}", regressions == 0 ? "No" : std::to_string(regressions),
                       regressions > 1 ? "s" : "", counts);
}

std::string plain(const std::string& text) { return text; }

/// In a code span nothing is a link, a mention or HTML. Its fence is longer than any run of backticks inside.
std::string code_span(const std::string& text) {
    if (trim(text).empty()) return "";
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    const std::string fence(longest + 1, '`');
    return fmt::format("{0}{1}{2}{1}{0}", fence, longest > 0 ? " " : "", replaced(text, "|", "\\|"));
}

/// With several runs, one line says which of them fail, so that nobody has to read every table.
std::string overall(const std::vector<run_comparison>& runs, std::string (*as_text)(const std::string&)) {
    std::vector<std::string> failing;
    for (const run_comparison& run : runs)
        if (!run.fault.empty() || run.has_regression()) failing.push_back(as_text(printable(run.title)));
    if (failing.empty()) return fmt::format("All {} programs pass", runs.size());
    return fmt::format("Failed: {} of {} programs: {}", failing.size(), runs.size(), join(failing, ", "));
}

value json_row(const comparison& each) {
    const auto scaled = [](std::optional<double> number, double scale = 1) {
        return number ? value(*number * scale) : value();
    };
    const bool is_time = each.counter.empty();
    value row = value::record({{"name", each.name},
                               {"verdict", name_of(each.outcome)},
                               {"regression", each.is_regression},
                               {"old_ms", is_time ? scaled(each.old_value, 1e3) : value()},
                               {"new_ms", is_time ? scaled(each.new_value, 1e3) : value()},
                               {"change", scaled(each.change)},
                               {"noise", scaled(each.noise)},
                               {"note", each.note}});
    if (!is_time)
        row.set("counter", each.counter).set("old", scaled(each.old_value)).set("new", scaled(each.new_value));
    return row;
}

} // namespace

std::string terminal_report(const std::vector<run_comparison>& runs) {
    // Names come last, since they can be as long as a line.
    const auto line = [](const table_row& row) {
        return fmt::format("{:<12} {:>10} {:>10} {:>8} {:>7}  {}{}\n", row.verdict, row.before, row.after,
                           row.change, row.noise, row.name, row.note.empty() ? "" : "  (" + row.note + ")");
    };
    std::vector<std::string> sections;
    for (const run_comparison& run : runs) {
        std::string text = runs.size() > 1 ? "== " + printable(run.title) + "\n" : "";
        if (!run.rows.empty()) text += line({"verdict", "old", "new", "change", "noise", "benchmark", ""});
        for (const table_row& row : worst_first(run.rows)) text += line(row);
        sections.push_back(text + (run.rows.empty() ? "" : "\n") + summary(run, plain) + "\n");
    }
    if (runs.size() > 1) sections.push_back(overall(runs, plain) + "\n");
    return join(sections, "\n");
}

std::string markdown_report(const std::vector<run_comparison>& runs) {
    std::vector<std::string> sections;
    if (runs.size() > 1) sections.push_back("**" + overall(runs, code_span) + "**\n");
    for (const run_comparison& run : runs) {
        std::string text = runs.size() > 1 ? "### " + code_span(printable(run.title)) + "\n\n" : "";
        text += "**" + summary(run, code_span) + "**\n";
        for (const std::string& warning : run.warnings)
            text += "\nWarning: " + code_span(printable(warning)) + "\n";
        if (!run.rows.empty())
            text +=
                "\n| Verdict | Benchmark | Old | New | Change | Noise | Note |\n|---|---|--:|--:|--:|--:|---|\n";
        for (const table_row& row : worst_first(run.rows))
            text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", row.verdict, code_span(row.name),
                                row.before, row.after, row.change, row.noise, code_span(row.note));
        sections.push_back(text);
    }
    return join(sections, "\n");
}

std::string json_verdicts(const std::vector<run_comparison>& runs) {
    std::vector<std::string> rows;
    for (const run_comparison& run : runs) {
        for (const comparison& each : run.rows) {
            value row = json_row(each);
            if (runs.size() > 1) row.set("run", run.title);
            rows.push_back(row.json());
        }
        if (!run.fault.empty())
            rows.push_back(
                json_row({.name = run.title, .outcome = verdict::failed, .is_regression = true, .note = run.fault})
                    .json());
    }
    return "[" + join(rows, ",\n") + "]\n";
}

} // namespace hiptune::results

#include "base/fail.hpp"
#include "base/ranges.hpp"
#include "cli/commands.hpp"
#include "command_line/run_program.hpp"
#include "results/compared_runs.hpp"
#include "results/comparison_table.hpp"

namespace hiptune::cli {
namespace {

struct compare_options {
    std::vector<std::string> paths;
    results::gate_options gate;
    std::size_t nights = SIZE_MAX;
    bool json = false;
    bool markdown = false;
};

results::run_comparison evaluate(const results::compared_runs& runs, const compare_options& options) {
    const std::span old_runs = std::span(runs.old_runs).last(std::min(options.nights, runs.old_runs.size()));
    results::run_comparison result = results::compare(old_runs, runs.new_run, options.gate);
    for (const std::string& warning : result.warnings) warn(warning);
    if (result.fault.empty() && result.is_first)
        result.fault = "there is no earlier run with results to compare it with";
    return result;
}

int compare(const compare_options& options) {
    if (options.json && options.markdown) refuse("give --json or --markdown, not both");
    const std::vector<results::compared_runs> all = results::read_compared_runs(options.paths);
    const auto verdicts = mapped(all, [&](const results::compared_runs& runs) { return evaluate(runs, options); });
    const bool has_passed = results::passes(verdicts, options.gate);
    fmt::print("{}", options.json       ? results::json_verdicts(verdicts)
                     : options.markdown ? results::markdown_report(verdicts)
                                        : results::terminal_report(verdicts));
    // The report may have gone to a file, so the cause of the exit status is on stderr too.
    for (const results::run_comparison& each : verdicts)
        if (!each.fault.empty()) refuse("{}: {}", each.title, each.fault);
    return has_passed ? 0 : exit_negative_verdict;
}

} // namespace

void add_compare_command(const flag_parser& program) {
    const auto options = std::make_shared<compare_options>();
    const flag_parser flags = program.command(
        "compare", "Compare a run with earlier ones, and exit with 1 if a benchmark is slower or newly fails",
        "hiptune compare old.json new.json --threshold 5% --markdown");
    flags.list("files", "FILE",
               "The old runs from the oldest on, then the new one. A folder stands for its files in date order",
               [options](const std::string& path) { options->paths.push_back(path); });
    flags.count("--nights", "Use only the last N old runs", options->nights, 1, 100000);
    add_gate_flags(flags, options->gate);
    flags.toggle("--json", "Print the verdicts as JSON", options->json);
    flags.toggle("--markdown", "Print the table in Markdown", options->markdown);
    flags.action([options] { return compare(*options); });
}

} // namespace hiptune::cli

#include "benchmark/peers/versus.hpp"

#include "autotune/program/benchmark_program.hpp"
#include "autotune/program/progress_bar.hpp"
#include "autotune/program/run_program.hpp"
#include "autotune/program/sweep_flags.hpp"
#include "autotune/supervisor/sweep.hpp"
#include "benchmark/workload.hpp"
#include "results/csv.hpp"
#include "system/files.hpp"
#include "text/fail.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::benchmarks {
namespace {

class contender_benchmark final : public autotune::config_autotune_interface {
public:
    explicit contender_benchmark(const contender& who) : who_(who) {}

    [[nodiscard]] value config() const override { return value::record({{"contender", who_.name}}); }
    [[nodiscard]] std::vector<kernel_source> kernels(const device_info& /*target*/) const override {
        return who_.kernels;
    }
    [[nodiscard]] std::vector<autotune::trial> prepare(const autotune::trial_context& context) const override {
        return {who_.prepare(context)};
    }

private:
    const contender& who_;
};

class match_problem final : public autotune::tuning_problem {
public:
    match_problem(value row, match game) : row_(std::move(row)), match_(std::move(game)) {}

    [[nodiscard]] value key() const override { return row_; }
    [[nodiscard]] autotune::work_size work() const override { return match_.work; }
    [[nodiscard]] std::optional<value> incumbent(const device_info& /*target*/) const override {
        return std::nullopt;
    }

    void register_configs(autotune::config_registry& registry, const device_info& /*target*/) const override {
        for (const contender& who : match_.contenders) registry.add<contender_benchmark>(who);
    }

private:
    value row_;
    match match_;
};

/// The workload's cells, then each time in milliseconds. A contender that failed has none.
value timed_row(const autotune::problem_results& problem) {
    value times = value::record({{"ours_ms", {}}, {"peer_ms", {}}, {"ceiling_ms", {}}});
    for (const autotune::config_result& result : problem.configs) {
        const std::string name = result.config.at("contender").text();
        if (result.failed)
            warn(fmt::format("{} failed on {}: {}", name, results::brief(problem.key), result.failed->message));
        times.set(name + "_ms", result.failed ? value() : value(result.seconds() * 1e3));
        if (!result.failed)
            times.set("ceiling_ms",
                      static_cast<double>(problem.work.bytes) / result.ceiling_bytes_per_second * 1e3);
    }
    value row = problem.key;
    for (const field& each : times.fields()) row.set(each.key, each.content);
    return row;
}

std::string as_csv(const std::vector<value>& rows) {
    std::vector<std::string> columns;
    for (const bool times : {false, true})
        for (const value& row : rows)
            for (const field& each : row.fields())
                if (each.key.ends_with("_ms") == times && std::ranges::count(columns, each.key) == 0)
                    columns.push_back(each.key);
    std::string text = results::csv_line(columns);
    for (const value& row : rows) {
        std::vector<std::string> cells;
        for (const std::string& column : columns) {
            const value cell = row.get(column, {});
            if (cell.is_number())
                cells.push_back(fmt::format("{:.6f}", cell.number()));
            else
                cells.push_back(cell.is_text() ? cell.text() : "");
        }
        text += results::csv_line(cells);
    }
    return text;
}

void print_class(const std::string& name, const std::vector<value>& rows) {
    double ours = 0;
    double peer = 0;
    double worst = HUGE_VAL;
    double count = 0;
    for (const value& row : rows) {
        if ((name != "all" && row.get("class", "") != name) || row.at("ours_ms").is_null() ||
            row.at("peer_ms").is_null())
            continue;
        ours += std::log(row.at("ceiling_ms").number() / row.at("ours_ms").number());
        peer += std::log(row.at("ceiling_ms").number() / row.at("peer_ms").number());
        worst = std::min(worst, row.at("peer_ms").number() / row.at("ours_ms").number());
        ++count;
    }
    if (count > 0)
        fmt::print("{:<16} {:>5} {:>8.3f} {:>8.3f} {:>8.2f} {:>10.3f}\n", printable(name), count,
                   std::exp(ours / count), std::exp(peer / count), std::exp((ours - peer) / count), worst);
}

void print_summary(const autotune::sweep_results& results, const std::vector<value>& rows) {
    if (!rows.empty() && !rows.front().at("ceiling_ms").is_null())
        fmt::print("{}: the ceiling is {:.0f} GB/s\n", results.context.target.name,
                   static_cast<double>(results.problems.front().work.bytes) /
                       rows.front().at("ceiling_ms").number() / 1e6);
    fmt::print("{:<16} {:>5} {:>8} {:>8} {:>8} {:>10}\n", "class", "rows", "ours", "peer", "ratio", "worst row");
    std::vector<std::string> classes;
    for (const value& row : rows)
        if (const value* name = row.find("class");
            name != nullptr && std::ranges::count(classes, name->text()) == 0)
            classes.push_back(name->text());
    classes.emplace_back("all");
    for (const std::string& name : classes) print_class(name, rows);
}

} // namespace

int run_versus(const autotune::flag_parser& flags, int argc, const char* const* argv,
               const std::vector<std::string>& columns,
               const std::function<match(const value& row, const autotune::problem_context&)>& make_match) {
    autotune::sweep_options options{.backend = "cuda", .all_are_finalists = true};
    std::vector<value> workload;
    std::string out;
    flags.list("--workload", "FILE.csv", "The problems", [&](const std::string& path) {
        read_workload(path, columns, [&](const value& row) { workload.push_back(row); });
    });
    flags.text("--out", "FILE.csv", "The workload's columns, then each time in milliseconds", out);
    autotune::add_sweep_flags(flags, options);
    flags.action([&] {
        if (workload.empty()) refuse("give the problems with --workload");
        if (options.backend != "cuda") refuse("the peers run only on the cuda backend");
        autotune::plan_output(out, options);
        const auto source = [&](const autotune::problem_context& context) {
            autotune::problem_list problems;
            for (const value& row : workload)
                problems.push_back(std::make_shared<match_problem>(row, make_match(row, context)));
            return problems;
        };
        autotune::progress_bar progress;
        const autotune::sweep_results results = autotune::run_sweep(
            options, source, {.on_result = [&](const value&, const autotune::config_result& result, double done) {
                progress.add(result, done);
            }});
        progress.clear();
        std::vector<value> rows;
        std::ranges::transform(results.problems, std::back_inserter(rows), timed_row);
        if (!out.empty()) write_file(out, as_csv(rows));
        print_summary(results, rows);
        autotune::discard_journal(results);
        const bool ours_failed =
            std::ranges::any_of(rows, [](const value& row) { return row.at("ours_ms").is_null(); });
        return ours_failed && !results.interrupted ? autotune::exit_negative_verdict
                                                   : autotune::exit_status_of(results);
    });
    return flags.run(argc, argv);
}

} // namespace hiptune::benchmarks

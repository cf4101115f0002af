#include "autotune/program/run_program.hpp"
#include "cli/commands.hpp"
#include "results/benchmark_name.hpp"
#include "results/config_header.hpp"
#include "system/files.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>

namespace hiptune::cli {
namespace {

struct pick_options {
    std::vector<std::string> files;
    std::vector<std::string> pooled;
    std::string out;
    bool json = false;
};

results::result_file read_sweep(const std::string& path) {
    results::result_file file = results::parse_results(read_file(path), path);
    const auto names_config = [](const results::series& row) {
        const std::optional<results::benchmark_name> name = results::benchmark_name::parse(row.name);
        return name && name->config.is_record();
    };
    // A shard may have had nothing to do.
    if (file.benchmarks.empty()) return file;
    if (std::ranges::none_of(file.benchmarks, names_config))
        refuse("{}: no benchmark's name has a \"cfg\": sweep with --name_format json", path);
    if (file.arch.empty()) refuse("{}: its context has no hdp_gcn_arch_name, so the GPU is unknown", path);
    return file;
}

void store(const std::vector<results::winner>& winners, const std::string& folder) {
    tables::tuned_table entries;
    for (const results::winner& best : winners) entries.push_back(best.entry);
    tables::update_tables(folder, entries);
    for (const auto& [name, text] : results::config_headers(tables::read_tables(folder)))
        write_file(fmt::format("{}/{}", folder, name), text);
    fmt::print(stderr, "Wrote the tuned table and the config header in {}\n", folder);
}

int pick(const pick_options& options) {
    if (options.files.empty()) refuse("name the result files, as in hiptune pick results.json");
    std::vector<results::result_file> files;
    files.reserve(options.files.size());
    for (const std::string& path : options.files) files.push_back(read_sweep(path));
    const std::vector<results::winner> winners = results::pick(files, options.pooled);
    if (winners.empty()) {
        fmt::print(stderr, "No config passed with a time above zero, so there is nothing to pick.\n");
        return autotune::exit_negative_verdict;
    }
    if (!options.out.empty()) store(winners, options.out);

    value all = value::list();
    for (const results::winner& best : winners) {
        const tables::tuned_entry& entry = best.entry;
        all.push_back(value::record({{"arch", entry.arch},
                                     {"device", entry.device},
                                     {"problem", entry.problem},
                                     {"cfg", entry.config},
                                     {"time_ms", entry.time_ms}}));
        if (!options.json) print_winner(best);
    }
    if (options.json) fmt::print("{}\n", all.json());
    return 0;
}

} // namespace

void print_winner(const results::winner& best) {
    const tables::tuned_entry& entry = best.entry;
    std::string figures = fmt::format("{:.4g} ms", entry.time_ms);
    if (best.noise > 0) figures += fmt::format(" (noise {:.2g}%)", 100 * best.noise);
    if (best.ceiling_fraction > 0) figures += fmt::format(", {:.3f} of the ceiling", best.ceiling_fraction);
    if (best.gain) figures += fmt::format(", {:.2f}x the default", *best.gain);
    if (best.margin) figures += fmt::format(", {:+.1f}% to the next of {}", 100 * *best.margin, best.rivals);
    fmt::print("{}\n  winner: {}\n  {}\n",
               printable(fmt::format("{} on {} ({})", results::brief(entry.problem), entry.device, entry.arch)),
               printable(results::brief(entry.config)), figures);
}

void add_pick_command(const autotune::flag_parser& program) {
    const auto options = std::make_shared<pick_options>();
    const autotune::flag_parser flags =
        program.command("pick", "Pick the best checked config for each GPU model and problem",
                        "hiptune pick fft.json histogram.json --out tuned");
    flags.list("files", "FILE", "Google Benchmark JSON",
               [options](const std::string& path) { options->files.push_back(path); });
    flags.text("--out", "DIR", "Update the tuned table and the C++ config header in this folder", options->out);
    flags.toggle("--json", "Print the winners as JSON", options->json);
    flags.option("--pool", "KEY,...", "One config for all values of these keys, by the summed time",
                 [options](const std::string& keys) { options->pooled = split(keys, ','); });
    flags.action([options] { return pick(*options); });
}

} // namespace hiptune::cli

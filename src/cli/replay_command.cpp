#include "algorithms/recorded_spaces.hpp"
#include "base/choice.hpp"
#include "cli/commands.hpp"

namespace hiptune::cli {
namespace {

struct replay_options {
    std::vector<std::string> files;
    std::vector<std::size_t> budgets;
    std::size_t runs = 20;
    autotune::search_kind search = autotune::search_kind::guided;
    bool json = false;
};

void add_share(std::vector<double>& means, const std::vector<double>& fractions, std::size_t count) {
    for (std::size_t i = 0; i < means.size(); ++i) means[i] += fractions[i] / static_cast<double>(count);
}

int replay(replay_options& options) {
    if (options.files.empty()) refuse("name the recorded spaces, as in hiptune replay sweep.json --budget 50,100");
    if (options.budgets.empty()) options.budgets = {25, 50, 100, 200};
    // Every file is read first, so that a bad one is reported before the long part.
    const auto files = mapped(options.files, algorithms::read_recorded_spaces);
    const std::string_view search = autotune::search_names.at(static_cast<std::size_t>(options.search));
    if (!options.json)
        fmt::print("The best recorded time or objective divided by the best that the {} search found, as a mean of "
                   "{} runs, "
                   "after this many configs:\n{:>7}\n",
                   search, options.runs, fmt::join(options.budgets, " "));
    value rows = value::list();
    std::vector<double> overall(options.budgets.size());
    for (std::size_t file = 0; file < files.size(); ++file) {
        std::vector<double> means(options.budgets.size());
        for (const autotune::recorded_space& each : files[file])
            add_share(means, autotune::fractions_of_best(each, options.search, options.budgets, options.runs),
                      files[file].size());
        add_share(overall, means, files.size());
        for (std::size_t i = 0; i < means.size(); ++i)
            rows.push_back(value::record({{"file", options.files[file]},
                                          {"search", search},
                                          {"budget", options.budgets[i]},
                                          {"fraction_of_best", std::min(1.0, means[i])}}));
        if (!options.json) fmt::print("{:>7.3f}  {}\n", fmt::join(means, " "), printable(options.files[file]));
    }
    if (options.json) fmt::print("{}\n", rows.json());
    if (!options.json && files.size() > 1) fmt::print("{:>7.3f}  mean\n", fmt::join(overall, " "));
    return 0;
}

} // namespace

void add_replay_command(const flag_parser& program) {
    const auto options = std::make_shared<replay_options>();
    const flag_parser flags = program.command("replay", "Measure a search on recorded times, without a GPU",
                                              "hiptune replay sweep.json --budget 50,100 --runs 20");
    flags.list("files", "FILE",
               "Result files, or CSV files with the parameters and then time_ms, which is empty for a failure",
               [options](const std::string& path) { options->files.push_back(path); });
    flags.items("--budget", "N,...",
                "The numbers of configs after which the search is scored (default: 25,50,100,200)",
                [options](const std::string& word) {
                    options->budgets.push_back(flag_parser::parse_count(word, 1, 10000000));
                });
    flags.count("--runs", "The number of seeds that each figure is the mean of (default: 20)", options->runs, 1,
                100000);
    flags.option("--search", "NAME", "exhaustive, random or guided (default)", [options](const std::string& word) {
        options->search = parse_choice<autotune::search_kind>(word, autotune::search_names, "search");
    });
    flags.toggle("--json", "Print the figures as JSON", options->json);
    flags.action([options] { return replay(*options); });
}

} // namespace hiptune::cli

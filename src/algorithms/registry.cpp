#include "algorithms/registry.hpp"

#include "algorithms/fft/module.hpp"
#include "algorithms/histogram/module.hpp"
#include "algorithms/kernel/module.hpp"
#include "base/fail.hpp"
#include "base/strings.hpp"
#include "selection/problem_key.hpp"

#include <set>

namespace hiptune::algorithms {

const std::vector<algorithm>& registry() {
    static const std::vector<algorithm> all{fft_module(), histogram_module(), kernel_module()};
    return all;
}

namespace {

const algorithm& algorithm_of_workload(const std::string& path) {
    std::vector<std::string> choices;
    for (const algorithm& each : registry()) {
        if (each.columns.empty()) continue;
        if (has_headings(path, each.columns)) return each;
        choices.push_back(fmt::format("\"{}\" for {} problems", each.columns.front().name, each.name));
    }
    refuse("{} needs a line of CSV headings, with {}", path, join(choices, " or "));
}

} // namespace

void add_any_workload_flag(const flag_parser& flags, std::vector<workload_row>& rows) {
    flags.list("--workload", "FILE.csv",
               "CSV files with one problem in each row. The headings tell which algorithm a file is for",
               [&rows, seen = std::make_shared<std::set<std::string>>()](const std::string& path) {
                   const algorithm& kind = algorithm_of_workload(path);
                   read_workload(path, kind.columns, [&](const value& cells) {
                       // The row is checked here, so that an error can name its line.
                       kind.check_row(cells);
                       if (seen->insert(selection::canonical(cells)).second) rows.push_back({cells, kind.name});
                   });
               });
}

} // namespace hiptune::algorithms

#include "nightly/night_file.hpp"

#include "base/files.hpp"
#include "results/json_repair.hpp"
#include "results/night_format.hpp"
#include "results/text_encoding.hpp"

#include <set>

namespace hiptune::nightly {
namespace {

/// Returns why the output is not whole, or nothing.
std::string read_output(const std::string& path, night_file& night) {
    const std::string bytes = file_exists(path) ? read_file(path) : "";
    if (bytes.empty())
        return "it wrote no results: it must take --benchmark_out, and its filter must match a benchmark";
    const results::result_file parsed = results::parse_results(bytes, "its output cannot be read");
    const results::repaired_json repaired = results::repair_json(results::to_utf8(bytes));
    night.rows = value::parse(repaired.text).at("benchmarks").items();
    night.context = parsed.context;
    if (!repaired.cut_off.empty()) return "its output ends early: " + repaired.cut_off;
    if (!parsed.incomplete.empty()) return parsed.context_text(results::incomplete_key);
    return parsed.benchmarks.empty() ? "it ran no benchmark" : "";
}

} // namespace

night_file night_file::of_output(const std::string& path, std::string failure) {
    night_file night;
    try {
        const std::string gap = read_output(path, night);
        if (failure.empty()) failure = gap;
    } catch (const error& cause) {
        if (failure.empty()) failure = cause.what();
    }
    if (!failure.empty()) night.context.set(results::incomplete_key, failure);
    return night;
}

night_file merged_results(const std::vector<night_file>& nights) {
    night_file merged{nights.front().context};
    std::set<std::string> earlier_names;
    for (const night_file& night : nights) {
        const std::string& program = night.context.at(results::program_key).text();
        if (const value* failure = night.context.find(results::incomplete_key))
            merged.context.set(results::incomplete_key, program + ": " + failure->display());
        for (value row : night.rows) {
            if (row.get("error_occurred", false) == true || row.get("skipped", false) == true) continue;
            if (earlier_names.contains(row.get("run_name", row.get("name", "")).display()))
                for (const char* key : {"name", "run_name"})
                    if (const value* name = row.find(key)) row.set(key, program + "/" + name->display());
            merged.rows.push_back(std::move(row));
        }
        for (const value& row : night.rows)
            earlier_names.insert(row.get("run_name", row.get("name", "")).display());
    }
    return merged;
}

} // namespace hiptune::nightly

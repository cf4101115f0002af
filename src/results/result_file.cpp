#include "results/result_file.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "results/gzip_file.hpp"
#include "results/json_repair.hpp"
#include "results/night_format.hpp"
#include "results/objective.hpp"
#include "results/result_formats.hpp"
#include "results/text_encoding.hpp"

namespace hiptune::results {
namespace {

void require_version(const result_file& file, std::string_view key, std::string_view what, int known) {
    if (const std::string version = file.context_text(key); !version.empty() && version != std::to_string(known))
        refuse("it {} {} and this hiptune reads {}: upgrade hiptune", what, version, known);
}

result_file parse_document(const value& document) {
    const value* results = document.find("results");
    if (document.find("benchmarks") != nullptr) return parse_google_benchmark(document);
    if (document.find("specializations") != nullptr) return parse_primbench(document);
    if (document.find("cache") != nullptr && document.find("tune_params_keys") != nullptr)
        return parse_kernel_tuner_cache(document);
    const bool is_t4 = results != nullptr && results->is_list() &&
                       (results->items().empty() ? document.find("schema_version")
                                                 : results->items().front().find("configuration")) != nullptr;
    return is_t4 ? parse_t4(document) : parse_google_benchmark(document);
}

result_file parse_json(std::string_view text) {
    repaired_json repaired = repair_json(text);
    const value document = value::parse(repaired.text);
    if (const value* context = document.find("context"); context != nullptr && !context->is_record())
        refuse("its \"context\" is not a JSON object");
    // A later version may have other rows, so this check comes before they are read.
    const result_file heading{.context = document.get("context", {})};
    require_version(heading, "hiptune_format_version", "has format version", result_format_version);
    require_version(heading, night_version_key, "is a night of version", night_format_version);

    result_file file = parse_document(document);
    file.warnings.insert(file.warnings.end(), repaired.warnings.begin(), repaired.warnings.end());
    if (!repaired.cut_off.empty())
        file.incomplete = std::move(repaired.cut_off);
    else if (const std::string cause = file.context_text(incomplete_key); !cause.empty())
        file.incomplete = "the run is incomplete: " + cause;
    return file;
}

void add_costs(result_file& file) {
    const objective goal = objective::parse(file.context_text(objective_key));
    if (goal.counter.empty()) return;
    for (series& row : file.benchmarks) {
        const auto found = row.counters.find(goal.counter);
        row.costs = found == row.counters.end()
                        ? std::vector{0.0}
                        : mapped(found->second.values, [&](double each) { return goal.cost_of(each).value_or(0); });
    }
}

result_file parse_unpacked(std::string_view bytes, bool is_cut_off, std::string_view name) {
    try {
        const std::string text = to_utf8(bytes);
        result_file file = is_journal(text) ? parse_journal(text) : parse_json(text);
        file.name = name;
        add_costs(file);
        file.device = file.context_text("hdp_name");
        const std::string target = file.context_text("hdp_gcn_arch_name");
        file.arch = target.substr(0, target.find(':'));
        if (is_cut_off && file.incomplete.empty()) file.incomplete = "its gzip data is cut off";
        if (!file.incomplete.empty()) file.warnings.insert(file.warnings.begin(), file.incomplete);
        for (std::string& warning : file.warnings) warning = fmt::format("{}: {}", name, warning);
        return file;
    } catch (const not_results& cause) {
        throw not_results(fmt::format("{}: {}", name, cause.what()));
    } catch (const error& cause) {
        refuse("{}: {}", name, is_cut_off ? "its gzip data is cut off" : cause.what());
    }
}

} // namespace

void for_each_row(const std::vector<value>& rows, const std::function<void(const value&)>& read) {
    for (const value& row : rows) {
        constexpr std::size_t max_shown = 100;
        const std::string name = row.get("name", "").display().substr(0, max_shown);
        within(fmt::format("row {}{}", &row - rows.data() + 1, name.empty() ? "" : " (" + name + ")"),
               [&] { read(row); });
    }
}

bool result_file::is_from_hiptune() const { return context.find("hiptune_format_version") != nullptr; }

std::string result_file::context_text(std::string_view key) const {
    const value* found = context.find(key);
    return found != nullptr && !found->is_null() ? found->display() : "";
}

result_file parse_results(std::string_view text, std::string_view name) {
    return parse_unpacked(text, false, name);
}

result_file load_results(const std::string& path, std::string_view name) {
    const unpacked_file contents = read_unpacked(path);
    return parse_unpacked(contents.bytes, contents.is_cut_off, name);
}

std::string format_results(const value& context, const std::vector<value>& rows) {
    return fmt::format("{{\n\"context\": {},\n\"benchmarks\": [{}{}\n]\n}}\n", context.json(),
                       rows.empty() ? "" : "\n", join(mapped(rows, &value::json), ",\n"));
}

result_file read_results(const std::string& path) {
    result_file file = load_results(path, path);
    if (file.benchmarks.empty() && !file.incomplete.empty()) refuse("{}: {}", path, file.incomplete);
    for (const std::string& warning : file.warnings) warn(warning);
    return file;
}

} // namespace hiptune::results

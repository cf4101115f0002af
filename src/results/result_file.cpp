#include "results/result_file.hpp"

#include "results/json_repair.hpp"
#include "results/statistics.hpp"
#include "results/text_encoding.hpp"
#include "system/files.hpp"
#include "text/choice.hpp"

#include <array>
#include <cmath>
#include <unordered_map>

namespace hiptune::results {
namespace {

/// Null is what the repair makes of NaN.
double seconds_of(const value& row) {
    constexpr std::array<std::string_view, 4> units{"s", "ms", "us", "ns"};
    constexpr std::array per_second{1.0, 1e3, 1e6, 1e9};
    const value& time = row.at("real_time");
    if (!time.is_number() && !time.is_null()) refuse("its real_time is not a number");
    return (time.is_null() ? NAN : time.number()) /
           per_second.at(parse_choice<std::size_t>(row.get("time_unit", "ns").display(), units, "time unit"));
}

std::optional<double> counter(const value& row, std::string_view key) {
    const value* found = row.find(key);
    return found != nullptr && found->is_number() ? std::optional(found->number()) : std::nullopt;
}

value extra_fields(const value& row) {
    static const std::vector<std::string> defined =
        split("name family_index per_family_instance_index run_name run_type repetitions repetition_index threads "
              "aggregate_name aggregate_unit iterations real_time cpu_time time_unit label error_occurred "
              "error_message skipped skip_message",
              ' ');
    value extra = value::record();
    for (const field& each : row.fields())
        if (std::ranges::find(defined, each.key) == defined.end()) extra.set(each.key, each.content);
    return extra;
}

struct row_identity {
    std::string benchmark;
    std::string statistic; ///< Empty for a repetition.
};

/// Tells aggregates from repetitions. Before version 1.5 only a suffix did, and "rolling_mean" may be a benchmark.
class row_identifier {
public:
    explicit row_identifier(const std::vector<value>& rows) {
        for (const value& row : rows)
            if (const value* name = row.find("name"); name != nullptr && name->is_text() && !row.find("run_type"))
                ++counts_[name->text()];
    }

    row_identity identify(const value& row) {
        const std::string& name = row.at("name").text();
        const value* type = row.find("run_type");
        const value* run_name = row.find("run_name");
        const std::size_t cut = name.rfind('_');
        row_identity by_suffix{name.substr(0, cut), cut == std::string::npos ? "" : name.substr(cut + 1)};
        if (type == nullptr ? !is_aggregate(name, by_suffix) : *type != "aggregate") {
            aggregated_.reset();
            return {run_name != nullptr ? run_name->text() : name, ""};
        }
        if (run_name != nullptr) by_suffix.benchmark = run_name->text();
        if (const value* statistic = row.find("aggregate_name")) by_suffix.statistic = statistic->text();
        aggregated_ = by_suffix.benchmark;
        return by_suffix;
    }

private:
    [[nodiscard]] std::size_t count(const std::string& name) const {
        const auto found = counts_.find(name);
        return found != counts_.end() ? found->second : 0;
    }

    [[nodiscard]] bool is_aggregate(const std::string& name, const row_identity& parts) const {
        const auto& [base, suffix] = parts;
        if (suffix.empty() || count(name + "_mean") > 0) return false;
        if (suffix == "mean" || suffix == "median" || suffix == "stddev" || suffix == "cv")
            return count(base) > count(name) || (count(base + "_mean") > 0 && count(base + "_stddev") > 0);
        // A statistic of the user's own follows the usual ones.
        return aggregated_ == base && count(name) == 1;
    }

    std::unordered_map<std::string_view, std::size_t> counts_;
    std::optional<std::string> aggregated_; ///< The benchmark, if the last row was an aggregate.
};

/// The rows of one benchmark that tell something.
struct row_group {
    series whole;
    std::optional<double> family;
    std::vector<double> medians = {};
    std::vector<double> means = {};
    std::optional<double> deviation = {};
    double repetitions = 0;
    const value* shown = nullptr; ///< The row whose counters stand for all.

    void add(const value& row, const std::string& statistic) {
        const bool is_error = row.get("error_occurred", false).flag();
        if (is_error || row.get("skipped", false).flag()) return add_failure(row, is_error);
        if (statistic.empty()) {
            whole.seconds.push_back(seconds_of(row));
            // A single sample has no spread, which is not to say that it has no noise.
            if (counter(row, "iterations") != 1 || counter(row, "noise") != 0) add_noise(row);
            shown = &row;
        } else if (!whole.seconds.empty()) {
            return;
        } else if (statistic == "median" || (statistic == "mean" && medians.empty())) {
            (statistic == "median" ? medians : means).push_back(seconds_of(row));
            add_noise(row);
            shown = &row;
        } else if (statistic == "stddev") {
            deviation = seconds_of(row);
            repetitions = counter(row, "repetitions").value_or(0);
        }
    }

    series finish() {
        if (whole.seconds.empty()) take_aggregates();
        if (shown == nullptr) return std::move(whole);
        whole.label = shown->get("label", "").display();
        whole.extra = extra_fields(*shown);
        whole.ceiling_fraction = counter(*shown, "ceiling_fraction").value_or(0);
        if (whole.time()) whole.bytes = counter(*shown, "bytes_per_second").value_or(0) * whole.seconds.back();
        return std::move(whole);
    }

private:
    void add_failure(const value& row, bool is_error) {
        if (whole.failed && !(whole.skipped && is_error)) return;
        whole.failed = true;
        whole.skipped = !is_error;
        whole.message = row.get(is_error ? "error_message" : "skip_message", "").display();
        if (shown == nullptr) shown = &row;
    }

    /// Other programs may mean anything by a counter of this name, so only what can be a share is taken.
    void add_noise(const value& row) {
        if (const std::optional<double> noise = counter(row, "noise"); noise >= 0 && noise < 1)
            whole.noise = std::max(whole.noise, noise);
    }

    void take_aggregates() {
        whole.seconds = medians.empty() ? means : medians;
        const std::optional<double> time = whole.time();
        if (!time || !(deviation >= 0 && deviation < *time * 1e6)) return;
        // Old files do not say how many there were, so few are assumed.
        const auto count = static_cast<std::size_t>(repetitions >= 2 ? std::min(repetitions, 1e9) : 3);
        whole.noise = std::max(whole.noise.value_or(0), repetition_noise(*deviation / *time, count));
    }
};

/// In hiptune's own files a name comes in a second family only for the same problem at another size.
std::vector<series> collect(const std::vector<value>& rows, bool splits_families) {
    row_identifier identifier(rows);
    std::vector<row_group> groups;
    std::unordered_map<std::string, std::size_t> index;
    for (const value& row : rows) {
        try {
            // The fit of a complexity holds no time.
            if (row.find("big_o") != nullptr || (row.find("rms") != nullptr && row.find("real_time") == nullptr))
                continue;
            const auto [name, statistic] = identifier.identify(row);
            const std::optional<double> family = splits_families ? counter(row, "family_index") : std::nullopt;
            const auto [place, is_new] = index.try_emplace(name);
            if (is_new || groups[place->second].family != family) {
                place->second = groups.size();
                groups.push_back({{.name = name}, family});
            }
            groups[place->second].add(row, statistic);
        } catch (const error& cause) {
            constexpr std::size_t max_shown = 100;
            const std::string name = row.get("name", "").display().substr(0, max_shown);
            refuse("row {}{}: {}", &row - rows.data() + 1, name.empty() ? "" : " (" + name + ")", cause.what());
        }
    }
    std::vector<series> all;
    all.reserve(groups.size());
    for (row_group& group : groups) all.push_back(group.finish());
    return all;
}

} // namespace

bool result_file::is_from_hiptune() const { return context.find("hiptune_format_version") != nullptr; }

std::string result_file::context_text(std::string_view key) const {
    const value* found = context.find(key);
    return found != nullptr && !found->is_null() ? found->display() : "";
}

result_file parse_results(std::string_view text, std::string_view name) {
    try {
        const repaired_json repaired = repair_json(to_utf8(text));
        const value document = value::parse(repaired.text);
        const value* rows = document.find("benchmarks");
        if (rows == nullptr || !rows->is_list())
            refuse("it has no list of \"benchmarks\", so it is not Google Benchmark's JSON");
        const value context = document.get("context", value::record());
        if (!context.is_record()) refuse("its \"context\" is not a JSON object");
        if (const std::string version = context.get("hiptune_format_version", result_format_version).display();
            version != std::to_string(result_format_version))
            refuse("it has format version {} and this hiptune reads {}: upgrade hiptune", version,
                   result_format_version);
        result_file file{{}, {}, {}, context};
        file.device = file.context_text("hdp_name");
        const std::string target = file.context_text("hdp_gcn_arch_name");
        file.arch = target.substr(0, target.find(':'));
        file.benchmarks = collect(rows->items(), file.is_from_hiptune());
        for (const std::string& warning : repaired.warnings)
            file.warnings.push_back(fmt::format("{}: {}", name, warning));
        return file;
    } catch (const error& cause) {
        refuse("{}: {}", name, cause.what());
    }
}

result_file read_results(const std::string& path) {
    result_file file = parse_results(read_file(path), path);
    for (const std::string& warning : file.warnings) warn(warning);
    return file;
}

} // namespace hiptune::results

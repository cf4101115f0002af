#include "autotune/supervisor/config_selector.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "selection/problem_key.hpp"

#include <hiptune/tuned.hpp>

#include <algorithm>
#include <span>
#include <unordered_set>

namespace hiptune::autotune {
namespace {

/// A list matches if any item does. A list of numbers also matches as a whole, written as in 8x8.
bool has_field(const value& content, std::span<const std::string> path, std::string_view wanted) {
    if (content.is_list()) {
        std::vector<std::string> items;
        for (const value& item : content.items()) {
            if (!path.empty() && has_field(item, path, wanted)) return true;
            items.push_back(item.display());
        }
        return path.empty() && join(items, "x") == wanted;
    }
    if (path.empty())
        return content.display() == wanted || (content.is_flag() && wanted == (content.flag() ? "1" : "0"));
    const value* next = content.find(path.front());
    return next != nullptr && has_field(*next, path.subspan(1), wanted);
}

bool meets(const value& name, std::string_view condition) {
    const std::size_t equals = condition.find('=');
    return has_field(name, split(condition.substr(0, equals), '.'), condition.substr(equals + 1));
}

} // namespace

std::optional<value> tuning_problem::incumbent(const device_info& target) const {
    if (std::optional<tuned_config> found = find_tuned(target, key())) return std::move(found->config);
    return std::nullopt;
}

std::string name_suffix(const timing_options& timing) {
    return timing.trials != 0 ? fmt::format("/iterations:{}/manual_time", timing.trials) : "/manual_time";
}

selector::selector(const sweep_options& options)
    : options_(options.selection), suffix_(name_suffix(options.timing)) {
    if (const std::string& filter = options_.filter; !filter.empty() && filter != "all") {
        // It is a POSIX extended regular expression, as in Google Benchmark. A leading '-' inverts the filter.
        if (::regcomp(&pattern_, filter.substr(filter.starts_with('-') ? 1 : 0).c_str(),
                      REG_EXTENDED | REG_NOSUB) != 0)
            refuse("--benchmark_filter '{}' is not a regular expression: escape its brackets, or use --where",
                   filter);
        filter_.reset(&pattern_);
    }
    if (options_.shard >= options_.shards)
        refuse("--parallel_instance counts from 0, so it must be below --parallel_instances {}", options_.shards);
    for (const std::string& condition : options_.where)
        if (condition.find('=') == std::string::npos)
            refuse("--where takes field=value, such as bins=100 or cfg.bs=256, not '{}'", condition);
}

bool selector::passes(const results::benchmark_name& name) const {
    if (!options_.where.empty() &&
        !std::ranges::all_of(options_.where, [whole = name.whole()](const std::string& condition) {
            return meets(whole, condition);
        }))
        return false;
    if (!filter_) return true;
    const bool matches =
        ::regexec(filter_.get(), (name.format(options_.names) + suffix_).c_str(), 0, nullptr, 0) == 0;
    return matches != options_.filter.starts_with('-');
}

std::vector<selected_config> selector::select(const tuning_problem& problem, const device_info& target) {
    const value key = problem.key();
    // Most problems of a large workload are excluded by their key alone, which saves listing their configs.
    for (const std::string& condition : options_.where)
        if (!condition.starts_with("cfg") && !meets(key, condition)) return {};

    config_registry registry;
    problem.register_configs(registry, target);
    std::vector<selected_config> all;
    for (std::unique_ptr<config_autotune_interface>& benchmark : registry.take()) {
        value config = benchmark->config();
        all.push_back({std::move(benchmark), std::move(config), all.empty()});
    }
    // Shards may run on nodes with different tuned tables, and all must number the configs alike, so they ignore
    // the incumbent.
    if (const std::optional<value> incumbent =
            options_.shards == 1 && !all.empty() ? problem.incumbent(target) : std::nullopt) {
        if (const auto found = std::ranges::find(all, *incumbent, &selected_config::config); found != all.end()) {
            found->is_incumbent = true;
            if (found != all.begin()) std::rotate(all.begin() + 1, found, found + 1);
        } else if (std::unique_ptr<config_autotune_interface> benchmark = problem.benchmark_for(*incumbent)) {
            value config = benchmark->config();
            all.insert(all.begin() + 1, {std::move(benchmark), std::move(config), false, true});
        }
    }

    std::vector<selected_config> chosen;
    std::unordered_set<std::string> seen;
    for (selected_config& each : all) {
        if (options_.max_configs != 0 && seen.size() == options_.max_configs) break;
        if (!passes({key, each.config}) || !seen.insert(selection::canonical(each.config)).second) continue;
        if (matched_++ % options_.shards == options_.shard) chosen.push_back(std::move(each));
    }
    return chosen;
}

void selector::require_any_match() const {
    if (matched_ == 0)
        refuse("no benchmark matches the filters: a result file, or --benchmark_list_tests in a benchmark program, "
               "shows the names");
}

} // namespace hiptune::autotune

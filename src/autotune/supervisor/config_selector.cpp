#include "autotune/supervisor/config_selector.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace hiptune::autotune {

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
            return results::meets(whole, condition);
        }))
        return false;
    if (!filter_) return true;
    const bool matches =
        ::regexec(filter_.get(), (name.format(options_.names) + suffix_).c_str(), 0, nullptr, 0) == 0;
    return matches != options_.filter.starts_with('-');
}

std::optional<config_list> selector::select(const tuning_problem& problem, const device_info& target) {
    const value key = problem.key();
    // Most problems of a large workload are excluded by their key alone, which saves listing their configs.
    for (const std::string& condition : options_.where)
        if (!condition.starts_with("cfg") && !results::meets(key, condition)) return std::nullopt;

    // Shards may run on nodes with different tuned tables, and all must number the configs alike, so they ignore
    // the incumbent.
    config_list configs(problem, target, options_.shards == 1 ? problem.incumbent(target) : std::nullopt);
    const bool has_filters = filter_ || !options_.where.empty();
    std::size_t passed = 0;
    configs.keep([&](std::size_t place) {
        if (options_.max_configs != 0 && passed == options_.max_configs) return false;
        if (has_filters && !passes({key, configs[place].config})) return false;
        ++passed;
        return matched_++ % options_.shards == options_.shard;
    });
    return configs.size() > 0 ? std::optional(std::move(configs)) : std::nullopt;
}

void selector::require_any_match() const {
    if (matched_ == 0)
        refuse("no benchmark matches the filters: a result file, or --benchmark_list_tests in a benchmark program, "
               "shows the names. In --where, a config's fields start with cfg, as in cfg.bs=256");
}

} // namespace hiptune::autotune

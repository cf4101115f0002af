#include "autotune/search/search_space.hpp"

#include "base/fail.hpp"
#include "base/ranges.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace hiptune::autotune {
namespace {

/// One field of all configs. A config that lacks the field has null there.
using field_columns = std::map<std::string, std::vector<const value*>>;

void collect(const value& content, const std::string& path, std::size_t config, field_columns& columns) {
    if (content.is_record()) {
        for (const field& each : content.fields()) collect(each.content, path + "." + each.key, config, columns);
    } else if (content.is_list()) {
        for (std::size_t i = 0; i < content.items().size(); ++i)
            collect(content.items()[i], fmt::format("{}.{}", path, i), config, columns);
    } else {
        std::vector<const value*>& column = columns[path];
        column.resize(config + 1);
        column.back() = &content;
    }
}

void add_fields(search_space& space, const std::vector<value>& configs) {
    field_columns columns;
    for (std::size_t i = 0; i < configs.size(); ++i) collect(configs[i], "", i, columns);
    space.table.resize(configs.size() * columns.size());
    for (auto& [path, column] : columns) {
        column.resize(configs.size());
        const bool is_number =
            std::ranges::all_of(column, [](const value* each) { return each == nullptr || each->is_number(); });
        std::map<std::string, float> codes;
        for (std::size_t i = 0; i < configs.size(); ++i) {
            if (column[i] == nullptr) continue;
            space.table[i * columns.size() + space.axes.size()] =
                is_number ? static_cast<float>(column[i]->number())
                          : codes.try_emplace(column[i]->json(), codes.size() + 1).first->second;
        }
        space.axes.push_back({path, is_number ? axis_kind::number : axis_kind::category});
    }
}

void add_features(search_space& space, const std::vector<config_estimate>& estimates) {
    const std::size_t count = estimates.front().features.size();
    space.axes.assign(count, {"", axis_kind::feature});
    for (const config_estimate& each : estimates)
        for (std::size_t i = 0; i < count; ++i)
            space.table.push_back(i < each.features.size() && std::isfinite(each.features[i])
                                      ? static_cast<float>(each.features[i])
                                      : 0);
}

} // namespace

search_space space_of(const std::vector<value>& configs, const std::vector<config_estimate>& estimates) {
    search_space space{configs.size()};
    for (std::size_t i = 0; i < estimates.size(); ++i)
        // The search divides by the time, and one NaN would stop it from suggesting anything.
        if (std::isnan(estimates[i].time) || estimates[i].time <= 0)
            refuse("the estimated time of {} is {}: estimate() must give more than 0", configs[i].json(),
                   estimates[i].time);
    if (estimates.empty() || estimates.front().features.empty())
        add_fields(space, configs);
    else
        add_features(space, estimates);
    if (estimates.empty()) return space;
    const auto [fastest, slowest] = std::ranges::minmax(mapped(estimates, &config_estimate::time));
    if (fastest < slowest)
        space.predicted_speeds = mapped(estimates, [least = fastest](const config_estimate& each) {
            return static_cast<float>(least / each.time);
        });
    return space;
}

} // namespace hiptune::autotune

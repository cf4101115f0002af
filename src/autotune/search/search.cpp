#include "autotune/search/search.hpp"

#include "base/fail.hpp"
#include "base/ranges.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace hiptune::autotune {
namespace {

class fixed_order final : public searcher {
public:
    explicit fixed_order(std::vector<std::size_t> order) : searcher(order.size()), order_(std::move(order)) {}

    std::optional<std::size_t> suggest() override {
        while (next_ < order_.size() && is_taken(order_[next_])) ++next_;
        return next_ < order_.size() ? std::optional(order_[next_]) : std::nullopt;
    }
    void observe(std::size_t /*config*/, std::optional<double> /*seconds*/) override {}
    [[nodiscard]] bool learns() const override { return false; }

private:
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
};

void flatten(const value& content, const std::string& path, std::map<std::string, double>& coordinates) {
    if (content.is_record()) {
        for (const field& each : content.fields()) flatten(each.content, path + "." + each.key, coordinates);
    } else if (content.is_list()) {
        for (std::size_t i = 0; i < content.items().size(); ++i)
            flatten(content.items()[i], path + "." + std::to_string(i), coordinates);
    } else if (content.is_number()) {
        // The ratio of two parameter values matters more than their difference, so the scale is logarithmic.
        coordinates[path] = std::log2(1 + std::abs(content.number()));
    } else {
        coordinates[path + "=" + content.display()] = 1;
    }
}

/// Makes one coordinate for each numeric field, and a one-hot coordinate for each value of any other field.
std::vector<std::vector<double>> features_of(const std::vector<selected_config>& configs) {
    std::vector<std::map<std::string, double>> sparse(configs.size());
    std::map<std::string, double> axes;
    for (std::size_t i = 0; i < configs.size(); ++i) {
        flatten(configs[i].config, "", sparse[i]);
        axes.insert(sparse[i].begin(), sparse[i].end());
    }
    std::vector<std::vector<double>> features(configs.size());
    for (const auto& [axis, unused] : axes) {
        const auto column = mapped(sparse, [&, &name = axis](auto& coordinates) { return coordinates[name]; });
        // Every coordinate is scaled to [0, 1], because nothing tells which one matters more.
        const auto [low, high] = std::ranges::minmax(column);
        for (std::size_t i = 0; high > low && i < configs.size(); ++i)
            features[i].push_back((column[i] - low) / (high - low));
    }
    return features;
}

} // namespace

std::unique_ptr<searcher> make_searcher(search_kind kind, std::size_t configs,
                                        const std::function<std::vector<config_estimate>()>& estimates,
                                        std::uint64_t seed, bool has_config_budget) {
    if (kind == search_kind::guided) return make_guided_search(estimates(), has_config_budget);
    std::vector<std::size_t> order(configs);
    std::iota(order.begin(), order.end(), 0);
    if (kind == search_kind::random) std::ranges::shuffle(order, std::mt19937_64(seed));
    return std::make_unique<fixed_order>(std::move(order));
}

std::vector<config_estimate> estimates_of(const std::vector<selected_config>& configs, const device_info& target) {
    std::vector<config_estimate> all;
    all.reserve(configs.size());
    for (const selected_config& each : configs) {
        const double time = all.emplace_back(each.benchmark->estimate(target)).time;
        // The search divides by the time, and one NaN would stop it from suggesting anything.
        if (std::isnan(time) || time <= 0)
            refuse("the estimated time of {} is {}: estimate() must give more than 0", each.config.json(), time);
    }
    if (!all.front().features.empty()) return all;
    std::vector<std::vector<double>> features = features_of(configs);
    for (std::size_t i = 0; i < all.size(); ++i) all[i].features = std::move(features[i]);
    return all;
}

} // namespace hiptune::autotune

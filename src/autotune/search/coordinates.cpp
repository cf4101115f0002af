#include "autotune/search/coordinates.hpp"

#include "results/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

namespace hiptune::autotune {
namespace {

/// Returns up to four of an axis's distinct values, which is enough to tell a switch from a range.
std::set<float> some_values(const search_space& space, std::size_t axis) {
    std::set<float> found;
    for (std::size_t config = 0; config < space.configs && found.size() < 4; ++config)
        found.insert(space.at(config, axis));
    return found;
}

} // namespace

coordinates::coordinates(const search_space& space) : space_(space) {
    std::map<std::string, std::vector<std::size_t>> by_pattern;
    for (std::size_t axis = 0; axis < space.axes.size(); ++axis) {
        const auto& [name, kind, is_compiled] = space.axes[axis];
        const std::set<float> values = some_values(space, axis);
        if (values.size() < 2) continue;
        add({{axis}, kind == axis_kind::feature ? measure::linear : measure::identity});
        if (kind != axis_kind::number) continue;
        if (values.size() > 2) {
            add({{axis}, measure::logarithm});
            add({{axis}, measure::alignment});
        }
        for (std::size_t letter = 0; *values.begin() > 0 && letter < name.size(); ++letter)
            by_pattern[std::string(name).replace(letter, 1, 1, '\0')].push_back(axis);
    }
    for (const auto& [pattern, axes] : by_pattern) {
        if (axes.size() < 2 || axes.size() > 3) continue;
        add({axes, measure::logarithm});
        add({axes, measure::alignment});
    }
    if (are_features()) share_one_scale();
}

/// The cost model has scaled its features by how much they matter, so their proportions are kept.
void coordinates::share_one_scale() {
    double variance = 0;
    for (const coordinate& along : all_) {
        std::vector<double> values(space_.configs);
        for (std::size_t config = 0; config < values.size(); ++config) values[config] = unscaled(along, config);
        variance += std::pow(results::standard_deviation(values), 2) / static_cast<double>(all_.size());
    }
    // The squared gap between two random configs is then 1, on average over the coordinates.
    for (coordinate& along : all_) along.scale = static_cast<float>(1 / std::sqrt(2 * variance));
}

float coordinates::unscaled(const coordinate& along, std::size_t config) const {
    float number = 1;
    for (const std::size_t axis : along.axes) number *= space_.at(config, axis);
    const float size = std::min(std::abs(number), 1e18F);
    switch (along.kind) {
    // A value of 0, which often means "off", lies one octave below 1.
    case measure::logarithm: return size == 0 ? -1 : std::log2(size);
    case measure::alignment:
        return size < 1 ? -1 : static_cast<float>(std::countr_zero(static_cast<std::uint64_t>(size)));
    // Any two values of a float that differ are then at least 1 apart, but for the few with the same low bits.
    case measure::identity: return static_cast<float>(std::bit_cast<std::uint32_t>(number) % 16777213U);
    case measure::linear: break;
    }
    return number;
}

void coordinates::add(coordinate along) {
    // A sample finds the range well enough, and keeps a space of millions quick to start on.
    const std::size_t step = space_.configs / 20000 | 1U;
    float low = HUGE_VALF;
    float high = -HUGE_VALF;
    for (std::size_t config = 0; config < space_.configs; config += step) {
        low = std::min(low, unscaled(along, config));
        high = std::max(high, unscaled(along, config));
    }
    if (along.kind != measure::identity && high <= low) return;
    if (along.kind != measure::identity) along.scale = 1 / (high - low);
    all_.push_back(std::move(along));
}

void coordinates::locate(std::size_t config, std::span<float> place) const {
    for (std::size_t i = 0; i < all_.size(); ++i) place[i] = all_[i].scale * unscaled(all_[i], config);
}

} // namespace hiptune::autotune

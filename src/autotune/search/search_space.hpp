#pragma once

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::autotune {

enum class axis_kind {
    number,   ///< A tuning parameter with numbers as its values.
    category, ///< A tuning parameter whose values are only equal or not. The table holds a number for each value.
    feature,  ///< A coordinate from a cost model, in which equal distances matter equally.
};

struct search_axis {
    std::string name;
    axis_kind kind;
    bool is_compiled = true; ///< It is false if configs that differ only here share their kernel.
};

/// What the guided search knows of a problem's configs before any is timed.
struct search_space {
    std::size_t configs = 0;
    std::vector<search_axis> axes = {};
    std::vector<float> table = {}; ///< One row for each config, with one column for each axis.
    /// The cost model's best time divided by each config's time. It is empty if there is no cost model.
    std::vector<float> predicted_speeds = {};

    [[nodiscard]] float at(std::size_t config, std::size_t axis) const {
        return table[config * axes.size() + axis];
    }
};

/// Takes the axes from the estimates' features, or else from the fields of the configs. `estimates` is empty, or
/// has one for each config.
search_space space_of(const std::vector<value>& configs, const std::vector<config_estimate>& estimates);

} // namespace hiptune::autotune

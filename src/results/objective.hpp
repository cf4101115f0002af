#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hiptune::results {

/// The context key of a sweep that ranks configs by a counter. Its text is that of objective::spelling().
inline constexpr std::string_view objective_key = "hiptune_objective";

// The counters of a sweep that measures energy.
inline constexpr std::string_view power_counter = "power_watts";
inline constexpr std::string_view energy_counter = "energy_joules";

/// What makes one config better than another.
struct objective {
    std::string counter = {}; ///< It is empty for the time.
    bool is_higher_better = false;

    /// Parses NAME, NAME:lower or NAME:higher. A counter's own name may hold a colon.
    static objective parse(const std::string& word);
    [[nodiscard]] std::string spelling() const { return counter + (is_higher_better ? ":higher" : ":lower"); }

    /// Turns the counter's value into one that is better when lower, as a time is. Costs are compared by their
    /// ratios, so there is none for a value that is not above zero.
    [[nodiscard]] std::optional<double> cost_of(double figure) const;
};

} // namespace hiptune::results

#pragma once

#include "autotune/search/search_space.hpp"

#include <hiptune/autotune/tune_kernel.hpp>

namespace hiptune::autotune {

inline constexpr std::size_t max_parameters = 64;
inline constexpr std::size_t max_parameter_values = 65536;
inline constexpr std::size_t max_valid_configs = 4000000;

/// For each parameter, the index of one of its values.
using choice_list = std::vector<std::uint32_t>;

struct condition {
    std::string name; ///< How messages refer to it.
    std::vector<std::size_t>
        uses; ///< The parameters that it depends on. The choices of the others may not be made yet.
    std::function<bool(const choice_list&)> holds;
};

/// Throws unless the name is an identifier, and the values are distinct, within the limit, and can be macros.
void validate(const parameter& each);

/// Returns the record with the chosen values.
value config_of(const std::vector<parameter>& parameters, const choice_list& choices);

/// The inverse of config_of(). Returns nothing if the record has other fields or other values.
std::optional<choice_list> choices_of(const std::vector<parameter>& parameters, const value& config);

/// The combinations of the parameters' values that meet all conditions, in the order of nested loops with the last
/// parameter innermost. Each takes 8 bytes.
class parameter_space {
public:
    /// Throws if a limit is exceeded, or if there is no valid config. The message then names the condition that
    /// removes the last one. An exception from a condition counts only for a config that meets all the others.
    parameter_space(std::vector<parameter> parameters, const std::vector<condition>& conditions);

    [[nodiscard]] std::size_t size() const { return codes_.size(); }
    [[nodiscard]] std::uint64_t combinations() const { return combinations_; }
    [[nodiscard]] value config(std::size_t index) const { return config_of(parameters_, choices(index)); }
    [[nodiscard]] std::optional<std::size_t> find(const value& config) const;

    /// Returns the first config that has as many as possible of the values in `wanted`, which may lack parameters.
    [[nodiscard]] std::size_t nearest(const value& wanted) const;

    /// Describes these configs, in this order, to the guided search.
    [[nodiscard]] search_space describe(std::span<const std::uint32_t> indices) const;

private:
    [[nodiscard]] choice_list choices(std::size_t index) const;

    std::vector<parameter> parameters_;
    std::uint64_t combinations_ = 1;
    std::vector<std::uint64_t> codes_; ///< Sorted. A code is a config's choices as a number in mixed radix.
};

} // namespace hiptune::autotune

#pragma once

#include <hiptune/value.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace hiptune::results {

enum class name_format { json, human, txt };
inline constexpr std::array<std::string_view, 3> name_format_names{"json", "human", "txt"};

struct benchmark_name {
    value problem;
    value config; ///< It is null if the name has no "cfg".

    /// Parses a name in the json or txt format, with or without Google Benchmark's suffixes. Returns nothing for
    /// any other name.
    static std::optional<benchmark_name> parse(std::string_view name);

    /// Whether the name has a config: either its parameters, or rocPRIM's "cfg":"default_config".
    [[nodiscard]] bool names_config() const;

    /// Returns one record with the problem's fields followed by "cfg".
    [[nodiscard]] value whole() const;
    [[nodiscard]] std::string format(name_format style) const;
};

/// Returns a string for comparing problem keys or configs. It does not depend on the order of the record's keys or
/// on the format of the name that it came from.
std::string identity(const value& record);

/// Whether a record has what a condition of --where asks for, such as bins=100 or cfg.bs=256.
bool meets(const value& name, std::string_view condition);

/// Formats a record for people, as in "value_type=int bins=100". A list is written as "8,8", and nested records are
/// flattened.
std::string brief(const value& record);

} // namespace hiptune::results

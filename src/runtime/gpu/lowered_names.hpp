#pragma once

// Only the compiler knows the mangled (lowered) names of a kernel and its symbols, and the cache holds only
// binaries. So the names are appended to the binary. A loader ignores them, because ELF states its own size and PTX
// ends at a null.

#include "base/strings.hpp"

#include <map>

namespace hiptune::runtime {

/// By the names in the source.
using lowered_names = std::map<std::string, std::string>;

inline constexpr std::string_view lowered_names_mark{"\0hiptune lowered names", 22};

inline std::string with_lowered_names(std::string binary, const lowered_names& names) {
    if (!names.empty()) binary += lowered_names_mark;
    for (const auto& [name, lowered] : names) binary += fmt::format("\n{}\n{}", name, lowered);
    return binary;
}

inline lowered_names lowered_names_in(std::string_view binary) {
    const std::size_t mark = binary.rfind(lowered_names_mark);
    const std::vector<std::string> lines = split(binary.substr(std::min(mark, binary.size())), '\n');
    lowered_names names;
    for (std::size_t i = 1; i + 1 < lines.size(); i += 2) names[lines[i]] = lines[i + 1];
    return names;
}

} // namespace hiptune::runtime

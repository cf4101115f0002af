#pragma once

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <span>
#include <string_view>

namespace hiptune {

/// Returns the enumerator that `word` names, or throws a usage error that lists the choices. `names` must be in the
/// order of the enumerators, and `what` says in the message what kind of thing they are.
template <class Enum>
Enum parse_choice(std::string_view word, std::span<const std::string_view> names, std::string_view what) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) refuse("'{}' is not a {}: use {}", word, what, join(names, ", "));
    return static_cast<Enum>(found - names.begin());
}

} // namespace hiptune

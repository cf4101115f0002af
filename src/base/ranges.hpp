#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace hiptune {

/// Returns a vector with `function` of each element, in order. `function` may be a pointer to a member.
template <class Range, class Function>
auto mapped(Range&& range, Function function) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Function&, decltype(*range.begin())>>> all;
    if constexpr (requires { range.size(); }) all.reserve(range.size());
    for (auto&& each : range) all.push_back(std::invoke(function, each));
    return all;
}

} // namespace hiptune

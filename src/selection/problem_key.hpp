#pragma once

// A problem's key is a record that starts with "lvl" and "algo". It must hold every property of the problem that
// can change which config is fastest.

#include <hiptune/size_class.hpp>
#include <hiptune/value.hpp>

#include <string>

namespace hiptune::selection {

/// Returns how many size classes apart two keys are, or 0 if either key has no size class.
double size_class_distance(const value& a, const value& b);

/// Whether two keys agree on everything but the named fields and the size class.
bool same_except(value a, value b, std::initializer_list<std::string_view> free_fields);

/// Returns JSON with sorted keys, so that equal values give equal text.
std::string canonical(const value& key);

} // namespace hiptune::selection

#pragma once

// Python's operators and built-in functions, on JSON values. An integer has 64 bits, and a result beyond that is an
// error. A tuple or a range is a list. Each function throws a usage error where Python would raise an exception.

#include <hiptune/value.hpp>

#include <span>

namespace hiptune::algorithms::python {

/// No list or text that an expression makes may be longer.
inline constexpr std::size_t max_length = 1000000;

using binary_operation = value (*)(const value& left, const value& right);
using function = value (*)(std::span<const value> arguments);

/// Return null if there is no such operator or function. The operators include the comparisons, "in" and "not in".
binary_operation operation_named(std::string_view symbol);
function function_named(std::string_view name);

/// `sign` is '+', '-' or '~'.
value unary(char sign, const value& operand);
value item_at(const value& list, const value& index);
bool is_true(const value& content);
const std::vector<value>& items_of(const value& list);

} // namespace hiptune::algorithms::python

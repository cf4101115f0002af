#pragma once

#include "base/ranges.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hiptune {

/// Unlike std::isdigit, this takes any char.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Empty pieces are kept, so n separators give n + 1 pieces.
std::vector<std::string> split(std::string_view text, char separator);

/// Formats each string or number, with the separator between them.
template <class Range = std::vector<std::string>>
std::string join(const Range& pieces, std::string_view separator) {
    return fmt::format("{}", fmt::join(pieces, separator));
}

/// Replaces every occurrence of `from`, which must not be empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// Whether the character is an ASCII letter, a digit or '_'.
inline bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// Makes a valid C++ name or file name, by replacing each character that is not a letter or a digit with '_'.
std::string identifier(std::string_view text);

/// Formats a number with thousands separators, as in "232,448", regardless of the locale.
std::string grouped(std::uint64_t number);

/// These parse the whole text as a number, regardless of the locale. They return nothing if it is not one.
std::optional<std::int64_t> to_integer(std::string_view text);
std::optional<std::uint64_t> to_unsigned(std::string_view text);
std::optional<double> to_number(std::string_view text);

} // namespace hiptune

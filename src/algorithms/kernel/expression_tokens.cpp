#include "algorithms/kernel/expression_tokens.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hiptune::algorithms {
namespace {

value number_in(const std::string& word) {
    const std::string digits = lower_case(replaced(word, "_", ""));
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 10;
    if (base == 10 && digits.find_first_of(".e") != std::string::npos) {
        if (const std::optional<double> real = to_number(digits); real && std::isfinite(*real)) return *real;
    } else if (base != 10 || !digits.starts_with('0') || digits.find_first_not_of('0') == std::string::npos) {
        std::int64_t whole = 0;
        const char* const last = digits.data() + digits.size();
        const auto [end, problem] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), last, whole, base);
        if (problem == std::errc{} && end == last) return whole;
    }
    refuse("'{}' is not a number of 64 bits, as Python writes one", word.substr(0, 40));
}

/// A word is a name or a number. A sign belongs to it only in an exponent.
std::size_t length_of_word(std::string_view rest, bool is_number) {
    std::size_t end = 0;
    const auto is_exponent_sign = [&] {
        return is_number && (rest[end] == '+' || rest[end] == '-') && (rest[end - 1] | 0x20) == 'e' &&
               !lower_case(rest.substr(0, 2)).ends_with('x');
    };
    while (end < rest.size() && (is_word_character(rest[end]) || rest[end] == '.' || is_exponent_sign())) ++end;
    return end;
}

token next_token(std::string_view rest, std::size_t column) {
    const char first = rest.front();
    if (first == '"' || first == '\'') {
        const std::size_t end = rest.find_first_of(std::string{first, '\\'}, 1);
        if (end == std::string_view::npos || rest[end] != first)
            refuse("the text at column {} is not closed, or has a backslash", column);
        return {std::string(rest.substr(0, end + 1)), rest.substr(1, end - 1), column};
    }
    const bool is_number = is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]));
    if (is_number || is_word_character(first)) {
        const std::string word(rest.substr(0, length_of_word(rest, is_number)));
        // People who write JSON also write its spelling of the Booleans.
        const bool is_flag = word == "True" || word == "False" || word == "true" || word == "false";
        return {word, is_number ? number_in(word) : is_flag ? value(word.ends_with("rue")) : value(), column};
    }
    constexpr std::array<std::string_view, 10> pairs{"**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
    return {std::string(rest.substr(0, std::ranges::count(pairs, rest.substr(0, 2)) > 0 ? 2 : 1)), {}, column};
}

} // namespace

std::vector<token> tokens_of(std::string_view text) {
    std::vector<token> all;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
        token next = next_token(text.substr(at), at + 1);
        at += next.text.size();
        if (next.text == "in" && !all.empty() && all.back().text == "not")
            all.back().text = "not in";
        else
            all.push_back(std::move(next));
    }
    all.push_back({"", {}, text.size() + 1});
    return all;
}

} // namespace hiptune::algorithms

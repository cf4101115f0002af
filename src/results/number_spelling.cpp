#include "results/number_spelling.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace hiptune::results {
namespace {

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

bool is_not_finite(std::string_view magnitude) {
    const std::string word = lower_case(magnitude.substr(0, magnitude.find('(')));
    // Microsoft's C library prints 1.#INF and 1.#QNAN.
    return word == "nan" || word == "inf" || word == "infinity" || word.starts_with("1.#");
}

} // namespace

std::optional<std::string> ungrouped(std::string_view word) {
    const std::size_t first = std::ranges::find_if_not(word, is_digit) - word.begin();
    if (first == 0 || first > 3 || word.front() == '0') return std::nullopt;
    // The last two are no-break spaces.
    for (const std::string_view mark : {",", ".", "'", " ", "\xC2\xA0", "\xE2\x80\xAF"}) {
        std::string_view rest = word.substr(first);
        std::string digits(word.substr(0, first));
        while (rest.starts_with(mark) && rest.size() >= mark.size() + 3 && is_digits(rest.substr(mark.size(), 3))) {
            digits += rest.substr(mark.size(), 3);
            rest.remove_prefix(mark.size() + 3);
        }
        if (rest.empty() && digits.size() > first + (mark == "." ? 3 : 0)) return digits;
    }
    return std::nullopt;
}

bool is_ambiguous_number(std::string_view word) { return std::ranges::count(word, ',') == 1 && ungrouped(word); }

std::string json_spelling(std::string_view word) {
    const std::string sign = word.starts_with('-') ? "-" : "";
    std::string_view magnitude = word.substr(sign.size());
    if (is_not_finite(magnitude)) return "null";
    // Leading zeros are removed, because a decimal comma splits a load average of 0,05 into the list items 0 and
    // 05.
    if (is_digits(magnitude))
        return sign +
               std::string(magnitude.substr(std::min(magnitude.find_first_not_of('0'), magnitude.size() - 1)));
    if (to_number(magnitude)) return std::string(word);
    if (const std::optional<std::string> digits = ungrouped(magnitude)) return sign + *digits;
    const std::size_t point = magnitude.find_last_of(".,");
    if (point == std::string_view::npos) return std::string(word);
    std::string whole(magnitude.substr(0, point));
    if (magnitude[point] == ',') std::ranges::replace(whole, '.', ' ');
    const std::string plain = ungrouped(whole).value_or(whole) + "." + std::string(magnitude.substr(point + 1));
    return to_number(plain) ? sign + plain : std::string(word);
}

} // namespace hiptune::results

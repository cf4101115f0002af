#include "base/strings.hpp"

#include <charconv>

namespace hiptune {
namespace {

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
    Number number{};
    const char* const first = text.data();
    const char* const last = first + text.size();
    const auto [end, problem] = std::from_chars(first, last, number);
    if (problem != std::errc{} || end != last) return std::nullopt;
    return number;
}

} // namespace

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (;;) {
        const std::size_t end = text.find(separator);
        pieces.emplace_back(text.substr(0, end));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size()))
        result.append(text.substr(0, at)).append(to);
    return result.append(text);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lowered;
}

std::string identifier(std::string_view text) {
    std::string name(text);
    for (char& c : name)
        if (!is_word_character(c)) c = '_';
    if (name.empty() || (name[0] >= '0' && name[0] <= '9')) name.insert(0, 1, '_');
    return name;
}

std::string grouped(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::optional<std::int64_t> to_integer(std::string_view text) { return whole_text_as<std::int64_t>(text); }
std::optional<std::uint64_t> to_unsigned(std::string_view text) { return whole_text_as<std::uint64_t>(text); }
std::optional<double> to_number(std::string_view text) { return whole_text_as<double>(text); }

} // namespace hiptune

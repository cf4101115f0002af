#include "runtime/cpu/shared_variables.hpp"

#include "base/strings.hpp"

namespace hiptune::runtime::cpu {
namespace {

constexpr std::size_t nowhere = std::string::npos;

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0) {
    for (std::size_t at = text.find(word, from); at != nowhere; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
            return at;
    }
    return nowhere;
}

/// Overwrites the word with spaces, and returns whether it was there.
bool blank_out(std::string& text, std::string_view word) {
    const std::size_t at = find_word(text, word);
    if (at != nowhere) text.replace(at, word.size(), word.size(), ' ');
    return at != nowhere;
}

/// Turns `float tile[][33]` into `float (*tile)[33] = dynamic_array(tile)`.
void make_pointer(std::string& declaration) {
    const std::size_t open = declaration.find('[');
    if (open == nowhere) return;
    const std::size_t end = declaration.find_last_not_of(" \t\r\n", open - 1) + 1;
    std::size_t start = end;
    while (start > 0 && is_word_character(declaration[start - 1])) --start;
    const std::string name = declaration.substr(start, end - start);
    declaration =
        fmt::format("{0}(*{1}){2} = ::hiptune::runtime::cpu::dynamic_array({1})", declaration.substr(0, start),
                    name, declaration.substr(declaration.find(']', open) + 1));
}

} // namespace

std::string with_host_shared_variables(std::string text) {
    for (std::size_t at = 0; (at = find_word(text, "__shared__", at)) != nowhere;) {
        const std::size_t start = text.find_last_of(";{}\"", at) + 1;
        const std::size_t length = text.find(';', at) - start;
        std::string declaration = text.substr(start, length);
        blank_out(declaration, "static");
        const bool is_dynamic = blank_out(declaration, "extern");
        declaration.replace(at - start, std::string_view("__shared__").size(), "static");
        if (is_dynamic) make_pointer(declaration);
        text.replace(start, length, declaration);
    }
    return text;
}

} // namespace hiptune::runtime::cpu

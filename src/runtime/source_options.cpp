#include "runtime/source_options.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace hiptune::runtime {
namespace {

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// Whether the name consists of identifiers and of these other characters.
bool is_name(const std::string& name, std::string_view punctuation) {
    const auto is_allowed = [&](char c) {
        return is_word_character(c) || punctuation.find(c) != std::string_view::npos;
    };
    return !name.empty() && identifier(name.substr(0, 1)) == name.substr(0, 1) &&
           std::ranges::all_of(name, is_allowed);
}

/// People write several options in one string, and the value of -I or -D as a word of its own.
std::vector<std::string> single_options(const std::vector<std::string>& given) {
    std::vector<std::string> all;
    for (const std::string& each : given) {
        if (each.find_first_of("\n\r") != std::string::npos)
            refuse("the compiler option '{}' has a line break", each);
        const bool is_value = !all.empty() && (all.back() == "-I" || all.back() == "-D" || all.back() == "-U" ||
                                               all.back() == "-include");
        if (is_value) {
            all.back() += each;
            continue;
        }
        // In -DN=8 -1, what follows the space is still the macro's text.
        std::string_view rest = trim(each);
        for (std::size_t at = 0; (at = rest.find(" -", at + 1)) != std::string_view::npos;) {
            if (rest.substr(at + 2).find_first_of(" 0123456789.(") == 0) continue;
            all.emplace_back(trim(rest.substr(0, at)));
            rest.remove_prefix(std::exchange(at, 0) + 1);
        }
        if (!rest.empty()) all.emplace_back(rest);
    }
    return all;
}

/// Returns the option's value if it starts with one of the flags.
std::optional<std::string> value_of(const std::string& option, std::initializer_list<std::string_view> flags) {
    for (const std::string_view flag : flags)
        if (option.starts_with(flag)) return std::string(trim(option.substr(flag.size())));
    return std::nullopt;
}

} // namespace

std::string define_line(const std::string& name, std::string_view text) {
    if (!is_name(name, "(), .")) refuse("'{}' cannot be the name of a macro", name);
    if (has_any(text, {"\n", "\r", "/*", "//", std::string_view("\0", 1)}) || trim(text).ends_with('\\'))
        refuse("the value of {} has a line break, a comment or a final backslash", name);
    return fmt::format("#define {} {}\n", name, text);
}

std::string line_directive(std::string_view file) {
    return fmt::format("#line 1 \"{}\"\n", replaced(replaced(printable(file), "\\", "\\\\"), "\"", "\\\""));
}

source_options::source_options(const kernel_source& source) : include_folders{folder_of(source.file)} {
    if (!is_name(source.name, ":<>, *&+-.()")) refuse("'{}' cannot be the name of a kernel", source.name);
    for (const std::string& symbol : source.symbols)
        if (!is_name(symbol, ":")) refuse("'{}' cannot be the name of a symbol", symbol);
    for (const std::string& option : single_options(source.options)) {
        if (const auto macro = value_of(option, {"-D", "--define-macro="})) {
            const std::size_t equals = macro->find('=');
            directives += define_line(macro->substr(0, equals),
                                      equals == std::string::npos ? "1" : macro->substr(equals + 1));
        } else if (const auto name = value_of(option, {"-U", "--undefine-macro="})) {
            if (!is_name(*name, "")) refuse("'{}' cannot be the name of a macro", *name);
            directives += fmt::format("#undef {}\n", *name);
        } else if (const auto header = value_of(option, {"-include=", "-include", "--pre-include="})) {
            if (has_any(*header, {"\""})) refuse("the file of '{}' cannot be included", option);
            directives += fmt::format("#include \"{}\"\n", *header);
        } else if (const auto folder = value_of(option, {"-I=", "-I", "--include-path="})) {
            include_folders.push_back(*folder);
        } else if (const auto year = value_of(option, {"-std=c++", "--std=c++", "-std=gnu++"})) {
            standard = year->starts_with('2') ? 20 : 17;
        } else if (option == "-use_fast_math" || option == "--use_fast_math" || option == "-ffast-math") {
            has_fast_math = true;
        } else {
            others.push_back(option);
        }
    }
}

} // namespace hiptune::runtime

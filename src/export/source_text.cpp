#include "export/source_text.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <cmath>
#include <limits>

namespace hiptune::exporting {

std::string inlined(std::string_view headers) {
    std::string text;
    std::vector<bool> open_is_dropped;
    for (const std::string& line : split(headers, '\n')) {
        bool drop = line == "#pragma once" || line.starts_with("#include") ||
                    (line.starts_with("#define HIPTUNE_") && line.ends_with("_HPP"));
        if (line.starts_with("#if")) {
            drop = line.starts_with("#ifndef HIPTUNE_");
            open_is_dropped.push_back(drop);
        } else if (line.starts_with("#endif")) {
            drop = open_is_dropped.back();
            open_is_dropped.pop_back();
        }
        if (!drop && !(line.empty() && text.ends_with("\n\n"))) text += line + '\n';
    }
    return std::string(trim(text)) + '\n';
}

std::string_view after_shared_code(std::string_view source, std::string_view shared_code) {
    if (!source.starts_with(shared_code)) fail(error_kind::compile, "a kernel does not start with the shared code");
    return trim(source.substr(shared_code.size()));
}

std::string comment(std::string_view text, std::string_view indent) {
    const std::size_t width = 112 - indent.size();
    const std::string plain = printable(text);
    std::string lines;
    for (std::string_view rest = trim(plain); !rest.empty();) {
        const std::size_t gap = rest.size() <= width ? std::string::npos : rest.find_last_of(" ,", width);
        const std::string_view line = rest.substr(0, gap == std::string::npos ? gap : gap + 1);
        const std::string_view shown = trim(line);
        // A backslash would join the next line to this one, and so would its trigraph.
        const bool joins = shown.ends_with('\\') || shown.ends_with("?\?/");
        lines += fmt::format("// {}{}{}\n", indent, shown, joins ? " ." : "");
        rest = trim(rest.substr(line.size()));
    }
    return lines;
}

std::string literal(double number) {
    if (std::isinf(number)) return fmt::format("{}std::numeric_limits<float>::infinity()", number < 0 ? "-" : "");
    return fmt::format("{:a}", number);
}

std::string literal(float number) { return literal(double{number}) + (std::isinf(number) ? "" : "F"); }

std::string literal(std::int64_t number) {
    // The magnitude of the least int64_t does not fit in a signed literal.
    return number == std::numeric_limits<std::int64_t>::min() ? "INT64_MIN" : std::to_string(number);
}

std::string literal(unsigned long long number) { return std::to_string(number) + "ULL"; }

} // namespace hiptune::exporting

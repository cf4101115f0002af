#include "runtime/translation_unit.hpp"

#include "base/digest.hpp"
#include "base/fail.hpp"
#include "base/strings.hpp"
#include "embedded/prelude_types.hpp"
#include "runtime/portable_names.hpp"

#include <algorithm>

namespace hiptune::runtime {

std::string translation_unit(std::string_view backend, std::string_view prelude, const kernel_source& source,
                             const scanned_source& scanned) {
    std::string text =
        fmt::format("#define HIPTUNE_RUNTIME_COMPILED 1\n{}{}{}{}{}{}{}\n\n{}", embedded::prelude_types, prelude,
                    missing_definitions(scanned, backend), line_directive("compiler options"),
                    scanned.options().directives, line_directive(source.file.empty() ? source.name : source.file),
                    source.text, line_directive("the names of the kernel and its symbols"));
    // The lookup of ::name follows a using-directive only if the global namespace itself has no such name.
    for (const std::string& symbol : source.symbols)
        if (symbol.find(':') == std::string::npos)
            text += fmt::format(
                "namespace {0} {{ __device__ struct {1}_t {{ char hiptune_none; }} {1}; }} using namespace {0};\n",
                absent_namespace, symbol);
    return text;
}

std::string prelude_digest(std::string_view prelude) {
    return digest({embedded::prelude_types, prelude, portable_names_digest()});
}

void fail_compilation(std::string_view log) {
    constexpr std::size_t max_errors = 3;
    constexpr std::size_t max_length = 2000;
    std::vector<std::string> errors;
    for (const std::string& line : split(log, '\n'))
        // g++ reports an error inside a macro at its definition, and names the user's line only in a note.
        if (const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
            errors.size() < max_errors && std::ranges::count(errors, line) == 0 &&
            (has("error") || has("undefined reference") || (!errors.empty() && has("in expansion of macro"))))
            errors.push_back(line);
    const std::string summary = errors.empty() ? std::string(trim(log)) : join(errors, "; ");
    fail(error_kind::compile, "the kernel does not compile: {}", summary.substr(0, max_length));
}

} // namespace hiptune::runtime

#pragma once

// Helpers that write C++ text: inlined headers, comments and exact literals.

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace hiptune::exporting {

/// Returns the headers without their include guards and #include lines, so that they can be put inside a namespace.
std::string inlined(std::string_view headers);

/// Returns the rest of a kernel's source after `shared_code`, so that a file with several kernels holds that code
/// only once. Throws if the source does not start with it.
std::string_view after_shared_code(std::string_view source, std::string_view shared_code);

/// Returns the text as wrapped comment lines. No text can end the comment early, or extend it to the next line.
std::string comment(std::string_view text, std::string_view indent = "");

/// Each of these returns a literal that the compiler reads back as exactly the same number.
std::string literal(float number);
std::string literal(double number);
inline std::string literal(std::int32_t number) { return std::to_string(number); }
std::string literal(std::int64_t number);
inline std::string literal(std::uint32_t number) { return std::to_string(number); }
std::string literal(unsigned long long number);

/// The limit on a file's tables. Compilers need about a second and 100 MB for every 100,000 numbers.
inline constexpr std::size_t max_table_numbers = std::size_t{1} << 22;

/// Returns the definition of a constant array, from the bytes of its numbers.
template <class Number>
std::string array_definition(std::string_view type, std::string_view name, std::span<const std::byte> bytes) {
    constexpr std::size_t per_line = 4;
    std::string text = "const " + std::string(type) + " " + std::string(name) + "[] = {";
    for (std::size_t i = 0; i < bytes.size() / sizeof(Number); ++i) {
        Number number{};
        std::memcpy(&number, &bytes[i * sizeof number], sizeof number);
        text += (i % per_line == 0 ? "\n    " : " ") + literal(number) + ",";
    }
    return text + "\n};\n";
}

} // namespace hiptune::exporting

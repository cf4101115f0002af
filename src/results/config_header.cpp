#include "results/config_header.hpp"

#include "results/benchmark_name.hpp"
#include "text/fail.hpp"
#include "text/strings.hpp"

#include <algorithm>
#include <set>

namespace hiptune::results {
namespace {

using tables::tuned_entry;

/// Octal escapes, unlike hexadecimal ones, end after three digits whatever follows.
std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        literal += byte < 0x20 || byte >= 0x7f || c == '"' || c == '\\' || c == '?' ? fmt::format("\\{:03o}", byte)
                                                                                    : std::string(1, c);
    }
    return literal + '"';
}

/// A key from a file as a C++ name, which must not be a keyword or one of the header's own names.
std::string member_name(std::string_view key) {
    static const std::vector<std::string> taken =
        split("alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
              "char32_t class co_await co_return "
              "co_yield compl concept const const_cast consteval constexpr constinit continue decltype default "
              "delete do double dynamic_cast "
              "else enum explicit export extern false float for friend goto if inline int long mutable namespace "
              "new noexcept not not_eq "
              "nullptr operator or or_eq private protected public register reinterpret_cast requires return short "
              "signed sizeof static "
              "static_assert static_cast struct switch template this thread_local throw true try typedef typeid "
              "typename union unsigned "
              "using virtual void volatile wchar_t while xor xor_eq config std arch set assign problem type_class",
              ' ');
    const std::string name = identifier(key);
    return std::ranges::find(taken, name) != taken.end() ? name + "_" : name;
}

void write_members(std::string& out, const value& record, const std::string& indent) {
    std::set<std::string> used;
    for (const auto& [key, content] : record.fields()) {
        std::string name = member_name(key);
        while (!used.insert(name).second) name += '_';
        const auto constant = [&](std::string_view type, std::string_view declarator, std::string_view initial) {
            out += fmt::format("{}static constexpr {} {} = {};\n", indent, type, declarator, initial);
        };
        const auto nested = [&](const std::string& type, const value& members) {
            out += fmt::format("{}struct {} {{\n", indent, type);
            write_members(out, members, indent + "    ");
            out += indent + "};\n";
        };
        const auto is_list_of = [&, &list = content](bool (value::*test)() const) {
            return list.is_list() && !list.items().empty() && std::ranges::all_of(list.items(), test);
        };
        if (content.is_record()) {
            nested(name + "_config", content);
        } else if (is_list_of(&value::is_record)) {
            for (std::size_t i = 0; i < content.items().size(); ++i)
                nested(fmt::format("{}_{}", name, i), content.items()[i]);
        } else if (is_list_of(&value::is_integer)) {
            const std::string json = content.json();
            constant("long long", name + "[]", "{" + json.substr(1, json.size() - 2) + "}");
        } else if (content.is_flag() || content.is_number()) {
            const char* whole = content.is_flag() ? "bool" : "long long";
            constant(content.is_flag() || content.is_integer() ? whole : "double", name, content.json());
        } else {
            constant("std::string_view", name, string_literal(content.display()));
        }
    }
}

/// "i4" for a 4-byte integer, "f8" for a double; "" if the name is not known.
std::string type_class(std::string_view name) {
    static const std::map<std::string_view, std::string_view> known{
        {"int8_t", "i1"},   {"uint8_t", "i1"},  {"char", "i1"},      {"short", "i2"},      {"int16_t", "i2"},
        {"uint16_t", "i2"}, {"int", "i4"},      {"int32_t", "i4"},   {"uint32_t", "i4"},   {"unsigned", "i4"},
        {"int64_t", "i8"},  {"uint64_t", "i8"}, {"int128_t", "i16"}, {"uint128_t", "i16"}, {"half", "f2"},
        {"bfloat16", "f2"}, {"float", "f4"},    {"double", "f8"}};
    const auto found = known.find(name.substr(name.rfind(':') + 1));
    return found != known.end() ? std::string(found->second) : "";
}

/// The columns of the header's index: every key of every problem, in the order of first appearance.
struct key_column {
    std::string key;
    bool is_integer = true;

    [[nodiscard]] bool is_type() const { return !is_integer && key.ends_with("_type"); }
    [[nodiscard]] std::string name() const { return member_name(key); }

    [[nodiscard]] std::string declaration() const {
        if (is_type()) return "type_class " + name();
        return (is_integer ? "long long " : "std::string_view ") + name();
    }

    [[nodiscard]] std::string initialiser(const value& problem) const {
        if (is_integer) return problem.get(key, 0).json();
        const value content = problem.get(key, "");
        // A list, such as a shape, is spelt 64x128.
        const std::string text = content.is_list()
                                     ? join(split(content.json().substr(1, content.json().size() - 2), ','), "x")
                                     : content.display();
        if (!is_type()) return string_literal(text);
        const std::string kind = type_class(text);
        return fmt::format("{{{}, {}}}", kind.empty() ? "0" : kind.substr(1), kind.starts_with('f'));
    }
};

std::vector<key_column> key_columns(const std::vector<const tuned_entry*>& entries) {
    std::vector<key_column> columns;
    for (const tuned_entry* entry : entries) {
        for (const field& each : entry->problem.fields()) {
            if (each.key == "lvl" || each.key == "algo") continue;
            auto column = std::ranges::find(columns, member_name(each.key), &key_column::name);
            if (column == columns.end()) column = columns.insert(column, {each.key});
            column->is_integer = column->is_integer && each.content.is_integer();
        }
    }
    return columns;
}

constexpr std::string_view header_template = R"(// Written by `hiptune pick`; run it again rather than editing this.
//
//     using best = config<find(problem{{"gfx90a"}}.set("value_type", class_of<int>).set("bins", 100))>;
//
// find() takes the nearest problem. A type stands for all of its size and kind, then for other kinds and sizes, and
// an architecture that was not tuned borrows from another.
#pragma once

#include <string_view>
#include <type_traits>

namespace hiptune::tuned::{0} {{

struct type_class {{
    unsigned bytes;
    bool floating;
}};

template <class T>
inline constexpr type_class class_of{{sizeof(T), !std::is_integral_v<T>}};

struct problem {{
    std::string_view arch;
{1}
    /// Sets a field by its name. A name that no tuned problem has is passed over.
    template <class T>
    constexpr problem& set([[maybe_unused]] std::string_view key, [[maybe_unused]] T content) {{
{6}        return *this;
    }}

private:
    template <class Field, class T>
    static constexpr void assign(Field& field, T content) {{
        if constexpr (std::is_convertible_v<T, Field>) field = static_cast<Field>(content);
    }}
}};

inline constexpr problem problems[] = {{
{2}}};
inline constexpr int problem_count = {3};

template <int Index>
struct config;
{4}
constexpr double gap(std::string_view a, std::string_view b) {{ return a == b ? 0 : 1e3; }}
constexpr double gap(long long a, long long b) {{
    const double low = static_cast<double>(a < b ? a : b), high = static_cast<double>(a < b ? b : a);
    return a == b ? 0 : (low > 0 ? 1 - low / high : 1);
}}
constexpr double gap(type_class a, type_class b) {{
    return (a.floating == b.floating ? 0 : 0.1) + 100 * gap(a.bytes, b.bytes);
}}

constexpr int find(const problem& wanted) {{
    int best = 0;
    double least = 1e300;
    for (int i = 0; i < problem_count; ++i) {{
        const problem& tuned = problems[i];
        // What was timed on the emulator says nothing of a GPU.
        double distance = gap(wanted.arch, tuned.arch) * (tuned.arch == "cpu" ? 1e6 : 1e3);
{5}        if (distance < least) {{
            best = i;
            least = distance;
        }}
    }}
    return best;
}}

}} // namespace hiptune::tuned::{0}
)";

std::string header_for(const std::string& algorithm, const std::vector<const tuned_entry*>& entries) {
    const std::vector<key_column> columns = key_columns(entries);
    std::string members;
    std::string gaps;
    std::string setters;
    for (const key_column& column : columns) {
        members += fmt::format("    {}{{}};\n", column.declaration());
        setters += fmt::format("        if (key == {}) assign(this->{}, content);\n", string_literal(column.key),
                               column.name());
        gaps += fmt::format("        distance += gap(wanted.{0}, tuned.{0});\n", column.name());
    }
    std::string rows;
    std::string configs;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const tuned_entry& entry = *entries[i];
        std::vector<std::string> cells{string_literal(entry.arch)};
        for (const key_column& column : columns) cells.push_back(column.initialiser(entry.problem));
        rows += fmt::format("    {{{}}},\n", join(cells, ", "));
        // As a literal, so that no text from a file can end the comment.
        configs += fmt::format("\n// Based on {}\ntemplate <>\nstruct config<{}> {{\n",
                               string_literal(entry.device + ": " + brief(entry.problem)), i);
        if (entry.config.is_record()) write_members(configs, entry.config, "    ");
        configs += "};\n";
    }
    return fmt::format(header_template, algorithm, members, rows, entries.size(), configs, gaps, setters);
}

} // namespace

std::map<std::string, std::string> config_headers(const tables::tuned_table& table) {
    std::map<std::string, std::vector<const tuned_entry*>> by_algorithm;
    for (const tuned_entry& entry : table)
        by_algorithm[member_name(entry.problem.get("algo", "unnamed").display())].push_back(&entry);
    std::map<std::string, std::string> headers;
    for (const auto& [algorithm, entries] : by_algorithm)
        headers["config_" + algorithm + ".hpp"] = header_for(algorithm, entries);
    return headers;
}

} // namespace hiptune::results

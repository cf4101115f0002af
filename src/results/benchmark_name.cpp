#include "results/benchmark_name.hpp"

#include "base/strings.hpp"
#include "results/result_file.hpp"
#include "selection/problem_key.hpp"

#include <hiptune/error.hpp>

#include <span>

namespace hiptune::results {
namespace {

std::string unquoted(const value& content, bool with_keys) {
    if (content.is_list())
        return "[" +
               join(mapped(content.items(), [=](const value& item) { return unquoted(item, with_keys); }), ",") +
               "]";
    if (!content.is_record()) return content.display();
    const auto parts = mapped(content.fields(), [=](const field& each) {
        return (with_keys ? each.key + ":" : "") + unquoted(each.content, with_keys);
    });
    return with_keys ? "{" + join(parts, ",") + "}" : "<" + join(parts, ",") + ">";
}

/// A word may hold commas between angle brackets, as in custom_type<float,float>.
std::size_t end_of_word(std::string_view text, std::string_view stops) {
    std::size_t end = 0;
    for (int angles = 0; end < text.size() && (angles > 0 || stops.find(text[end]) == std::string_view::npos);
         ++end)
        angles += (text[end] == '<' ? 1 : 0) - (text[end] == '>' ? 1 : 0);
    return end;
}

/// A word becomes a number only if printing that number gives the same word, so 007 and 1e3 stay text.
std::string word_as_json(std::string_view word) {
    const std::optional<std::int64_t> whole = to_integer(word);
    const std::optional<double> number = to_number(word);
    const bool is_literal = word == "true" || word == "false" || (whole && std::to_string(*whole) == word) ||
                            (!whole && number && value(*number).json() == word);
    return is_literal ? std::string(word) : value(word).json();
}

/// Puts the quotes back into a txt name. A value may hold colons, as in rocprim::half.
std::string requoted(std::string_view name) {
    std::string json;
    std::string brackets;
    bool expects_key = false;
    for (; !name.empty(); name = trim(name)) {
        if (const char mark = name.front(); std::string_view("{}[],").find(mark) != std::string_view::npos) {
            if (json.ends_with(':') && (mark == ',' || mark == '}')) json += "\"\"";
            if (mark == '{' || mark == '[') brackets += mark;
            if ((mark == '}' || mark == ']') && !brackets.empty()) brackets.pop_back();
            expects_key = (mark == '{' || mark == ',') && brackets.ends_with('{');
            json += mark;
            name.remove_prefix(1);
            continue;
        }
        const std::size_t end = end_of_word(name, expects_key ? ":" : "{}[],");
        const std::string_view word = trim(name.substr(0, end));
        json += expects_key ? value(word).json() + ':' : word_as_json(word);
        name.remove_prefix(expects_key ? std::min(end + 1, name.size()) : end);
        expects_key = false;
    }
    return json;
}

void collect_brief(const value& record, std::vector<std::string>& words) {
    for (const field& each : record.fields()) {
        const value& content = each.content;
        if (content.is_record()) {
            collect_brief(content, words);
        } else if (content.is_list() && !content.items().empty() && content.items().front().is_record()) {
            for (const value& item : content.items()) words.push_back("(" + brief(item) + ")");
        } else if (each.key != "lvl") {
            const std::string text = unquoted(content, true);
            words.push_back(each.key + "=" + (content.is_list() ? text.substr(1, text.size() - 2) : text));
        }
    }
}

/// A list matches if any item does. A list of numbers also matches as a whole, written as in 8x8.
bool has_field(const value& content, std::span<const std::string> path, std::string_view wanted) {
    if (content.is_list()) {
        std::vector<std::string> items;
        for (const value& item : content.items()) {
            if (!path.empty() && has_field(item, path, wanted)) return true;
            items.push_back(item.display());
        }
        return path.empty() && join(items, "x") == wanted;
    }
    if (path.empty())
        return content.display() == wanted || (content.is_flag() && wanted == (content.flag() ? "1" : "0"));
    const value* next = content.find(path.front());
    return next == nullptr ? wanted.empty() : has_field(*next, path.subspan(1), wanted);
}

} // namespace

bool meets(const value& name, std::string_view condition) {
    const std::size_t equals = condition.find('=');
    return has_field(name, split(condition.substr(0, equals), '.'), condition.substr(equals + 1));
}

std::optional<benchmark_name> benchmark_name::parse(std::string_view name) {
    const std::size_t end = name.rfind('}');
    if (!name.starts_with('{') || end == std::string_view::npos) return std::nullopt;
    name = name.substr(0, end + 1);
    try {
        value problem = value::parse(trim(name.substr(1)).starts_with('"') ? std::string(name) : requoted(name));
        value config = problem.get("cfg", {});
        problem.erase("cfg");
        return benchmark_name{std::move(problem), std::move(config)};
    } catch (const error&) {
        return std::nullopt;
    }
}

bool benchmark_name::names_config() const { return config.is_record() || config == default_label; }

value benchmark_name::whole() const { return config.is_null() ? problem : value(problem).set("cfg", config); }

std::string benchmark_name::format(name_format style) const {
    if (style == name_format::json) return whole().json();
    const std::string text = unquoted(whole(), style == name_format::txt);
    return style == name_format::txt ? text : text.substr(1, text.size() - 2);
}

std::string identity(const value& record) {
    // A txt name cannot tell true from "true".
    std::string text = selection::canonical(record);
    std::erase(text, '"');
    return text;
}

std::string brief(const value& record) {
    if (!record.is_record()) return record.display();
    std::vector<std::string> words;
    collect_brief(record, words);
    return join(words, " ");
}

} // namespace hiptune::results

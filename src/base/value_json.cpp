// The JSON library is slow to compile, so the rest of hiptune uses it through this file.

#include "base/fail.hpp"
#include "base/host_memory.hpp"
#include "base/strings.hpp"

#include <hiptune/value.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace hiptune {

/// Builds a value from the parser's SAX events. The parser does not recurse, so deep nesting cannot overflow the
/// stack before the depth limit refuses it.
class value_builder {
public:
    using json = nlohmann::json;

    value take() { return std::move(root_); }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(json::number_integer_t number) { return add(number); }
    bool number_unsigned(json::number_unsigned_t number) {
        return std::in_range<std::int64_t>(number) ? add(number) : add(static_cast<double>(number));
    }
    bool number_float(double number, const std::string& /*text*/) { return add(number); }
    bool string(std::string& text) { return add(std::move(text)); }
    static bool binary(json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(value::record()); }
    bool start_array(std::size_t /*size*/) { return open(value::list()); }
    bool end_object() { return end_array(); }

    bool end_array() {
        value whole = std::move(open_.back());
        open_.pop_back();
        return add(std::move(whole));
    }

    bool key(std::string& name) {
        constexpr std::size_t max_keys = 10000;
        auto& fields = std::get<std::vector<field>>(open_.back().content_);
        if (fields.size() == max_keys) refuse("a JSON object has more than {} keys", max_keys);
        fields.push_back({std::move(name), {}});
        return true;
    }

    [[noreturn]] static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                                         const json::exception& cause) {
        constexpr std::size_t max_shown = 200;
        const std::string_view message = cause.what();
        refuse("not valid JSON: {}", message.substr(message.find("] ") + 2, max_shown));
    }

private:
    bool open(value container) {
        constexpr std::size_t max_depth = 64;
        if (open_.size() == max_depth) refuse("JSON is nested more than {} deep", max_depth);
        open_.push_back(std::move(container));
        return true;
    }

    bool add(value content) {
        if (open_.empty()) {
            root_ = std::move(content);
        } else if (open_.back().is_list()) {
            open_.back().push_back(std::move(content));
        } else {
            std::get<std::vector<field>>(open_.back().content_).back().content = std::move(content);
        }
        return true;
    }

    value root_;
    std::vector<value> open_;
};

namespace {

/// Bytes that are not UTF-8, as in a compiler's log, become U+FFFD.
std::string quote(const std::string& text) {
    // Most text needs no escape, and the library's writer is slow to set up.
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        return '"' + text + '"';
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace

value value::parse(std::string_view json) try {
    value_builder builder;
    nlohmann::json::sax_parse(json, &builder);
    return builder.take();
} catch (const std::bad_alloc&) {
    fail_out_of_host_memory();
}

std::string value::json() const {
    const auto member = [](const field& each) { return quote(each.key) + ':' + each.content.json(); };
    if (is_record()) return '{' + join(mapped(fields(), member), ",") + '}';
    if (is_list()) return '[' + join(mapped(items(), &value::json), ",") + ']';
    if (is_text()) return quote(text());
    if (is_flag()) return flag() ? "true" : "false";
    if (is_integer()) return std::to_string(integer());
    return is_number() && std::isfinite(number()) ? fmt::format("{}", number()) : "null";
}

} // namespace hiptune

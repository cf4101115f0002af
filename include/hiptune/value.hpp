#pragma once

// The tree in which problem keys and configs travel between benchmarks, result files and tuned tables.
//
//     const auto config = hiptune::value::record({{"bs", 256}, {"ipt", 8}});
//     config.json();               // {"bs":256,"ipt":8}
//     config.at("bs").integer();   // 256

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hiptune {

struct field;

/// A JSON value whose records keep their order. Asking for the wrong type or a missing key throws a usage error.
class value {
public:
    value();
    value(bool flag);
    template <std::integral Integer>
    value(Integer number);
    value(double number);
    value(std::string text);
    value(std::string_view text);
    value(const char* text);

    static value record();
    static value record(std::initializer_list<field> fields);
    static value list();
    static value list(std::vector<value> items);

    template <class Range>
    static value list_of(const Range& range);

    /// Strict JSON, nested at most 64 deep.
    static value parse(std::string_view json);

    /// Strict JSON on one line. A number that is not finite becomes null.
    [[nodiscard]] std::string json() const;

    /// Text as it is, anything else as JSON.
    [[nodiscard]] std::string display() const;

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_flag() const;
    [[nodiscard]] bool is_integer() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_record() const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const std::vector<value>& items() const;
    [[nodiscard]] const std::vector<field>& fields() const;

    /// An integer that fits an unsigned, as most tuning parameters do.
    [[nodiscard]] unsigned count() const;

    /// Null where this is no record or lacks the key.
    [[nodiscard]] const value* find(std::string_view key) const;
    [[nodiscard]] const value& at(std::string_view key) const;
    [[nodiscard]] value get(std::string_view key, const value& fallback) const;

    /// Replaces the key's value, or appends it.
    value& set(std::string_view key, value content);
    value& erase(std::string_view key);
    value& push_back(value item);

    /// Records are equal whatever the order of their keys.
    bool operator==(const value& other) const;

private:
    friend class value_builder;
    std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<value>, std::vector<field>>
        content_;
};

struct field {
    std::string key;
    value content;
};

// Here, because they need a field to be a whole type.
inline value::value() = default;
inline value::value(bool flag) : content_(flag) {}
inline value::value(double number) : content_(number) {}
inline value::value(std::string text) : content_(std::move(text)) {}
inline value::value(std::string_view text) : content_(std::string(text)) {}
inline value::value(const char* text) : content_(std::string(text)) {}
inline value value::record() { return record(std::initializer_list<field>{}); }
inline value value::list() { return list(std::vector<value>{}); }

template <std::integral Integer>
value::value(Integer number) : content_(static_cast<std::int64_t>(number)) {}

template <class Range>
value value::list_of(const Range& range) {
    return list(std::vector<value>(range.begin(), range.end()));
}

} // namespace hiptune

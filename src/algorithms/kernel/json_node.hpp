#pragma once

#include "algorithms/kernel/expression.hpp"
#include "base/fail.hpp"

#include <optional>

namespace hiptune::algorithms {

/// A part of a JSON document that knows its path, such as KernelSpecification.Arguments[2].Size. Every error starts
/// with that path. Keys and choices match in any letter case, and null counts as absent. The document must outlive
/// it.
class json_node {
public:
    json_node(const value& content, std::string path) : content_(&content), path_(std::move(path)) {}

    const value* operator->() const { return content_; }
    const value& operator*() const { return *content_; }
    [[nodiscard]] const std::string& path() const { return path_; }

    [[nodiscard]] std::optional<json_node> find(std::string_view key) const;
    [[nodiscard]] json_node at(std::string_view key) const;

    /// Returns the items of the key's list. A missing key gives none, and anything but a list counts as one item.
    [[nodiscard]] std::vector<json_node> items(std::string_view key) const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number() const;
    /// It also takes 0 and 1.
    [[nodiscard]] bool flag() const;

    /// Returns the one of `names`, which are separated by spaces, that the key's text spells, or else `fallback` if
    /// the key is absent.
    [[nodiscard]] std::string choice(std::string_view key, std::string_view names, std::string_view fallback) const;

    /// Adds a warning for each key that is not among `known`, which are separated by spaces.
    void warn_of_other_keys(std::string_view known, std::vector<std::string>& warnings) const;

    template <class... Arguments>
    [[noreturn]] void reject(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        refuse("{}{}{}", path_, path_.empty() ? "" : ": ",
               fmt::format(format, std::forward<Arguments>(arguments)...));
    }

private:
    const value* content_;
    std::string path_;
};

/// A node that holds an expression, or a plain number or list. Its errors start with the node's path.
class formula {
public:
    formula(const json_node& node, const std::vector<std::string>& names);

    [[nodiscard]] value operator()(std::span<const value> variables) const;

    /// Evaluates it to a whole number from `least` to `most`. A quotient such as 4096 / 32 counts as one.
    [[nodiscard]] std::uint64_t count(std::span<const value> variables, std::uint64_t least,
                                      std::uint64_t most) const;

    [[nodiscard]] const expression& parsed() const { return expression_; }

private:
    std::string path_;
    expression expression_;
};

} // namespace hiptune::algorithms

#pragma once

#include <hiptune/value.hpp>

#include <functional>
#include <span>

namespace hiptune::algorithms {

/// An expression in the subset of Python that T1 files use, which docs/kernel_files.md lists. It can only compute a
/// value, and its time and memory are limited.
class expression {
public:
    /// `names` are the variables that it may use. Throws a usage error that gives the column of a mistake.
    expression(std::string_view text, const std::vector<std::string>& names);

    /// `variables` has a value for each name, but only those in used() are read. It may be called from several
    /// threads. Throws a usage error where Python would raise an exception, and at a limit.
    [[nodiscard]] value evaluate(std::span<const value> variables = {}) const;

    /// The indices of the names that it mentions.
    [[nodiscard]] const std::vector<std::size_t>& used() const { return used_; }

    struct evaluation;
    using node = std::function<value(evaluation&)>;

private:
    std::vector<std::size_t> used_;
    node root_;
};

} // namespace hiptune::algorithms

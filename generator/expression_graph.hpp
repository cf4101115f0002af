#pragma once

#include "generator/source_writer.hpp"

#include <string>
#include <vector>

namespace hiptune::generator {

/// The shortest source text that gives the constant back in that precision.
std::string literal(long double constant, bool double_precision);

/// A node times a constant. Products with constants only change the factor, and the next sum takes it in as a
/// fused multiply-add, so a linear transform costs one instruction for each of its additions.
struct term {
    std::size_t node = 0;
    long double factor = 0; ///< With 0 the term is the constant zero.

    friend term operator*(long double constant, term t) { return {t.node, constant * t.factor}; }
    term operator-() const { return {node, -factor}; }
};

struct assignment {
    std::string target;
    term result;
};

/// Straight-line linear arithmetic on real numbers.
class expression_graph {
public:
    term input(std::string name);
    term add(term a, term b);

    /// The operations that the assignments need.
    [[nodiscard]] unsigned cost(const std::vector<assignment>& outputs) const;

    /// Declares those operations in order, then assigns. A target may be one of the inputs.
    void write(source_writer& out, const std::vector<assignment>& outputs, bool double_precision) const;

private:
    /// An input if it has a name; else first + ratio x second.
    struct node {
        std::string name;
        std::size_t first = 0;
        std::size_t second = 0;
        long double ratio = 0;
    };

    [[nodiscard]] std::vector<bool> needed_by(const std::vector<assignment>& outputs) const;

    std::vector<node> nodes_;
};

} // namespace hiptune::generator

#pragma once

#include <hiptune/value.hpp>

namespace hiptune::algorithms {

struct token {
    std::string text; ///< A name, a keyword or an operator, or the spelling of a literal. It is empty at the end.
    value literal;    ///< It is null for any other token.
    std::size_t column;
};

/// Splits a Python expression. A dotted name, such as math.ceil, is one token, and so is "not in".
std::vector<token> tokens_of(std::string_view text);

} // namespace hiptune::algorithms

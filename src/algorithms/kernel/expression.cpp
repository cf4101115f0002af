#include "algorithms/kernel/expression.hpp"

#include "algorithms/kernel/callbacks.hpp"
#include "algorithms/kernel/expression_tokens.hpp"
#include "algorithms/kernel/python_operations.hpp"
#include "base/fail.hpp"
#include "base/scope_exit.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace hiptune::algorithms {

struct expression::evaluation {
    std::span<const value> variables;
    std::vector<value> loop_variables = {};
    std::size_t work = 0;

    /// Counts the items of each list that is made or copied, which bounds both the time and the memory.
    value charged(value made) {
        if (made.is_list() || made.is_text()) charge(made);
        return made;
    }

    void charge(const value& made) {
        constexpr std::size_t max_work = 4 * python::max_length;
        work += made.is_text() ? 1 + made.text().size() / 8 : 1;
        if (work > max_work) refuse("it handles more than {} list items", grouped(max_work));
        if (made.is_list())
            for (const value& item : made.items()) charge(item);
    }
};

namespace {

using evaluation = expression::evaluation;
using subexpression = expression::node;

constexpr std::size_t max_characters = 1000000;
constexpr std::size_t max_depth = 64;

/// From the loosest to the tightest. The first is that of the comparisons, which chain.
constexpr std::array<std::string_view, 7> levels{
    "==,!=,<,<=,>,>=,in,not in", "|", "^", "&", "<<,>>", "+,-", "*,/,//,%"};

struct loop {
    subexpression over;
    std::vector<subexpression> filters;
    std::size_t weight =
        0; ///< The work of one pass. It grows with the text, so a long item in a long loop reaches the limit soon.
};

void run_loops(std::span<const loop> loops, const subexpression& item, evaluation& state, value& results) {
    if (loops.empty()) {
        results.push_back(item(state));
        return;
    }
    const value over = loops.front().over(state);
    for (const value& each : python::items_of(over)) {
        state.work += loops.front().weight;
        state.charge(each);
        state.loop_variables.push_back(each);
        if (std::ranges::all_of(loops.front().filters,
                                [&](const subexpression& filter) { return python::is_true(filter(state)); }))
            run_loops(loops.subspan(1), item, state, results);
        state.loop_variables.pop_back();
    }
}

/// A recursive descent parser that turns each construct into a function. Operators of one level are run in a loop,
/// so that the depth of the calls depends only on the nesting.
class parser {
public:
    parser(std::string_view text, const std::vector<std::string>& names, std::vector<std::size_t>& used)
        : tokens_(tokens_of(text)), names_(names), used_(used) {}

    subexpression whole() {
        subexpression root = sequence("", false);
        expect("");
        return root;
    }

private:
    [[nodiscard]] const token& next() const { return tokens_[at_]; }

    bool take(std::string_view text) {
        if (next().text != text) return false;
        at_ += text.empty() ? 0 : 1;
        return true;
    }

    void expect(std::string_view text) {
        if (!take(text)) unexpected();
    }

    [[noreturn]] void unexpected() const {
        const std::string& text = next().text;
        if (text.empty()) refuse("it ends too early");
        const bool is_from_c = text == "&&" || text == "||" || text == "!" || text == "?";
        refuse("'{}' is not expected at column {}{}", text.substr(0, 40), next().column,
               is_from_c ? ": expressions are Python's, with and, or, not, and a if condition else b" : "");
    }

    auto nested() {
        if (++depth_ > max_depth) refuse("it is nested more than {} deep", max_depth);
        return scope_exit([this] { --depth_; });
    }

    subexpression conditional() {
        const auto level = nested();
        subexpression chosen = logical("or");
        if (!take("if")) return chosen;
        subexpression test = logical("or");
        expect("else");
        return [chosen = std::move(chosen), test = std::move(test), otherwise = conditional()](evaluation& state) {
            return python::is_true(test(state)) ? chosen(state) : otherwise(state);
        };
    }

    subexpression logical(std::string_view word) {
        const bool is_or = word == "or";
        std::vector<subexpression> operands;
        do operands.push_back(is_or ? logical("and") : negation());
        while (take(word));
        if (operands.size() == 1) return std::move(operands.front());
        return [operands = std::move(operands), is_or](evaluation& state) {
            for (std::size_t i = 0; i + 1 < operands.size(); ++i)
                if (value result = operands[i](state); python::is_true(result) == is_or) return result;
            return operands.back()(state);
        };
    }

    subexpression negation() {
        if (!take("not")) return binary(0);
        const auto level = nested();
        return [operand = negation()](evaluation& state) { return value(!python::is_true(operand(state))); };
    }

    subexpression binary(std::size_t level) {
        if (level == levels.size()) return signed_operand();
        subexpression first = binary(level + 1);
        std::vector<std::pair<python::binary_operation, subexpression>> rest;
        static const auto symbols = mapped(levels, [](std::string_view each) { return split(each, ','); });
        while (std::ranges::count(symbols[level], next().text) > 0) {
            const python::binary_operation operation = python::operation_named(tokens_[at_++].text);
            rest.emplace_back(operation, binary(level + 1));
        }
        if (rest.empty()) return first;
        return [first = std::move(first), rest = std::move(rest), chains = level == 0](evaluation& state) -> value {
            value left = first(state);
            for (const auto& [operation, operand] : rest) {
                value right = operand(state);
                value result = state.charged(operation(left, right));
                if (chains && !result.flag()) return false;
                left = std::move(chains ? right : result);
            }
            return chains ? value(true) : std::move(left);
        };
    }

    subexpression signed_operand() {
        for (const char* sign : {"-", "+", "~"}) {
            if (!take(sign)) continue;
            const auto level = nested();
            return [sign, operand = signed_operand()](evaluation& state) {
                return python::unary(*sign, operand(state));
            };
        }
        subexpression base = indexed(atom());
        if (!take("**")) return base;
        const auto level = nested();
        return [base = std::move(base), exponent = signed_operand(), power = python::operation_named("**")](
                   evaluation& state) { return power(base(state), exponent(state)); };
    }

    subexpression indexed(subexpression list) {
        if (!take("[")) return list;
        const auto level = nested();
        subexpression index = conditional();
        expect("]");
        return indexed([list = std::move(list), index = std::move(index)](evaluation& state) {
            return python::item_at(list(state), index(state));
        });
    }

    subexpression atom() {
        if (!next().literal.is_null())
            return [literal = tokens_[at_++].literal](evaluation& state) { return state.charged(literal); };
        for (const auto& [open, close] : {std::pair("(", ")"), std::pair("[", "]")}) {
            if (!take(open)) continue;
            subexpression inside = sequence(close, *open == '[');
            expect(close);
            return inside;
        }
        const std::string name = next().text;
        if (name.empty() || !is_word_character(name.front())) unexpected();
        ++at_;
        return take("(") ? call(name) : variable(name);
    }

    subexpression variable(const std::string& name) {
        if (const auto found = std::find(loop_names_.rbegin(), loop_names_.rend(), name);
            found != loop_names_.rend())
            return [index = loop_names_.rend() - found - 1](evaluation& state) {
                return state.charged(state.loop_variables[index]);
            };
        const std::size_t index = std::ranges::find(names_, name) - names_.begin();
        if (index == names_.size())
            refuse("'{}' is not known here: {}", name.substr(0, 80),
                   names_.empty() ? "no variable can be used" : "the variables are " + join(names_, ", "));
        if (std::ranges::count(used_, index) == 0) used_.push_back(index);
        return [index](evaluation& state) { return state.charged(state.variables[index]); };
    }

    subexpression call(const std::string& name) {
        const python::function function =
            name == "_callback" && has_callbacks() ? call_back : python::function_named(name);
        if (function == nullptr) refuse("there is no function '{}'", name.substr(0, 80));
        // A comprehension without brackets is the only argument.
        const bool is_one_argument = find_loop().has_value();
        subexpression arguments = sequence(")", true);
        expect(")");
        return [=, arguments = std::move(arguments)](evaluation& state) {
            const value all = arguments(state);
            return state.charged(function(is_one_argument ? std::span(&all, 1) : std::span(all.items())));
        };
    }

    /// Returns the position of the `for` that ends the first item from here on, if there is one.
    [[nodiscard]] std::optional<std::size_t> find_loop() const {
        int depth = 0;
        for (std::size_t at = at_; depth >= 0 && at < tokens_.size(); ++at) {
            const std::string& text = tokens_[at].text;
            if (depth == 0 && (text == "for" || text == ","))
                return text == "for" ? std::optional(at) : std::nullopt;
            depth += text == "(" || text == "[" ? 1 : text == ")" || text == "]" ? -1 : 0;
        }
        return std::nullopt;
    }

    /// Parses items up to `close`. Unless `is_list` is set, a single item with no comma is only in parentheses.
    subexpression sequence(std::string_view close, bool is_list) {
        if (const std::optional<std::size_t> loops_start = close.empty() ? std::nullopt : find_loop())
            return comprehension(*loops_start);
        std::vector<subexpression> items;
        while (next().text != close || (close.empty() && items.empty())) {
            items.push_back(conditional());
            if (!take(",")) break;
            is_list = true;
        }
        if (!is_list && items.size() == 1) return std::move(items.front());
        return [items = std::move(items)](evaluation& state) {
            state.work += items.size();
            return value::list(mapped(items, [&](const subexpression& item) { return item(state); }));
        };
    }

    /// The loops are parsed before the item that precedes them, because they define its variables.
    subexpression comprehension(std::size_t loops_start) {
        const std::size_t item_start = std::exchange(at_, loops_start);
        const std::size_t outer_names = loop_names_.size();
        std::vector<loop> loops;
        while (take("for")) {
            const std::string name = next().text;
            if (name.empty() || name != identifier(name) || loop_names_.size() == max_depth) unexpected();
            ++at_;
            expect("in");
            const auto level = nested();
            loops.push_back({logical("or"), {}});
            loop_names_.push_back(name);
            while (take("if")) loops.back().filters.push_back(logical("or"));
        }
        const std::size_t end = std::exchange(at_, item_start);
        subexpression item = conditional();
        if (at_ != loops_start) unexpected();
        at_ = end;
        loop_names_.resize(outer_names);
        for (loop& each : loops) each.weight = (end - item_start) / 16;
        return [loops = std::move(loops), item = std::move(item)](evaluation& state) {
            value results = value::list();
            run_loops(loops, item, state, results);
            return results;
        };
    }

    std::vector<token> tokens_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    const std::vector<std::string>& names_;
    std::vector<std::size_t>& used_;
    std::vector<std::string> loop_names_;
};

} // namespace

expression::expression(std::string_view text, const std::vector<std::string>& names) {
    if (text.size() > max_characters) refuse("an expression has more than {} characters", grouped(max_characters));
    root_ = parser(text, names, used_).whole();
}

value expression::evaluate(std::span<const value> variables) const {
    evaluation state{variables};
    return root_(state);
}

} // namespace hiptune::algorithms

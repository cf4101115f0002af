#include "algorithms/kernel/expression.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <algorithm>
#include <chrono>
#include <random>

namespace hiptune::test {
namespace {

const std::vector<std::string> names{"a", "b", "sizes"};
const std::vector<value> variables{12, -5, value::list({4, 8, 3})};

value evaluated(const std::string& text) { return algorithms::expression(text, names).evaluate(variables); }

/// Writes a value with its type, because 2, 2.0 and True are equal but are different macros.
std::string typed(const value& content) {
    if (content.is_list()) return "[" + join(mapped(content.items(), typed), ",") + "]";
    if (content.is_flag()) return content.flag() ? "True" : "False";
    return content.is_integer() ? content.json() : fmt::format("{:.11e}", content.number() + 0.0);
}

/// Prints the same for each line of a file. It prints "big" if a part of the line is beyond hiptune's limits.
constexpr const char* python_oracle = R"(
import ast, math, sys
def typed(x):
    if isinstance(x, list): return '[' + ','.join(map(typed, x)) + ']'
    return '%.11e' % (x + 0.0) if isinstance(x, float) else str(x)
class Beyond(Exception): pass
def limited(x):
    if isinstance(x, complex) or isinstance(x, (int, float)) and not abs(x) < 2 ** 53: raise Beyond
    return x
class Limit(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name('limited', ast.Load()), [self.generic_visit(node)], [])
for line in open(sys.argv[1]):
    tree = ast.fix_missing_locations(Limit().visit(ast.parse(line, mode='eval')))
    try: print(typed(eval(compile(tree, '', 'eval'), dict(a=12, b=-5, sizes=[4, 8, 3], math=math, limited=limited))))
    except (Beyond, OverflowError): print('big')
    except (ArithmeticError, ValueError, TypeError, IndexError): print('error')
)";

class random_expressions {
public:
    std::string number(int depth) {
        if (depth == 0)
            return one_of({"0", "1", "2", "3", "7", "32", "0x10", "1_000", "2.5", ".5", "1e2", "a", "b", "True"});
        const auto part = [&] { return number(static_cast<int>(random_() % depth)); };
        const std::string first = part();
        switch (random_() % 12) {
        case 0: return "(" + first + ")";
        case 1: return one_of({"-", "+", "~"}) + first;
        case 2: return "(not " + first + ")";
        case 3: return fmt::format("({} if {} else {})", first, part(), part());
        case 4: return fmt::format("{}({})", one_of({"abs", "int", "round", "float", "math.ceil"}), first);
        case 5: return fmt::format("{}({})", one_of({"max", "min", "sum", "len", "any"}), list(depth - 1));
        case 6: return fmt::format("({})[{}]", list(depth - 1), one_of({"0", "1", "-1", "2"}));
        case 7: return fmt::format("({} {} {})", first, one_of({"in", "not in"}), list(depth - 1));
        case 8: return fmt::format("({}) {} {}", first, one_of({"**", "<<", ">>"}), one_of({"(2)", "(-1)", "(3)"}));
        default: break;
        }
        // There are no parentheses, so this tests precedence and chained comparisons.
        return fmt::format(
            "{} {} {}", first,
            one_of({"+", "-", "*", "/", "//", "%", "<", "<=", "==", "!=", ">", "and", "or", "&", "|"}), part());
    }

    std::string list(int depth) {
        if (depth == 0) return one_of({"sizes", "[]", "[1, 2.0]", "list(range(4))", "list(range(9, 1, -3))"});
        switch (random_() % 4) {
        case 0: return list(depth - 1) + " + " + list(depth - 1);
        case 1: return fmt::format("[{}, {}]", number(depth - 1), number(depth - 1));
        case 2: return fmt::format("[{} for a in {}]", number(depth - 1), list(depth - 1));
        default: return fmt::format("[i * 2 for i in range(1, 9) if i % 3 != ({})]", number(depth - 1));
        }
    }

private:
    std::string one_of(std::initializer_list<const char*> words) { return words.begin()[random_() % words.size()]; }

    std::mt19937_64 random_{16};
};

TEST(expression, agrees_with_python_on_random_expressions) {
    random_expressions draw;
    std::vector<std::string> texts;
    while (texts.size() < 20000) texts.push_back(texts.size() % 8 == 0 ? draw.list(3) : draw.number(5));
    const temporary_folder folder;
    write_file(folder / "expressions", join(texts, "\n"));
    const process_result python = run_process({"python3", "-Wignore", "-c", python_oracle, folder / "expressions"});
    const std::vector<std::string> expected = lines_of(python.out);
    ASSERT_EQ(expected.size(), texts.size()) << python.err;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (expected[i] == "big") continue;
        std::string found = "error";
        try {
            found = typed(evaluated(texts[i]));
        } catch (const error& cause) {
            ASSERT_EQ(expected[i], "error") << texts[i] << ": " << cause.what();
        }
        ASSERT_EQ(found, expected[i]) << texts[i];
    }
    EXPECT_LT(std::ranges::count(expected, "big") + std::ranges::count(expected, "error"), 5000);
}

TEST(expression, true_division_feeds_the_remainder) {
    EXPECT_EQ(typed(evaluated("a % (a / 8) == 0")), "True");
    EXPECT_EQ(typed(evaluated("[-7 // 2, -7 % 2, -2 ** 2, 2 ** 3 ** 2]")), "[-4,1,-4,512]");
    EXPECT_EQ(evaluated("'float' if a > 1 else \"double\""), "float");
}

TEST(expression, a_mistake_is_named) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"a + c", "'c' is not known here: the variables are a, b, sizes"},
             {"a > 1 && b > 1", "column 7: expressions are Python's"},
             {"(a + 1", "ends too early"},
             {"a // (b + 5)", "division by zero"},
             {"sizes[3]", "outside a list of 3"},
             {"sizes + 1", "a number is needed"},
             {"__import__('os')", "no function '__import__'"},
             {"open('file')", "no function 'open'"}})
        EXPECT_TRUE(fails_with([&text = text] { evaluated(text); }, cause)) << text;
}

TEST(expression, its_time_memory_and_nesting_are_limited) {
    const auto start = std::chrono::steady_clock::now();
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"9 ** 9 ** 9", "beyond 64 bits"},
             {"range(10 ** 12)", "longer than"},
             {"[[0] * 9999] * 9999", "longer than"},
             {"[0 for i in range(9999) for j in range(9999) if 0]", "handles more than"},
             {std::string(100000, '(') + "1", "nested more than"},
             {std::string(100000, '-') + "1", "nested more than"}})
        EXPECT_TRUE(fails_with([&text = text] { evaluated(text); }, cause)) << text.substr(0, 60);
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(20));
}

} // namespace
} // namespace hiptune::test

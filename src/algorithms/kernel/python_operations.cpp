#include "algorithms/kernel/python_operations.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>

namespace hiptune::algorithms::python {
namespace {

using integer = std::int64_t;
using arguments = std::span<const value>;

bool is_whole(const value& x) { return x.is_integer() || x.is_flag(); }
bool is_numeric(const value& x) { return x.is_number() || x.is_flag(); }

[[noreturn]] void refuse_type(std::string_view wanted, const value& given) {
    refuse("{} is needed where there is {}{}", wanted, given.is_list() ? "the list " : "",
           given.json().substr(0, 40));
}

integer whole(const value& x) {
    if (!is_whole(x)) refuse_type("an integer", x);
    return x.is_flag() ? integer{x.flag()} : x.integer();
}

double real(const value& x) {
    if (!is_numeric(x)) refuse_type("a number", x);
    return x.is_flag() ? static_cast<double>(x.flag()) : x.number();
}

integer checked(__int128 number) {
    if (number < INT64_MIN || number > INT64_MAX) refuse("an integer is beyond 64 bits");
    return static_cast<integer>(number);
}

integer truncated(double number) {
    if (!std::isfinite(number) || std::abs(number) > 0x1p64) refuse("{} cannot be made a 64-bit integer", number);
    return checked(static_cast<__int128>(number));
}

void require_length(__int128 length) {
    if (length > max_length) refuse("a list or a text would be longer than {}", grouped(max_length));
}

void require_divisor(const value& x) {
    if (real(x) == 0) refuse("there is a division by zero");
}

value add(const value& a, const value& b) {
    if (is_whole(a) && is_whole(b)) return checked(__int128{whole(a)} + whole(b));
    if (a.is_text() && b.is_text()) {
        require_length(a.text().size() + b.text().size());
        return a.text() + b.text();
    }
    if (!a.is_list() || !b.is_list()) return real(a) + real(b);
    require_length(a.items().size() + b.items().size());
    value both = a;
    for (const value& item : b.items()) both.push_back(item);
    return both;
}

value multiply(const value& a, const value& b) {
    if (is_whole(a) && is_whole(b)) return checked(__int128{whole(a)} * whole(b));
    if (b.is_list() && is_whole(a)) return multiply(b, a);
    if (!a.is_list() || !is_whole(b)) return real(a) * real(b);
    // The text's length stands for the size, because the items may be lists themselves.
    require_length(__int128{whole(b)} * (a.json().size() / 2));
    value repeated = value::list();
    for (integer i = 0; i < whole(b); ++i)
        for (const value& item : a.items()) repeated.push_back(item);
    return repeated;
}

/// The quotient is rounded down, so the remainder has the sign of the divisor.
std::pair<value, value> divide_with_remainder(const value& a, const value& b, bool wants_quotient) {
    require_divisor(b);
    if (is_whole(a) && is_whole(b)) {
        if (whole(b) == -1) return {wants_quotient ? checked(-__int128{whole(a)}) : 0, 0};
        const integer rest = whole(a) % whole(b);
        const bool adjusts = rest != 0 && (rest < 0) != (whole(b) < 0);
        return {whole(a) / whole(b) - (adjusts ? 1 : 0), rest + (adjusts ? whole(b) : 0)};
    }
    const double rest = std::fmod(real(a), real(b));
    const bool adjusts = rest != 0 && (rest < 0) != (real(b) < 0);
    const double quotient = (real(a) - rest) / real(b) - (adjusts ? 1 : 0);
    return {std::floor(quotient) + (quotient - std::floor(quotient) > 0.5 ? 1 : 0), rest + (adjusts ? real(b) : 0)};
}

value power(const value& a, const value& b) {
    if (is_whole(a) && is_whole(b) && whole(b) >= 0) {
        // Only 0, 1 and -1 have a power above the 64th that fits, and for them only the exponent's parity matters.
        integer result = 1;
        for (integer left = whole(b) > 64 ? 64 + whole(b) % 2 : whole(b); left > 0; --left)
            result = checked(__int128{result} * whole(a));
        return result;
    }
    const double result = std::pow(real(a), real(b));
    if (!std::isfinite(result)) refuse("{} ** {} is not a finite real number", real(a), real(b));
    return result;
}

value shift(const value& a, const value& b, bool is_left) {
    if (whole(b) < 0) refuse("a shift is by a negative number");
    const integer bits = std::min<integer>(whole(b), is_left ? 64 : 63);
    return is_left ? checked(whole(a) * (__int128{1} << bits)) : whole(a) >> bits;
}

template <class Operation>
value bitwise(const value& a, const value& b) {
    const integer bits = Operation()(whole(a), whole(b));
    return a.is_flag() && b.is_flag() ? value(bits != 0) : value(bits);
}

/// A long double holds every integer and every double exactly.
long double exact(const value& x) { return is_whole(x) ? static_cast<long double>(whole(x)) : real(x); }

bool is_equal(const value& a, const value& b) {
    if (is_numeric(a) && is_numeric(b)) return exact(a) == exact(b);
    return a.is_list() && b.is_list() ? std::ranges::equal(a.items(), b.items(), is_equal) : a == b;
}

std::partial_ordering order(const value& a, const value& b) {
    if (a.is_text() && b.is_text()) return a.text() <=> b.text();
    if (!a.is_list() || !b.is_list()) return exact(a) <=> exact(b);
    const auto [left, right] = std::ranges::mismatch(a.items(), b.items(), is_equal);
    return left != a.items().end() && right != b.items().end() ? order(*left, *right)
                                                               : a.items().size() <=> b.items().size();
}

bool is_in(const value& a, const value& b) {
    if (a.is_text() && b.is_text()) return b.text().find(a.text()) != std::string::npos;
    return std::ranges::any_of(items_of(b), [&](const value& item) { return is_equal(a, item); });
}

const value& only(arguments all) {
    if (all.size() != 1) refuse("a function that takes one argument is given {}", all.size());
    return all.front();
}

value range(arguments all) {
    if (all.empty() || all.size() > 3) refuse("range takes 1 to 3 arguments");
    const __int128 start = all.size() > 1 ? whole(all[0]) : 0;
    const __int128 stop = whole(all[all.size() > 1 ? 1 : 0]);
    const __int128 step = all.size() > 2 ? whole(all[2]) : 1;
    if (step == 0) refuse("the step of a range is 0");
    require_length((stop - start) / step);
    value numbers = value::list();
    for (__int128 i = start; step > 0 ? i < stop : i > stop; i += step) numbers.push_back(checked(i));
    return numbers;
}

template <bool IsMaximum>
value extreme(arguments all) {
    if (all.size() == 1) all = items_of(all.front());
    if (all.empty()) refuse("min and max need at least one value");
    const value* best = all.data();
    for (const value& each : all.subspan(1))
        if (IsMaximum ? order(each, *best) > 0 : order(each, *best) < 0) best = &each;
    return *best;
}

value folded(arguments all, value result, binary_operation combine) {
    for (const value& item : items_of(only(all)))
        result = combine(result, is_numeric(item) ? item : value(real(item)));
    return result;
}

value to_whole(arguments all, double (*rounding)(double)) {
    return is_whole(only(all)) ? whole(only(all)) : truncated(rounding(real(only(all))));
}

value real_function(arguments all, double (*compute)(double)) {
    const double result = compute(real(only(all)));
    if (!std::isfinite(result)) refuse("a function is not defined for {}", real(only(all)));
    return result;
}

} // namespace

bool is_true(const value& content) {
    if (content.is_flag()) return content.flag();
    return content.is_list()   ? !content.items().empty()
           : content.is_text() ? !content.text().empty()
                               : real(content) != 0;
}

const std::vector<value>& items_of(const value& list) {
    if (!list.is_list()) refuse_type("a list", list);
    return list.items();
}

value unary(char sign, const value& operand) {
    if (sign == '~') return ~whole(operand);
    if (is_whole(operand)) return checked(__int128{whole(operand)} * (sign == '-' ? -1 : 1));
    return sign == '-' ? -real(operand) : real(operand);
}

value item_at(const value& list, const value& index) {
    const auto size = std::ssize(items_of(list));
    if (whole(index) < -size || whole(index) >= size)
        refuse("the index {} is outside a list of {}", whole(index), size);
    return list.items()[whole(index) < 0 ? whole(index) + size : whole(index)];
}

binary_operation operation_named(std::string_view symbol) {
    using ref = const value&;
    static const std::map<std::string_view, binary_operation> known{
        {"+", add},
        {"-",
         [](ref a, ref b) {
             return is_whole(a) && is_whole(b) ? value(checked(__int128{whole(a)} - whole(b)))
                                               : value(real(a) - real(b));
         }},
        {"*", multiply},
        {"/", [](ref a, ref b) -> value { return require_divisor(b), real(a) / real(b); }},
        {"//", [](ref a, ref b) { return divide_with_remainder(a, b, true).first; }},
        {"%", [](ref a, ref b) { return divide_with_remainder(a, b, false).second; }},
        {"**", power},
        {"<<", [](ref a, ref b) { return shift(a, b, true); }},
        {">>", [](ref a, ref b) { return shift(a, b, false); }},
        {"&", bitwise<std::bit_and<>>},
        {"|", bitwise<std::bit_or<>>},
        {"^", bitwise<std::bit_xor<>>},
        {"==", [](ref a, ref b) -> value { return is_equal(a, b); }},
        {"!=", [](ref a, ref b) -> value { return !is_equal(a, b); }},
        {"<", [](ref a, ref b) -> value { return order(a, b) < 0; }},
        {"<=", [](ref a, ref b) -> value { return order(a, b) <= 0; }},
        {">", [](ref a, ref b) -> value { return order(a, b) > 0; }},
        {">=", [](ref a, ref b) -> value { return order(a, b) >= 0; }},
        {"in", [](ref a, ref b) -> value { return is_in(a, b); }},
        {"not in", [](ref a, ref b) -> value { return !is_in(a, b); }}};
    return known.contains(symbol) ? known.at(symbol) : nullptr;
}

function function_named(std::string_view name) {
    static const std::map<std::string_view, function> known{
        {"range", range},
        {"list", [](arguments all) { return value::list(items_of(only(all))); }},
        {"len", [](arguments all) -> value { return items_of(only(all)).size(); }},
        {"min", extreme<false>},
        {"max", extreme<true>},
        {"sum", [](arguments all) { return folded(all, 0, add); }},
        {"prod", [](arguments all) { return folded(all, 1, multiply); }},
        {"all", [](arguments all) -> value { return std::ranges::all_of(items_of(only(all)), is_true); }},
        {"any", [](arguments all) -> value { return std::ranges::any_of(items_of(only(all)), is_true); }},
        {"abs", [](arguments all) { return unary(real(only(all)) < 0 ? '-' : '+', only(all)); }},
        {"bool", [](arguments all) -> value { return is_true(only(all)); }},
        {"float", [](arguments all) -> value { return real(only(all)); }},
        {"int", [](arguments all) { return to_whole(all, ::trunc); }},
        {"round", [](arguments all) { return to_whole(all, ::nearbyint); }},
        {"ceil", [](arguments all) { return to_whole(all, ::ceil); }},
        {"floor", [](arguments all) { return to_whole(all, ::floor); }},
        {"sqrt", [](arguments all) { return real_function(all, ::sqrt); }},
        {"exp", [](arguments all) { return real_function(all, ::exp); }},
        {"log", [](arguments all) { return real_function(all, ::log); }},
        {"log2", [](arguments all) { return real_function(all, ::log2); }},
        {"sin", [](arguments all) { return real_function(all, ::sin); }},
        {"cos", [](arguments all) { return real_function(all, ::cos); }}};
    if (name.starts_with("math.")) name.remove_prefix(name.find('.') + 1);
    return known.contains(name) ? known.at(name) : nullptr;
}

} // namespace hiptune::algorithms::python

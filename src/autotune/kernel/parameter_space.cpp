#include "autotune/kernel/parameter_space.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <set>

namespace hiptune::autotune {
namespace {

/// This many take about ten seconds.
constexpr std::uint64_t max_tests = 30000000;

/// The walk meets a condition's own combinations again and again, so it remembers up to this many outcomes of each.
constexpr double max_remembered = 1 << 22;

/// Work is counted in look-ups of a remembered outcome.
constexpr std::uint64_t test_work = 16;
constexpr std::uint64_t exception_work = 30 * test_work;

[[noreturn]] void refuse_work() {
    refuse("the conditions would have to be tested more than {} times: list fewer values, or split a condition "
           "into parts that each use fewer parameters",
           grouped(max_tests));
}

std::uint64_t code_of(const std::vector<parameter>& parameters, const choice_list& choices) {
    std::uint64_t code = 0;
    for (std::size_t i = 0; i < parameters.size(); ++i) code = code * parameters[i].values.size() + choices[i];
    return code;
}

/// A depth-first walk that tests each condition as soon as its parameters are chosen.
class space_walk {
public:
    space_walk(const std::vector<parameter>& parameters, std::span<const condition> conditions)
        : parameters_(parameters), choices_(parameters.size()) {
        std::vector<test> waiting = mapped(conditions, [&](const condition& each) {
            const double own = cost_of(each);
            return test{&each, std::vector<outcome>(own <= max_remembered ? static_cast<std::size_t>(own) : 0)};
        });
        // The condition that needs the fewest more combinations comes next, so that it prunes near the root.
        while (!waiting.empty()) {
            const auto next =
                std::ranges::min_element(waiting, {}, [&](const test& each) { return cost_of(*each.rule); });
            if (levels_.empty() && cost_of(*next->rule) > max_tests) refuse_work();
            for (const std::size_t used : next->rule->uses)
                if (!is_placed(used)) levels_.push_back({used, {}});
            (levels_.empty() ? constants_ : levels_.back().tests).push_back(std::move(*next));
            waiting.erase(next);
        }
        constrained_ = levels_.size();
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (is_placed(i)) continue;
            levels_.push_back({i, {}});
            free_combinations_ *= parameters[i].values.size();
        }
    }

    /// Returns the codes of all valid configs, or with `first_only` that of one.
    std::vector<std::uint64_t> run(bool first_only) {
        first_only_ = first_only;
        if (std::string fault; passes(constants_, fault)) descend(0, fault);
        return std::move(codes_);
    }

private:
    enum class outcome : std::uint8_t { unknown, holds, fails };

    struct test {
        const condition* rule;
        std::vector<outcome> remembered; ///< By the choices of its parameters. It is empty if they are too many.
    };

    struct level {
        std::size_t parameter;
        std::vector<test> tests;
    };

    [[nodiscard]] bool is_placed(std::size_t parameter) const {
        return std::ranges::count(levels_, parameter, &level::parameter) > 0;
    }

    [[nodiscard]] double cost_of(const condition& each) const {
        double combinations = 1;
        for (const std::size_t used : each.uses)
            if (!is_placed(used)) combinations *= static_cast<double>(parameters_[used].values.size());
        return combinations;
    }

    /// A condition such as `n % k == 0` may rely on another one to exclude k = 0, and that one may be tested later.
    /// So an error is only noted in `fault` here.
    bool passes(std::vector<test>& tests, std::string& fault) {
        for (test& each : tests) {
            try {
                if (!holds(each)) return false;
            } catch (const error& cause) {
                work_ += exception_work;
                if (fault.empty()) fault = fmt::format("{}: {}", each.rule->name, cause.what());
            }
        }
        return true;
    }

    bool holds(test& each) {
        std::size_t index = 0;
        for (const std::size_t used : each.rule->uses)
            index = index * parameters_[used].values.size() + choices_[used];
        outcome unkept = outcome::unknown;
        outcome& known = each.remembered.empty() ? unkept : each.remembered[index];
        work_ += known == outcome::unknown ? test_work : 1;
        if (known == outcome::unknown) known = each.rule->holds(choices_) ? outcome::holds : outcome::fails;
        return known == outcome::holds;
    }

    void descend(std::size_t depth, const std::string& fault) {
        if (depth == constrained_ && !first_only_) {
            if (!fault.empty()) refuse("{}, for the config {}", fault, config_of(parameters_, choices_).json());
            if (free_combinations_ > max_valid_configs - codes_.size())
                refuse("the space has more than {} valid configs: list fewer values, or add conditions",
                       grouped(max_valid_configs));
        }
        if (depth == levels_.size()) return codes_.push_back(code_of(parameters_, choices_));
        level& here = levels_[depth];
        for (std::uint32_t choice = 0; choice < parameters_[here.parameter].values.size(); ++choice) {
            if (first_only_ && !codes_.empty()) return;
            if (work_ > max_tests * test_work) refuse_work();
            choices_[here.parameter] = choice;
            if (std::string noted = fault; passes(here.tests, noted)) descend(depth + 1, noted);
        }
    }

    const std::vector<parameter>& parameters_;
    std::vector<test> constants_;
    std::vector<level> levels_;
    std::size_t constrained_ = 0; ///< The levels from this one on have no tests.
    std::uint64_t free_combinations_ = 1;
    choice_list choices_;
    bool first_only_ = false;
    std::uint64_t work_ = 0;
    std::vector<std::uint64_t> codes_;
};

} // namespace

void validate(const parameter& each) {
    if (each.name != identifier(each.name))
        refuse("'{}' cannot be a parameter's name, which must be an identifier", each.name);
    if (each.values.empty() || each.values.size() > max_parameter_values)
        refuse("{} has {} values, and a parameter needs 1 to {}", each.name, each.values.size(),
               grouped(max_parameter_values));
    std::set<std::string> seen;
    for (const value& content : each.values) {
        if (content.is_null() || content.is_list() || content.is_record())
            refuse("a value of {} is neither a number nor a Boolean nor text", each.name);
        if (!seen.insert(content.json()).second) refuse("{} has the value {} twice", each.name, content.json());
    }
}

value config_of(const std::vector<parameter>& parameters, const choice_list& choices) {
    value config = value::record();
    for (std::size_t i = 0; i < parameters.size(); ++i)
        config.set(parameters[i].name, parameters[i].values[choices[i]]);
    return config;
}

std::optional<choice_list> choices_of(const std::vector<parameter>& parameters, const value& config) {
    if (!config.is_record() || config.fields().size() != parameters.size()) return std::nullopt;
    choice_list choices;
    for (const parameter& each : parameters) {
        const auto found = std::ranges::find(each.values, config.get(each.name, {}));
        if (found == each.values.end()) return std::nullopt;
        choices.push_back(static_cast<std::uint32_t>(found - each.values.begin()));
    }
    return choices;
}

parameter_space::parameter_space(std::vector<parameter> parameters, const std::vector<condition>& conditions)
    : parameters_(std::move(parameters)) {
    if (parameters_.size() > max_parameters) refuse("there are more than {} parameters", max_parameters);
    for (const parameter& each : parameters_) {
        validate(each);
        if (std::ranges::count(parameters_, each.name, &parameter::name) > 1)
            refuse("two parameters are named {}", each.name);
        if (__builtin_mul_overflow(combinations_, each.values.size(), &combinations_))
            refuse("the parameters' values have more than 2^64 combinations");
    }
    codes_ = space_walk(parameters_, conditions).run(false);
    for (std::size_t count = 1; codes_.empty(); ++count)
        if (count == conditions.size() ||
            space_walk(parameters_, std::span(conditions).first(count)).run(true).empty())
            refuse("{} leaves no config{}", conditions[count - 1].name,
                   count > 1 ? " of those that meet the conditions before it" : "");
    std::ranges::sort(codes_);
}

choice_list parameter_space::choices(std::size_t index) const {
    choice_list all(parameters_.size());
    std::uint64_t rest = codes_.at(index);
    for (std::size_t i = all.size(); i-- > 0; rest /= parameters_[i].values.size())
        all[i] = static_cast<std::uint32_t>(rest % parameters_[i].values.size());
    return all;
}

std::optional<std::size_t> parameter_space::find(const value& config) const {
    const std::optional<choice_list> wanted = choices_of(parameters_, config);
    if (!wanted) return std::nullopt;
    const auto found = std::ranges::equal_range(codes_, code_of(parameters_, *wanted));
    return found.empty() ? std::nullopt : std::optional<std::size_t>(found.begin() - codes_.begin());
}

std::size_t parameter_space::nearest(const value& wanted) const {
    const auto places = mapped(parameters_, [&](const parameter& each) {
        return static_cast<std::size_t>(std::ranges::find(each.values, wanted.get(each.name, {})) -
                                        each.values.begin());
    });
    std::size_t best = 0;
    std::size_t most = 0;
    for (std::size_t index = 0; index < size() && most < wanted.fields().size(); ++index) {
        const choice_list own = choices(index);
        std::size_t same = 0;
        for (std::size_t i = 0; i < own.size(); ++i) same += own[i] == places[i] ? 1 : 0;
        if (same > most) std::tie(best, most) = std::pair(index, same);
    }
    return best;
}

search_space parameter_space::describe(std::span<const std::uint32_t> indices) const {
    search_space space{indices.size()};
    std::vector<std::size_t> varying;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].values.size() < 2) continue;
        varying.push_back(i);
        const bool is_number = std::ranges::all_of(parameters_[i].values, &value::is_number);
        space.axes.push_back({parameters_[i].name, is_number ? axis_kind::number : axis_kind::category});
    }
    space.table.reserve(indices.size() * varying.size());
    for (const std::uint32_t index : indices) {
        const choice_list own = choices(index);
        for (std::size_t axis = 0; axis < varying.size(); ++axis) {
            const std::uint32_t choice = own[varying[axis]];
            space.table.push_back(static_cast<float>(space.axes[axis].kind == axis_kind::number
                                                         ? parameters_[varying[axis]].values[choice].number()
                                                         : choice));
        }
    }
    return space;
}

} // namespace hiptune::autotune

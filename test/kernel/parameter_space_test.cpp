#include "algorithms/kernel/t1_file.hpp"
#include "base/ranges.hpp"
#include "test/support/test_device.hpp"

#include <algorithm>
#include <chrono>
#include <random>

namespace hiptune::test {
namespace {

using words = std::vector<std::string>;

/// The parameters are named p0, p1 and so on.
autotune::parameter_space space_of(const words& value_lists, const words& conditions) {
    value parameters = value::list();
    for (const std::string& values : value_lists)
        parameters.push_back(
            value::record({{"Name", fmt::format("p{}", parameters.items().size())}, {"Values", values}}));
    const value space =
        value::record({{"TuningParameters", parameters}, {"Conditions", value::list_of(conditions)}});
    const value document = value::record({{"ConfigurationSpace", space}, {"KernelSpecification", value::record()}});
    algorithms::t1_file file(value::record({{"document", document}}), 0);
    return algorithms::read_space(file);
}

TEST(parameter_space, has_the_configs_that_nested_loops_would_find_in_their_order) {
    std::mt19937_64 random(5);
    for (int round = 0; round < 200; ++round) {
        std::vector<std::array<std::size_t, 3>> rules(random() % 4);
        for (auto& rule : rules) rule = {random() % 4, random() % 4, 2 + random() % 3};
        const auto text_of = [](const auto& rule) {
            return fmt::format("(p{} + 2 * p{}) % {} != 1", rule[0], rule[1], rule[2]);
        };
        std::vector<value> expected;
        for (std::size_t i = 0; i < 120; ++i) {
            const std::array at{i / 60, i / 20 % 3, i / 5 % 4, i % 5};
            if (std::ranges::all_of(rules,
                                    [&](auto rule) { return (at[rule[0]] + 2 * at[rule[1]]) % rule[2] != 1; }))
                expected.push_back(value::record({{"p0", at[0]}, {"p1", at[1]}, {"p2", at[2]}, {"p3", at[3]}}));
        }
        const auto space = space_of({"range(2)", "range(3)", "range(4)", "range(5)"}, mapped(rules, text_of));
        ASSERT_EQ(space.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            ASSERT_EQ(space.config(i), expected[i]);
            ASSERT_EQ(space.find(expected[i]), i);
        }
    }
}

TEST(parameter_space, is_pruned_early_so_that_a_huge_product_is_quick) {
    const auto start = std::chrono::steady_clock::now();
    const auto space = space_of(words(6, "range(1, 101)"), {"p4 * p5 == 64", "p0 + p1 == 101", "p2 * p3 <= 100"});
    EXPECT_EQ(space.combinations(), 1000000000000U);
    // 64 has 7 divisors, and the divisor counts of 1 to 100 add up to 482.
    EXPECT_EQ(space.size(), 7U * 100 * 482);
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(5));
}

TEST(parameter_space, a_condition_may_rely_on_another_to_exclude_a_division_by_zero) {
    EXPECT_EQ(space_of({"range(3)", "[0, 4]"}, {"4 % p0 == 0", "p0 * p1 > 0"}).size(), 2U);
    EXPECT_TRUE(fails_with([] { space_of({"range(3)"}, {"4 % p0 == 0"}); }, R"(by zero, for the config {"p0":0})"));
}

TEST(parameter_space, an_empty_space_names_the_condition_that_emptied_it) {
    EXPECT_TRUE(fails_with([] { space_of({"range(9)", "range(9)"}, {"p0 > 4", "p0 + p1 < 5", "p1 < 3"}); },
                           "ConfigurationSpace.Conditions[1] (p0 + p1 < 5) leaves no config"));
}

TEST(parameter_space, limits_are_refused) {
    EXPECT_TRUE(fails_with([] { space_of(words(5, "range(100)"), {}); }, "more than 4,000,000 valid configs"));
    EXPECT_TRUE(fails_with([] { space_of(words(4, "range(100)"), {"p0 + p1 + p2 + p3 == 1"}); }, "be tested more"));
    EXPECT_TRUE(fails_with([] { space_of(words(20, "range(100)"), {}); }, "more than 2^64 combinations"));
    EXPECT_TRUE(fails_with([] { space_of(words(65, "[1]"), {}); }, "more than 64 parameters"));
    EXPECT_TRUE(fails_with([] { space_of({"[1, 2, 1]"}, {}); }, "has the value 1 twice"));
}

} // namespace
} // namespace hiptune::test

#include "autotune/search/coordinates.hpp"
#include "autotune/search/replay.hpp"
#include "autotune/search/search.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <set>

namespace hiptune::autotune {
namespace {

/// A space of 8^4 configs. `seconds` is given the four values, which are 1 to 8.
recorded_space grid_space(const std::function<double(const std::array<int, 4>&)>& seconds) {
    std::vector<value> configs;
    std::vector<double> costs;
    for (int i = 0; i < 4096; ++i) {
        const std::array at{i % 8 + 1, i / 8 % 8 + 1, i / 64 % 8 + 1, i / 512 + 1};
        configs.push_back(value::record({{"block", at[0]}, {"tile", at[1]}, {"unroll", at[2]}, {"pad", at[3]}}));
        costs.push_back(seconds(at));
    }
    return {space_of(configs, {}), costs};
}

/// Tries configs until the search stops or `most` are tried, with `in_flight` of them waiting for their times.
std::vector<std::size_t> play(const recorded_space& recorded, search_kind kind, bool has_budget, std::size_t most,
                              std::size_t in_flight = 1) {
    const auto search = make_searcher(kind, recorded.costs.size(), [&] { return recorded.space; }, 1, has_budget);
    std::vector<std::size_t> tried;
    for (std::optional<std::size_t> config; tried.size() < most && (config = search->suggest());) {
        search->take(tried.emplace_back(*config));
        if (tried.size() < in_flight) continue;
        const std::size_t oldest = tried[tried.size() - in_flight];
        const double cost = recorded.costs[oldest];
        search->observe(oldest, std::isinf(cost) ? std::nullopt : std::optional(cost));
    }
    return tried;
}

TEST(search, every_kind_reaches_each_config_once) {
    std::vector<value> configs;
    std::vector<double> costs;
    for (int i = 0; i < 90; ++i) {
        configs.push_back(value::record({{"size", i / 2}, {"type", i % 2 == 0 ? "float" : "half"}}));
        costs.push_back(i % 3 == 0 ? HUGE_VAL : 1);
    }
    for (const search_kind kind : {search_kind::exhaustive, search_kind::random, search_kind::guided})
        for (const std::size_t in_flight : {1, 16}) {
            const auto tried = play({space_of(configs, {}), costs}, kind, true, 1000, in_flight);
            EXPECT_EQ(tried.size(), 90U);
            EXPECT_EQ(std::set(tried.begin(), tried.end()).size(), 90U);
        }
}

TEST(search, guided_spends_a_budget_and_stops_by_itself_only_without_one) {
    const recorded_space flat = grid_space([](const auto&) { return 1; });
    EXPECT_EQ(play(flat, search_kind::guided, true, 150).size(), 150U);
    EXPECT_LT(play(flat, search_kind::guided, false, 150).size(), 100U);
}

TEST(search, guided_finds_a_narrow_optimum_next_to_failures_far_sooner_than_random) {
    const recorded_space space = grid_space([](const std::array<int, 4>& at) {
        if (at[0] * at[1] > 24) return HUGE_VAL;
        return (1 + std::abs(std::log2(at[0] * at[1] / 24.0))) * (at[0] % 4 == 0 ? 1 : 1.5) *
               (1 + 0.2 * std::abs(at[2] - 3)) * (1 + 0.001 * at[3]);
    });
    EXPECT_GT(fractions_of_best(space, search_kind::guided, {60}, 10).front(), 0.97);
    EXPECT_LT(fractions_of_best(space, search_kind::random, {60}, 10).front(), 0.9);
}

TEST(search, guided_prefers_configs_that_compile_quickly_or_need_no_compilation) {
    // The compile time grows with the tile, the padding is not compiled, and all configs are about as fast.
    recorded_space recorded = grid_space([](const std::array<int, 4>& at) { return 1 + 0.01 * (at[1] % 3); });
    for (search_axis& axis : recorded.space.axes) axis.is_compiled = axis.name != ".pad";
    const auto seconds_compiling = [&](bool is_told) {
        const auto search = make_guided_search(recorded.space, 1, true);
        std::set<std::size_t> kernels;
        double total = 0;
        for (int i = 0; i < 100; ++i) {
            const std::size_t config = search->suggest().value_or(0);
            const auto seconds = static_cast<double>(1 + config / 8 % 8);
            search->take(config);
            if (is_told) search->observe_compilation(config, seconds);
            search->observe(config, recorded.costs[config]);
            total += kernels.insert(config % 512).second ? seconds : 0;
        }
        return total;
    };
    EXPECT_LT(seconds_compiling(true), seconds_compiling(false) / 2);
}

TEST(search, guided_learns_where_its_cost_model_is_wrong) {
    // A bowl over 20 x 20 x 5 configs, with estimates that point to the far corner.
    std::vector<config_estimate> estimates;
    std::vector<double> seconds;
    for (int i = 0; i < 2000; ++i) {
        const std::array<int, 3> at{i % 20, i / 20 % 20, i / 400};
        const std::vector<double> x{at[0] / 19.0, at[1] / 19.0, at[2] / 4.0};
        estimates.push_back({1 + 0.1 * (x[0] + x[1]), x});
        seconds.push_back(1 + 2 * (std::pow(x[0] - 0.8, 2) + std::pow(x[1] - 0.6, 2)) +
                          0.3 * std::pow(x[2] - 0.5, 2));
    }
    const recorded_space space{space_of(std::vector<value>(2000), estimates), seconds};
    // A random search would need about 150 configs to get this near.
    EXPECT_GT(fractions_of_best(space, search_kind::guided, {40}, 1).front(), 0.98);
}

TEST(search, the_features_of_a_cost_model_keep_their_proportions) {
    const search_space space = space_of(std::vector<value>(3), {{1, {0, 0}}, {2, {10, 1}}, {3, {20, 2}}});
    const coordinates measured(space);
    ASSERT_EQ(measured.size(), 2U);
    std::array<float, 2> place{};
    measured.locate(2, place);
    EXPECT_GT(place[1], 0);
    EXPECT_FLOAT_EQ(place[0], 10 * place[1]);
}

} // namespace
} // namespace hiptune::autotune

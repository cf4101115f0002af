// Repeated and infinite range levels, and fractional even levels of integer samples.

#include "algorithms/histogram/reference.hpp"
#include "histogram/problem.hpp"
#include "test/support/test_device.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace hiptune::test {
namespace {

using wide_counts = std::vector<std::uint64_t>;
using level_list = std::vector<long double>;

constexpr long double infinity = HUGE_VALL;

class histogram_level_rules : public device_test {
protected:
    /// The tuner checks configs with its own reference, which must follow the same rules.
    template <class Sample>
    wide_counts count(const std::vector<Sample>& samples, const histogram_levels& levels) {
        const histogram_problem problem{sample_type_of<Sample>(), 1, {levels}, 64, samples.size()};
        const buffer input(owner(), samples);
        const buffer output(owner(), (levels.count - 1) * sizeof(std::uint64_t));
        const histogram_plan plan(owner(), problem);
        plan.execute({input.data(), samples.size()}, {output.data()});
        wide_counts found = output.to_vector<std::uint64_t>();
        EXPECT_EQ(found,
                  algorithms::reference_counts(problem, std::as_bytes(std::span(samples)), samples.size()).front());
        return found;
    }

    template <class Sample>
    wide_counts count(const std::vector<Sample>& samples, const level_list& edges) {
        return count(samples, histogram_levels::range(edges));
    }
};
HIPTUNE_TEST_ON(histogram_level_rules, "warp32", "gpu");

TEST_P(histogram_level_rules, a_repeated_level_makes_an_empty_bin) {
    EXPECT_EQ(count<float>({0, 1, 1, 1.5F, 2}, {0, 0, 1, 1, 1, 2, 2}), (wide_counts{0, 1, 0, 0, 3, 0}));
    EXPECT_EQ(count<int>({4, 5, 6}, level_list{5, 5}), wide_counts{0});
}

TEST_P(histogram_level_rules, infinite_levels_drop_only_nan) {
    const std::vector<float> samples{-INFINITY, -3e38F, 0, 1, 3e38F, INFINITY, NAN};
    EXPECT_EQ(count(samples, {-infinity, 0, 1, infinity}), (wide_counts{2, 1, 3}));
    EXPECT_EQ(count(samples, {0, infinity, infinity}), (wide_counts{3, 1}));
    EXPECT_EQ(count(samples, {-1e300, 0, 1e300}), (wide_counts{1, 3}));
}

TEST_P(histogram_level_rules, infinite_levels_count_the_extreme_integers) {
    EXPECT_EQ(count<int>({INT32_MIN, 0, INT32_MAX}, {-infinity, 0, 1, infinity}), (wide_counts{1, 1, 1}));
    EXPECT_EQ(count<std::int64_t>({INT64_MIN, INT64_MAX}, {-infinity, -1e30, 0, INT64_MAX, 0x1p63L, infinity}),
              (wide_counts{0, 1, 0, 1, 0}));
}

TEST_P(histogram_level_rules, integer_samples_take_fractional_bounds) {
    EXPECT_EQ(count<int>({-1, 0, 1, 2, 2, 3}, histogram_levels::even(4, -0.5, 2.5)), (wide_counts{1, 1, 2}));
    // As a float, the first sample would be rounded out of its bin.
    EXPECT_EQ(count<int>({16777217, 16777218}, histogram_levels::even(3, 16777216.5, 16777218.5)),
              (wide_counts{1, 1}));
    EXPECT_EQ(count<int>({INT32_MIN, INT32_MAX}, histogram_levels::even(3, -1e305, 1e305)), (wide_counts{0, 2}));
}

TEST_P(histogram_level_rules, random_levels_in_global_memory_match_a_plain_search) {
    std::mt19937_64 random(seed(1));
    for (const std::uint64_t jitter : {1, 8, 100, 5000}) {
        level_list edges(70000);
        for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = 0.5L * (3 * i + random() % jitter);
        std::ranges::sort(edges);
        if (jitter == 8) edges.front() = -(edges.back() = infinity);
        std::vector<float> samples{NAN, INFINITY, -INFINITY, -1, 0, 1e9};
        while (samples.size() < 5000) samples.push_back(static_cast<float>(random() % 220000) / 2);
        wide_counts expected(edges.size() - 1);
        for (const float x : samples)
            if (x >= edges.front() && (x < edges.back() || edges.back() == infinity))
                ++expected.at(std::upper_bound(edges.begin(), edges.end() - 1, x) - edges.begin() - 1);
        EXPECT_EQ(count(samples, edges), expected) << jitter;
    }
}

TEST_P(histogram_level_rules, samples_at_and_beside_nearly_even_levels_match_a_plain_search) {
    std::mt19937_64 random(seed(2));
    const auto unit = [&] { return std::uniform_real_distribution<long double>()(random); };
    int interpolated = 0;
    const auto check = [&]<class Sample>(Sample, long double least_width) {
        const auto bins = static_cast<std::size_t>(std::pow(3000, unit()));
        const long double width = least_width * std::pow(1000, unit());
        const long double lower =
            std::is_unsigned_v<Sample> ? 0 : width * bins * (unit() - 0.6L) * std::pow(300, unit());
        const long double jitter = random() % 2 == 0 ? 0 : 0.2L * unit();
        level_list edges(bins + 1);
        std::vector<Sample> samples{std::numeric_limits<Sample>::lowest(), std::numeric_limits<Sample>::max(),
                                    std::numeric_limits<Sample>::quiet_NaN()};
        for (std::size_t i = 0; i <= bins; ++i) {
            edges[i] = lower + (i + jitter * unit()) * width;
            const auto edge = static_cast<Sample>(edges[i]);
            samples.insert(samples.end(), {edge, static_cast<Sample>(edges[i] + width * unit())});
            if constexpr (std::is_integral_v<Sample>)
                samples.insert(samples.end(), {static_cast<Sample>(edge - 1), static_cast<Sample>(edge + 1)});
            else
                samples.insert(samples.end(),
                               {std::nextafter(edge, Sample{-INFINITY}), std::nextafter(edge, Sample{INFINITY})});
        }
        const histogram::checked_problem problem({sample_type_of<Sample>(), 1, {histogram_levels::range(edges)}});
        interpolated += problem.layout({}, owner().info()).binner == detail::binner_kind::interpolating ? 1 : 0;
        count(samples, edges);
    };
    for (int round = 0; round < 20; ++round) {
        check(float{}, round % 2 == 0 ? 1e-4L : 1e-24L);
        check(double{}, 1e-4L);
        check(std::uint64_t{}, 1e11L);
        check(std::int64_t{}, 1);
    }
    EXPECT_GT(interpolated, 35);
    EXPECT_LT(interpolated, 75);
}

TEST(histogram_tuning_input, lies_between_the_finite_levels) {
    const histogram_problem problem{
        sample_type::int32, 1, {histogram_levels::range(level_list{-infinity, 10, 20, infinity})}};
    const std::vector<std::byte> samples = algorithms::random_samples(problem, 100, 0, 1);
    EXPECT_EQ(algorithms::reference_counts(problem, samples, 100).front(), (wide_counts{0, 100, 0}));
}

} // namespace
} // namespace hiptune::test

#include "algorithms/histogram/reference.hpp"
#include "algorithms/histogram/space.hpp"
#include "histogram/config.hpp"
#include "test/support/described_gpu.hpp"
#include "test/support/histogram_oracle.hpp"
#include "test/support/test_device.hpp"

#include <hiptune/kernels/half_conversion.hpp>

#include <cfloat>
#include <numeric>

namespace hiptune::test {
namespace {

class histogram_property : public device_test {
protected:
    void check_random_sample(std::uint64_t part) {
        std::mt19937_64 random(seed(part));
        for (int kernel = 0; kernel < (is_gpu() ? 12 : 20); ++kernel) {
            random_histogram drawn = random_histogram::draw(random);
            for (int input = 0; input < 8; ++input) {
                EXPECT_TRUE(drawn.counts_exactly(owner(), random, is_gpu() ? 60000 : 15000));
                drawn.vary(random);
            }
        }
    }
};
HIPTUNE_TEST_ON(histogram_property, "warp32", "warp64", "gpu");

TEST_P(histogram_property, random_problems_and_configs_match_exact_arithmetic) { check_random_sample(1); }
TEST_P(histogram_property, more_random_problems_and_configs_match_exact_arithmetic) { check_random_sample(2); }
TEST_P(histogram_property, yet_more_random_problems_and_configs_match_exact_arithmetic) { check_random_sample(3); }

TEST_P(histogram_property, any_doubles_follow_the_documented_rule_at_any_range) {
    std::mt19937_64 random(seed(4));
    for (const auto& [lower, upper] : {std::pair(-DBL_MAX, DBL_MAX),
                                       {0.0, 5e-320},
                                       {0.1, 0.7},
                                       {-1e-300, 3e-301},
                                       {1e300, DBL_MAX},
                                       {1.0, 1.0 + DBL_EPSILON}}) {
        const histogram_problem problem{sample_type::float64, 1, {histogram_levels::even(50, lower, upper)}};
        std::vector<double> samples{lower, upper, std::nextafter(upper, lower), std::nextafter(lower, -HUGE_VAL)};
        for (int i = 0; i < 2000; ++i)
            samples.push_back(
                std::lerp(lower, upper, static_cast<double>(random() % 50) / 49 + (i % 2 == 0 ? 0 : 0.01)));
        const buffer input(owner(), samples);
        const buffer counts(owner(), std::size_t{49} * 8);
        histogram_even(owner(), input.data<double>(), samples.size(), counts.data<std::uint64_t>(), 50, lower,
                       upper);
        const std::vector<std::uint64_t> found = counts.to_vector<std::uint64_t>();
        EXPECT_EQ(found,
                  algorithms::reference_counts(problem, std::as_bytes(std::span(samples)), samples.size()).front())
            << lower << " " << upper;
        const double low = lower;
        const double high = upper;
        EXPECT_EQ(std::accumulate(found.begin(), found.end(), std::uint64_t{0}),
                  std::ranges::count_if(samples, [&](double x) { return x >= low && x < high; }));
    }
}

TEST(histogram_space, holds_all_of_rocprims_after_the_default) {
    const histogram::checked_problem problem(
        {sample_type::int32, 4, std::vector(3, histogram_levels::even(101, 0, 100))});
    const std::vector<histogram_config> all = algorithms::histogram_space(problem, described_gpu("cuda"));
    EXPECT_EQ(std::ranges::count(all, 2048U, &histogram_config::shared_bins), 3 * 4 * 3);
    EXPECT_TRUE(std::ranges::any_of(all, [](const histogram_config& config) {
        return config.block_size == 1024 && config.shared_copies == 32;
    }));
    for (const histogram_config& config : all) EXPECT_EQ(detail::config_fault(config, 16), nullptr);
}

TEST(histogram_default, packs_counters_and_takes_partitions_for_as_long_as_they_beat_global_atomics) {
    const device_info target = described_gpu("cuda");
    using bits_and_partitions = std::pair<unsigned, unsigned>;
    const auto placed = [&](sample_type type, std::size_t bins, std::size_t pixels = 0) {
        const histogram::checked_problem problem(
            {type, 1, {histogram_levels::even(bins + 1, 0, bins)}, 32, pixels});
        const detail::histogram_layout layout = problem.layout(histogram::default_config(problem, target), target);
        EXPECT_LE(layout.shared_bytes, target.shared_bytes_per_block);
        const unsigned bits = layout.job.counter_bits != 0 ? layout.job.counter_bits : 32;
        return bits_and_partitions(bits, layout.in_shared ? layout.job.partitions : 0);
    };
    EXPECT_EQ(placed(sample_type::int32, 50000), bits_and_partitions(32, 1));
    EXPECT_EQ(placed(sample_type::int32, 100000), bits_and_partitions(16, 1));
    EXPECT_EQ(placed(sample_type::int32, 131072), bits_and_partitions(10, 1));
    EXPECT_EQ(placed(sample_type::int32, 262144), bits_and_partitions(6, 1));
    EXPECT_EQ(placed(sample_type::int32, 1000000), bits_and_partitions(5, 3));
    EXPECT_EQ(placed(sample_type::int32, 2000000), bits_and_partitions(4, 5));
    EXPECT_EQ(placed(sample_type::int32, 5000000), bits_and_partitions(32, 0));
    EXPECT_EQ(placed(sample_type::int64, 2000000), bits_and_partitions(32, 0));
    EXPECT_EQ(placed(sample_type::uint16, 65536, 8 << 20), bits_and_partitions(16, 1));
    EXPECT_EQ(placed(sample_type::uint16, 65536, 1000), bits_and_partitions(32, 0));
}

TEST(half_conversion, every_half_survives_the_round_trip_and_ties_go_to_even) {
    for (unsigned bits = 0; bits < 0x7bff; ++bits) {
        const float low = host::to_float({static_cast<unsigned short>(bits)});
        const float high = host::to_float({static_cast<unsigned short>(bits + 1)});
        ASSERT_EQ(host::to_half(-low).bits, bits | 0x8000U);
        ASSERT_EQ(host::to_half((low + high) / 2).bits, bits + bits % 2);
        ASSERT_EQ(host::to_half(std::nextafter((low + high) / 2, high)).bits, bits + 1);
    }
    EXPECT_EQ(host::to_float({0x3c00}), 1);
    EXPECT_EQ(host::to_float(host::to_half(65520)), INFINITY);
    EXPECT_TRUE(std::isnan(host::to_float(host::to_half(NAN))));
}

} // namespace
} // namespace hiptune::test

// Faults that users of other histograms have reported, each with its right result, and the calls' own rules.

#include "test/support/test_device.hpp"

#include <hiptune/histogram.hpp>

#include <cmath>
#include <numeric>
#include <random>

namespace hiptune::test {
namespace {

using count_list = std::vector<unsigned>;

class histogram_cases : public device_test {
protected:
    template <class Sample, class Level>
    count_list even(const std::vector<Sample>& samples, unsigned bins, Level lower, Level upper,
                    std::size_t skipped = 0, const std::optional<histogram_config>& config = {}) {
        const buffer input(owner(), samples);
        const buffer output(owner(), bins * sizeof(unsigned));
        output.fill(0xFF);
        histogram_even(owner(), input.data<Sample>() + skipped, samples.size() - skipped, output.data<unsigned>(),
                       bins + 1, lower, upper, {}, config);
        return output.to_vector<unsigned>();
    }

    static count_list one_each(std::size_t bins, std::initializer_list<std::size_t> filled) {
        count_list expected(bins);
        for (const std::size_t bin : filled) expected.at(bin) = 1;
        return expected;
    }

    testing::AssertionResult refused(const histogram_problem& problem, std::string_view reason,
                                     const std::optional<histogram_config>& config = {}) {
        return fails_with([&] { static_cast<void>(histogram_plan(owner(), problem, config)); }, reason);
    }
};
HIPTUNE_TEST_ON(histogram_cases, "warp32", "warp64", "gpu");

TEST_P(histogram_cases, integer_bins_of_a_fractional_width_are_exact) {
    EXPECT_EQ(even<int>({2, 6, 7, 2, 3, 0, 2, 2, 6, 999}, 7, 0, 12), (count_list{1, 5, 0, 2, 1, 0, 0}));
}

TEST_P(histogram_cases, a_range_as_wide_as_the_type_does_not_overflow) {
    EXPECT_EQ(even<short>({-32768, -1, 0, 32766}, 100, -32768, 32767), one_each(100, {0, 49, 50, 99}));
}

TEST_P(histogram_cases, negative_bytes_find_their_bins) {
    EXPECT_EQ(even<std::int8_t>({-60, -1, 10, 63}, 4, -60, 64), (count_list{1, 1, 1, 1}));
}

TEST_P(histogram_cases, nan_and_infinity_are_dropped) {
    EXPECT_EQ(even<float>({NAN, 0.05F, 0.95F, INFINITY, -INFINITY}, 10, 0, 1), one_each(10, {0, 9}));
}

TEST_P(histogram_cases, the_upper_level_is_outside_the_last_bin) {
    EXPECT_EQ(even<float>({0, 1}, 2, 0, 1), (count_list{1, 0}));
}

TEST_P(histogram_cases, even_floating_point_bins_are_rounded_and_range_bins_are_exact) {
    EXPECT_EQ(even<float>({-1e-20F}, 2, -1, 1), (count_list{0, 1}));
    EXPECT_EQ(even<double>({0.3}, 10, 0, 1), one_each(10, {3}));

    const buffer input(owner(), std::vector{-1e-20F});
    const buffer output(owner(), 2 * sizeof(unsigned));
    const std::array edges{-1.0F, 0.0F, 1.0F};
    histogram_range(owner(), input.data<float>(), 1, output.data<unsigned>(), 3, edges.data());
    EXPECT_EQ(output.to_vector<unsigned>(), (count_list{1, 0}));
}

TEST_P(histogram_cases, even_floating_point_bins_follow_the_documented_formula_and_its_bound) {
    std::mt19937_64 random(seed(7));
    const auto check = [&]<class Sample>(Sample infinity) {
        const auto bins = static_cast<unsigned>(1 + random() % 200);
        const double lower = -0.1 * static_cast<double>(random() % 100);
        const double upper = lower + 0.1 * static_cast<double>(1 + random() % 200);
        double scale = bins / (upper - lower);
        if (std::fma(scale, upper - lower, -1.0 * bins) < 0) scale = std::nextafter(scale, HUGE_VAL);
        const long double width = (static_cast<long double>(upper) - lower) / bins;

        std::vector<Sample> samples;
        for (unsigned edge = 0; edge <= bins; ++edge) {
            const auto nearest = static_cast<Sample>(lower + edge * width);
            samples.insert(samples.end(),
                           {std::nextafter(nearest, -infinity), nearest, std::nextafter(nearest, infinity)});
        }
        count_list expected(bins);
        for (const double x : samples) {
            if (x < lower || x >= upper) continue;
            const unsigned bin = std::min(bins - 1, static_cast<unsigned>((x - lower) * scale));
            ++expected[bin];
            const long double position = (static_cast<long double>(x) - lower) / width;
            EXPECT_LE(std::abs(position - (bin + 0.5L)), 0.5L + 0x1p-50L * bins);
        }
        EXPECT_EQ(even(samples, bins, lower, upper), expected) << bins << " bins from " << lower << " to " << upper;
    };
    for (int round = 0; round < 20; ++round) {
        check(HUGE_VALF);
        check(HUGE_VAL);
    }
}

TEST_P(histogram_cases, ten_million_zeros_all_land_in_the_first_of_ten_million_bins) {
    const count_list found = even(std::vector<int>(9939705), 9929898, 0, 9929898);
    EXPECT_EQ(found.front(), 9939705U);
    EXPECT_EQ(std::accumulate(found.begin(), found.end(), std::uint64_t{0}), 9939705U);
}

TEST_P(histogram_cases, no_samples_give_zeros) { EXPECT_EQ(even<int>({}, 5, 0, 5), count_list(5)); }

TEST_P(histogram_cases, two_hundred_launches_all_give_the_same_counts) {
    std::vector<std::uint8_t> samples(65536);
    std::iota(samples.begin(), samples.end(), 0);
    for (int launch = 0; launch < 200; ++launch)
        ASSERT_EQ(even(samples, 256, 0, 256, 0,
                       histogram_config{.block_size = 128, .items_per_thread = 16, .shared_copies = 3}),
                  count_list(256, 256));
}

TEST_P(histogram_cases, any_alignment_suits_every_load_width) {
    for (const unsigned width : {1U, 2U, 4U, 8U, 16U})
        for (const std::size_t skipped : {1, 2, 3})
            EXPECT_EQ(even(std::vector<std::uint8_t>(1003 + skipped, 7), 8, 0, 8, skipped,
                           histogram_config{.block_size = 64, .items_per_thread = width})
                          .back(),
                      1003U)
                << width;
}

TEST_P(histogram_cases, the_multi_channel_calls_count_a_region_with_levels_for_each_channel) {
    // Two rows of two pixels of three channels, with one sample of padding after each row.
    const buffer image(owner(), std::vector<int>{0, 10, 5, 1, 25, 5, -1, 1, 29, 5, 3, 30, 5, -1});
    const buffer first(owner(), 8);
    const buffer second(owner(), 8);
    const std::array<unsigned*, 2> outputs{first.data<unsigned>(), second.data<unsigned>()};
    multi_histogram_even<3, 2>(owner(), image.data<int>(), 2, 2, 28, outputs, {3, 3}, std::array{0, 10},
                               std::array{4, 30});
    EXPECT_EQ(first.to_vector<unsigned>(), (count_list{3, 1}));
    EXPECT_EQ(second.to_vector<unsigned>(), (count_list{1, 2}));

    const std::array<double, 3> edges{0.5, 1.5, 29.5};
    multi_histogram_range<3, 2>(owner(), image.data<int>(), 2, 2, 28, outputs, {3, 3},
                                std::array{edges.data(), edges.data()});
    EXPECT_EQ(first.to_vector<unsigned>(), (count_list{2, 1}));
    EXPECT_EQ(second.to_vector<unsigned>(), (count_list{0, 3}));

    histogram_range(owner(), image.data<int>(), 14, first.data<unsigned>(), 3, edges.data());
    EXPECT_EQ(first.to_vector<unsigned>(), (count_list{2, 8}));
}

TEST_P(histogram_cases, float_channels_share_their_levels_only_if_all_of_them_agree) {
    const buffer pixels(owner(), std::vector<float>{0.5F, 0.5F, 1.5F, 2.5F, 2.5F, 2.5F});
    const auto second_channel = [&](unsigned levels, float lower, float upper) {
        const buffer first(owner(), 2 * sizeof(unsigned));
        const buffer second(owner(), (levels - 1) * sizeof(unsigned));
        multi_histogram_even<2, 2>(owner(), pixels.data<float>(), 3, 1, 6 * sizeof(float),
                                   std::array{first.data<unsigned>(), second.data<unsigned>()}, {3, levels},
                                   std::array{0.0F, lower}, std::array{4.0F, upper});
        EXPECT_EQ(first.to_vector<unsigned>(), (count_list{2, 1}));
        return second.to_vector<unsigned>();
    };
    EXPECT_EQ(second_channel(3, 0, 4), (count_list{1, 2}));
    EXPECT_EQ(second_channel(5, 0, 4), (count_list{1, 0, 2, 0}));
    EXPECT_EQ(second_channel(3, 1, 4), (count_list{0, 2}));
    EXPECT_EQ(second_channel(3, 0, 8), (count_list{3, 0}));
}

TEST_P(histogram_cases, wrong_levels_configs_and_inputs_name_their_cause) {
    const auto with = [](const histogram_levels& levels, sample_type type = sample_type::float32) {
        return histogram_problem{type, 1, {levels}};
    };
    EXPECT_TRUE(refused(with(histogram_levels::even(1, 0, 1)), "at least two levels"));
    EXPECT_TRUE(refused(with(histogram_levels::range(std::vector<int>{})), "at least two levels"));
    EXPECT_TRUE(refused(with(histogram_levels::even(3, 1, 1)), "must increase"));
    EXPECT_TRUE(refused(with(histogram_levels::range(std::vector{1, 3, 2})), "must increase"));
    EXPECT_TRUE(refused(with(histogram_levels::even(3, 0, INFINITY)), "finite"));
    EXPECT_TRUE(refused(with(histogram_levels::range(std::vector{0.0F, NAN})), "finite"));
    EXPECT_TRUE(refused({sample_type::int32, 5, {histogram_levels::even(3, 0, 2)}}, "1 to 4 channels"));
    EXPECT_TRUE(
        refused(with(histogram_levels::even(3, 0, 2)), "power of two", histogram_config{.block_size = 100}));

    const histogram_plan plan(owner(), with(histogram_levels::even(3, 0, 2)));
    const buffer data(owner(), 64);
    EXPECT_TRUE(fails_with([&] { plan.execute({data.data(), std::size_t{1} << 32}, {data.data()}); },
                           "use 64-bit counters"));
    EXPECT_TRUE(fails_with([&] { plan.execute({data.data(), 4, 2, 12}, {data.data()}); }, "shorter than a row"));
    EXPECT_TRUE(fails_with([&] { plan.execute({data.data<char>() + 1, 4}, {data.data()}); }, "aligned"));
    EXPECT_TRUE(fails_with([&] { plan.execute({data.data(), 4}, {}); }, "null"));
}

class histogram_huge_input : public device_test {};
HIPTUNE_TEST_ON(histogram_huge_input, "gpu");

TEST_P(histogram_huge_input, counts_go_past_31_and_32_bits) {
    const buffer zeros(owner(), (std::size_t{1} << 32) + 5);
    const buffer output(owner(), 16);
    zeros.fill(0);
    histogram_even(owner(), zeros.data<std::uint8_t>(), (std::size_t{1} << 31) + 1, output.data<unsigned>(), 3, 0,
                   2);
    EXPECT_EQ(output.to_vector<unsigned>().front(), 2147483649U);
    // One block alone would overflow its own 32-bit counters.
    histogram_even(owner(), zeros.data<std::uint8_t>(), zeros.bytes(), output.data<std::uint64_t>(), 3, 0, 2, {},
                   histogram_config{.block_size = 1024, .items_per_thread = 64, .max_grid_size = 1});
    EXPECT_EQ(output.to_vector<std::uint64_t>(), (std::vector<std::uint64_t>{zeros.bytes(), 0}));
}

} // namespace
} // namespace hiptune::test

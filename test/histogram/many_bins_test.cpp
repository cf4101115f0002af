// Packed counters, on data that makes them overflow, and counting an input in pieces.

#include "algorithms/histogram/reference.hpp"
#include "histogram/config.hpp"
#include "test/support/histogram_oracle.hpp"
#include "test/support/test_device.hpp"

// These stand in for the vendors' headers, which the tests do not include.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half {
    unsigned short bits;
};
struct __nv_bfloat16 {
    unsigned short bits;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace hiptune::test {
namespace {

class many_bins : public device_test {
protected:
    /// Counts two channels of int in two pieces, on top of counters that start at 5.
    void expect_exact(histogram_problem problem, const histogram_config& config, const std::vector<int>& samples) {
        problem.accumulate = true;
        const std::size_t pixels = samples.size() / 2;
        const buffer input(owner(), samples);
        std::vector<buffer> counts;
        counts.reserve(problem.levels.size());
        for (const histogram_levels& levels : problem.levels)
            counts.emplace_back(owner(), std::vector<std::uint64_t>(levels.count - 1, 5));
        const histogram_plan plan(owner(), problem, config);
        plan.execute({input.data(), 101}, {counts[0].data(), counts[1].data()});
        plan.execute({input.data<int>() + 202, pixels - 101}, {counts[0].data(), counts[1].data()});

        auto expected = algorithms::reference_counts(problem, std::as_bytes(std::span(samples)), pixels);
        for (std::size_t channel = 0; channel < 2; ++channel) {
            for (std::uint64_t& count : expected[channel]) count += 5;
            EXPECT_TRUE(counts[channel].to_vector<std::uint64_t>() == expected[channel])
                << "channel " << channel << " with " << histogram::to_value(config).json();
        }
    }
};
HIPTUNE_TEST_ON(many_bins, "warp32", "warp64", "gpu");

/// The first channel's hot bins share a word. So do the second's, but for 16 bits their word has a padding gap, and
/// for fewer they are the ones that land past the end of a plane. The runs are longer than any counter can hold.
std::vector<int> overflowing_samples(const gpu::histogram::arguments& job, std::mt19937_64& random) {
    const bool is_paired = job.counter_bits == 16;
    std::vector<int> samples(is_paired ? 1500000 : 100000);
    const std::array<std::size_t, 2> first_hot{31 * (2 + 2 * below(random, 20)), is_paired ? 30U : 0U};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const gpu::histogram::channel_bins& bins = job.channel[i % 2];
        const bool is_run = i > samples.size() / 5 * 4;
        const gpu::u32 step = is_paired ? 1 : 0 - bins.minus_plane_words;
        samples[i] =
            static_cast<int>(first_hot.at(i % 2) + step * (is_run ? 1 : below(random, 32 / job.counter_bits)));
        // The two warps survey the start and the middle. Few distinct bins there would make the blocks count in
        // global memory.
        const bool is_surveyed = (i + 1024) % (samples.size() / 2) < 2048;
        if (!is_run && (is_surveyed || below(random, 20) == 0))
            samples[i] = static_cast<int>(below(random, bins.count + 100)) - 50;
    }
    return samples;
}

TEST_P(many_bins, packed_counters_are_exact_when_they_overflow_into_each_other) {
    std::mt19937_64 random(seed(30));
    const histogram_problem problem{
        sample_type::int32,
        2,
        {histogram_levels::even(70001, 0, 70000), histogram_levels::even(9001, 0, 9000)},
        64};
    for (const unsigned bits : {16U, 10U, 8U, 6U, 5U, 4U}) {
        for (const unsigned cache_slots : {0U, 2U, 1024U}) {
            const histogram_config config{.block_size = 64,
                                          .max_grid_size = 1,
                                          .shared_bins = 50000,
                                          .max_slices = 8,
                                          .cache_slots = cache_slots,
                                          .spread = cache_slots != 2,
                                          .packed_bits = bits};
            const auto job = histogram::checked_problem(problem).layout(config, owner().info()).job;
            ASSERT_EQ(job.counter_bits, bits);
            expect_exact(problem, config, overflowing_samples(job, random));
        }
    }
}

TEST_P(many_bins, partitioned_blocks_are_exact_whether_the_data_keeps_them_in_shared_memory_or_not) {
    std::mt19937_64 random(seed(31));
    const histogram_problem problem{sample_type::int32, 2, std::vector(2, histogram_levels::even(30001, 0, 30000)),
                                    64};
    const histogram_config config{.block_size = 64,
                                  .max_grid_size = 12,
                                  .shared_bins = 21000,
                                  .max_slices = 3,
                                  .waves = 12,
                                  .packed_bits = 8};
    const gpu::histogram::arguments job = histogram::checked_problem(problem).layout(config, owner().info()).job;
    ASSERT_EQ(job.partitions, 3U);
    ASSERT_NE(job.least_distinct_bins, 0U);
    for (const std::size_t values : {5, 30100}) {
        std::vector<int> samples(15000);
        for (int& sample : samples) sample = static_cast<int>(below(random, values));
        expect_exact(problem, config, samples);
    }
}

TEST_P(many_bins, a_single_block_adds_to_the_counters_without_clearing_them) {
    const histogram_problem problem{sample_type::int32, 2, std::vector(2, histogram_levels::even(4, 0, 3)), 64};
    for (const unsigned shared_bins : {0U, 100U})
        expect_exact(problem, {.shared_bins = shared_bins}, std::vector(300, 1));
}

TEST_P(many_bins, the_functions_take_uint64_and_the_vendors_half_types) {
    const auto counts_of = [&]<class Sample>(const std::vector<Sample>& samples, auto lower, auto upper) {
        const buffer input(owner(), samples);
        const buffer counts(owner(), 2 * sizeof(unsigned));
        histogram_even(owner(), input.data<Sample>(), samples.size(), counts.data<unsigned>(), 3, lower, upper);
        return counts.to_vector<unsigned>();
    };
    // Each holds 1, 2, 8 and -1.
    EXPECT_EQ(counts_of(std::vector<__half>{{0x3c00}, {0x4000}, {0x4800}, {0xbc00}}, 0, 10), (std::vector{2U, 1U}));
    EXPECT_EQ(counts_of(std::vector<__nv_bfloat16>{{0x3f80}, {0x4000}, {0x4100}, {0xbf80}}, 0, 10),
              (std::vector{2U, 1U}));
    EXPECT_EQ(counts_of(std::vector<std::uint64_t>{0, INT64_MAX, 1ULL << 63, UINT64_MAX, UINT64_MAX}, 0.0, 0x1p64),
              (std::vector{2U, 3U}));
}

} // namespace
} // namespace hiptune::test

// Histograms through the C API.

#include "test/capi/instrumented_device.hpp"
#include "test/support/histogram_oracle.hpp"

namespace hiptune::test {
namespace {

constexpr std::array<double, 2> zero_to_ten{0, 10};

hiptune_histogram_problem ten_bins() {
    return {.struct_size = sizeof(hiptune_histogram_problem),
            .sample_type = HIPTUNE_SAMPLE_INT32,
            .levels = {{11, zero_to_ten.data()}}};
}

class c_histogram : public instrumented_device_test {
protected:
    /// Counts random rows with random levels. Levels and samples are whole numbers, which every type holds.
    template <class Sample>
    void check_random_problem(hiptune_sample_type type) {
        hiptune_histogram_problem problem{.struct_size = sizeof problem, .sample_type = type};
        const bool is_even = random() % 2 == 0;
        problem.spacing = is_even ? HIPTUNE_HISTOGRAM_EVEN : HIPTUNE_HISTOGRAM_RANGE;
        problem.channels = static_cast<int>(1 + random() % 4);
        problem.active_channels = static_cast<int>(1 + random() % problem.channels);
        problem.counter_bits = 64;
        std::vector<std::vector<double>> edges(problem.active_channels);
        std::vector<histogram_levels> levels;
        std::vector<buffer> counts;
        std::vector<void*> counters;
        for (std::vector<double>& values : edges) {
            const std::size_t count = 2 + random() % 12;
            // Negative levels tell a signed type from an unsigned one.
            for (double edge = -static_cast<double>(random() % 40); values.size() < count;
                 edge += is_even ? 8 : static_cast<double>(1 + random() % 12))
                values.push_back(edge);
            levels.push_back(histogram_levels::range(values));
            if (is_even) values = {values.front(), values.back()};
            problem.levels[counters.size()] = {static_cast<std::int64_t>(count), values.data()};
            counters.push_back(counts.emplace_back(owner(), (count - 1) * sizeof(std::uint64_t)).data());
        }

        const std::size_t rows = 1 + random() % 4;
        const std::size_t columns = 100 + random() % 200;
        const std::size_t stride = columns * problem.channels + random() % 3;
        std::vector<Sample> samples(rows * stride);
        for (Sample& sample : samples) sample = static_cast<Sample>(static_cast<int>(random() % 160) - 50);
        const buffer input(owner(), samples);
        const c_histogram_plan plan = make_plan(open_c_device().get(), problem);
        must(hiptune_histogram_execute(plan.get(), input.data(), columns, rows, stride * sizeof(Sample),
                                       counters.data(), nullptr));

        for (std::size_t channel = 0; channel < levels.size(); ++channel) {
            std::vector<std::uint64_t> expected(levels[channel].count - 1);
            for (std::size_t pixel = 0; pixel < rows * columns; ++pixel) {
                const Sample x = samples[pixel / columns * stride + pixel % columns * problem.channels + channel];
                if (const auto bin = exact_bin(x, levels[channel], std::integral<Sample>)) ++expected[*bin];
            }
            EXPECT_EQ(counts[channel].to_vector<std::uint64_t>(), expected)
                << "type " << type << ", channel " << channel;
        }
    }

    /// Returns the 32-bit counts of one channel.
    template <class Sample>
    std::vector<unsigned> counts_of(const hiptune_histogram_problem& problem, const std::vector<Sample>& samples) {
        const buffer input(owner(), samples);
        const buffer counts(owner(), (problem.levels[0].count - 1) * sizeof(unsigned));
        void* const counters = counts.data();
        const c_histogram_plan plan = make_plan(counted.get(), problem);
        must(hiptune_histogram_execute(plan.get(), input.data(), samples.size(), 1, 0, &counters, nullptr));
        return counts.to_vector<unsigned>();
    }

    std::mt19937_64 random{seed(20)};
};
HIPTUNE_TEST_ON(c_histogram, "warp32", "gpu");

TEST_P(c_histogram, random_problems_of_each_type_are_counted_exactly) {
    check_random_problem<std::int8_t>(HIPTUNE_SAMPLE_INT8);
    check_random_problem<std::uint8_t>(HIPTUNE_SAMPLE_UINT8);
    check_random_problem<std::int16_t>(HIPTUNE_SAMPLE_INT16);
    check_random_problem<std::uint16_t>(HIPTUNE_SAMPLE_UINT16);
    check_random_problem<std::int32_t>(HIPTUNE_SAMPLE_INT32);
    check_random_problem<std::uint32_t>(HIPTUNE_SAMPLE_UINT32);
    check_random_problem<std::int64_t>(HIPTUNE_SAMPLE_INT64);
    check_random_problem<std::uint64_t>(HIPTUNE_SAMPLE_UINT64);
    check_random_problem<float>(HIPTUNE_SAMPLE_FLOAT);
    check_random_problem<double>(HIPTUNE_SAMPLE_DOUBLE);

    hiptune_histogram_problem halves = ten_bins();
    halves.sample_type = HIPTUNE_SAMPLE_HALF;
    halves.levels[0].count = 3;
    // These are the bits of 1, 2, 8 and -1.
    EXPECT_EQ(counts_of<std::uint16_t>(halves, {0x3c00, 0x4000, 0x4800, 0xbc00}), (std::vector{2U, 1U}));
}

TEST_P(c_histogram, integer_levels_are_exact_beyond_a_doubles_precision) {
    constexpr std::int64_t base = std::int64_t{1} << 60;
    constexpr std::array bounds{base + 1, base + 3};
    hiptune_histogram_problem problem = ten_bins();
    problem.sample_type = HIPTUNE_SAMPLE_INT64;
    problem.levels[0] = {.count = 3, .integer_values = bounds.data()};
    EXPECT_EQ(counts_of<std::int64_t>(problem, {base, base + 1, base + 2, base + 2, base + 3}),
              (std::vector{1U, 2U}));
}

TEST_P(c_histogram, a_weighted_joint_histogram_adds_to_its_output_in_a_graph) {
    constexpr std::array edges{-1.0, 1.0, 9.0};
    hiptune_histogram_problem problem = ten_bins();
    problem.channels = 2;
    problem.levels[0].count = 3;
    problem.levels[1] = {3, edges.data()};
    problem.joint = HIPTUNE_HISTOGRAM_PLANAR;
    problem.range_axes = 2;
    problem.weight_type = HIPTUNE_SAMPLE_BFLOAT16;
    problem.accumulate = 1;
    const c_histogram_plan plan = make_plan(counted.get(), problem);
    hiptune_plan_info info{sizeof info};
    must(hiptune_histogram_plan_get_info(plan.get(), &info));

    const buffer x(owner(), std::vector{0, 7, 7, 7});
    const buffer y(owner(), std::vector{2, 0, 0, 9});
    // These are the bits of 1, 2, 8 and -1.
    const buffer weights(owner(), std::vector<std::uint16_t>{0x3f80, 0x4000, 0x4100, 0xbf80});
    const buffer sums(owner(), std::vector(4, 0.5));
    const buffer work(owner(), info.work_bytes);
    const std::array<const void*, 2> coordinates{x.data(), y.data()};
    const auto execute = [&](std::size_t work_bytes) {
        return hiptune_histogram_execute_points(plan.get(), coordinates.data(), weights.data(), 4, sums.data(),
                                                work.data(), work_bytes, queue.get());
    };
    EXPECT_TRUE(is_refused(execute(info.work_bytes - 1), "bytes of work memory"));
    const handle graph = capture([&] { must(execute(info.work_bytes)); });
    replay(graph);
    replay(graph);
    EXPECT_EQ(sums.to_vector<double>(), (std::vector{0.5, 2.5, 20.5, 0.5}));
}

TEST_P(c_histogram, a_wrong_member_is_named) {
    const auto with = [&](const std::function<void(hiptune_histogram_problem&)>& change) {
        hiptune_histogram_problem problem = ten_bins();
        change(problem);
        hiptune_histogram_plan* plan = nullptr;
        return hiptune_histogram_plan_create(counted.get(), &problem, &plan);
    };
    static constexpr std::array<double, 2> falling{1, 0};
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.sample_type = 0; }), "sample_type is 0"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.spacing = 2; }), "spacing is 2"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.joint = 3; }), "joint is 3"));
    EXPECT_TRUE(
        is_refused(with([](auto& problem) { problem.joint = HIPTUNE_HISTOGRAM_PLANAR; }), "needs channels"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.range_axes = 1; }), "range_axes is 1"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.weight_type = 13; }), "weight_type is 13"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.accumulate = 2; }), "accumulate is 2"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.channels = 5; }), "channels is 5"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.active_channels = 2; }), "active_channels is 2"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.channels = 2; }), "levels[1]: count is 0"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.counter_bits = 16; }), "counter_bits is 16"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.levels[0].values = nullptr; }), "exactly one of"));
    EXPECT_TRUE(
        is_refused(with([](auto& problem) { problem.levels[0].values = falling.data(); }), "must increase"));
    EXPECT_TRUE(is_refused(with([](auto& problem) {
                               problem.spacing = HIPTUNE_HISTOGRAM_RANGE;
                               problem.levels[0].count = INT64_MAX;
                           }),
                           "at most 2^28 bins"));
}

TEST_P(c_histogram, a_graph_outlives_the_plan) {
    const buffer input(owner(), std::vector{3, 3, 9, 10});
    const buffer counts(owner(), 10 * sizeof(unsigned));
    void* const counters = counts.data();
    c_histogram_plan plan = make_plan(counted.get(), ten_bins());
    hiptune_plan_info info{sizeof info};
    must(hiptune_histogram_plan_get_info(plan.get(), &info));
    EXPECT_TRUE(contains(info.config, R"("bs":)"));
    EXPECT_TRUE(
        is_refused(hiptune_histogram_execute(plan.get(), input.data(), 4, 1, 0, nullptr, nullptr), "`counters`"));

    const handle graph = capture(
        [&] { must(hiptune_histogram_execute(plan.get(), input.data(), 4, 1, 0, &counters, queue.get())); });
    plan.reset();
    replay(graph);
    EXPECT_EQ(counts.to_vector<unsigned>(), (std::vector<unsigned>{0, 0, 0, 2, 0, 0, 0, 0, 0, 1}));
}

} // namespace
} // namespace hiptune::test

// Plans of several steps: every way to take a problem apart and to join the steps again.

#include "fft/loaded_program.hpp"
#include "generator/tile_schedule.hpp"
#include "test/support/fft_oracle.hpp"
#include "test/support/random_fft.hpp"
#include "test/support/random_problem.hpp"
#include "test/support/test_device.hpp"

namespace hiptune::test {
namespace {

/// 64 x 64 points in tiles of 16 columns that are fused through L2, with the least lag.
constexpr const char* fused_4096 = R"({"plan":"fused","kernels":[
    {"tiling":"sbcr","factors":[4,4,4],"tpt":4,"tpb":16},{"join":"l2","tiling":"sbcc","factors":[8,8],"tpt":4,"tpb":16}]})";

/// One change such as a person might make to a stored config.
void edit(fft::plan_config& config, std::mt19937_64& random) {
    const auto below = [&](std::size_t limit) { return static_cast<unsigned>(random() % limit); };
    const unsigned number = std::array{below(5), below(40), 1U << below(32), ~0U}.at(below(4));
    fft::plan_step& step = config.steps[below(config.steps.size())];
    generator::step_config& kernel = step.config;
    switch (below(19)) {
    case 0: config.reorders_last = !config.reorders_last; break;
    case 1: config.cluster = number; break;
    case 2: config.lag_kib = number; break;
    case 3: config.slab = number; break;
    case 4: config.padded = !config.padded; break;
    case 5: std::swap(step, config.steps[below(config.steps.size())]); break;
    case 6: step.tiles = static_cast<generator::tiling>(below(4)); break;
    case 7: step.algorithm = static_cast<generator::method>(below(4)); break;
    case 8: step.joined = static_cast<fft::join>(below(3)); break;
    case 9: step.length = number; break;
    case 10: step.axis = number; break;
    case 11: kernel.factors[below(kernel.factors.size())] = number; break;
    case 12: kernel.factors.push_back(number); break;
    case 13: kernel.threads_per_transform = number; break;
    case 14: kernel.transforms_per_block = number; break;
    case 15: kernel.half_lds = !kernel.half_lds; break;
    case 16: kernel.direct_reg = !kernel.direct_reg; break;
    case 17: config.packed = number; break;
    default: kernel.prefetch = number;
    }
}

class fft_plans : public device_test {
protected:
    void check_random_plans(std::uint64_t part, std::set<std::string> wanted) {
        std::mt19937_64 random(seed(part));
        for (int checked = 0; checked < (is_gpu() ? 10 : 20) || !wanted.empty();) {
            const random_fft drawn = random_fft::draw_plan(random, owner().info());
            const std::set<std::string> traits = drawn.traits();
            if (std::erase_if(wanted, [&](const std::string& each) { return traits.contains(each); }) == 0 &&
                !wanted.empty())
                continue;
            EXPECT_TRUE(agrees_with_fftw(owner(), drawn.problem,
                                         fft_plan(owner(), drawn.problem, drawn.config.to_value()),
                                         {.seed = random(), .misalignment = ++checked % 8 == 0 ? 1U : 0U}))
                << drawn.describe();
        }
    }
};
HIPTUNE_TEST_ON(fft_plans, "warp32", "warp64", "gpu");

TEST_P(fft_plans, split_axes_agree_with_fftw) {
    check_random_plans(11, {"passes", "five_kernel", "sbcc", "sbrc", "sbcr", "twiddle before", "twiddle after",
                            "real split", "real inverse split"});
}

TEST_P(fft_plans, joined_steps_agree_with_fftw) {
    check_random_plans(
        12, {"fused", "ring", "in_block", "block within fused", "rank 2", "rank 3", "slab", "padded", "discard"});
}

TEST_P(fft_plans, convolutions_agree_with_fftw) {
    check_random_plans(13, {"rader", "bluestein", "long bluestein"});
}

TEST_P(fft_plans, default_plans_of_any_length_and_rank_agree_with_fftw) {
    std::mt19937_64 random(seed(14));
    for (int i = 0; i < 10; ++i) {
        const fft_problem problem = draw_problem(random, 17);
        const fft_plan plan(owner(), problem);
        EXPECT_TRUE(agrees_with_fftw(owner(), problem, plan))
            << random_fft{problem, fft::plan_config::parse(plan.config())}.describe();
    }
}

TEST_P(fft_plans, an_edited_config_is_refused_or_agrees_with_fftw) {
    std::mt19937_64 random(seed(15));
    for (int i = 0; i < 5; ++i) {
        random_fft drawn = random_fft::draw_plan(random, owner().info());
        const fft::checked_problem problem(drawn.problem);
        // The edits that are taken add up, which leads far from anything that the space offers.
        for (int edits = 0; edits < 150; ++edits) {
            fft::plan_config edited = drawn.config;
            edit(edited, random);
            if (!fails_with([&] { fft::program::validated(problem, edited, owner().info()); }, ""))
                drawn.config = edited;
        }
        EXPECT_TRUE(
            agrees_with_fftw(owner(), drawn.problem, fft_plan(owner(), drawn.problem, drawn.config.to_value())))
            << drawn.describe();
    }
}

TEST_P(fft_plans, steps_with_nothing_to_do_agree_with_fftw) {
    const auto check = [&](const fft_problem& problem, const std::string& plan, const std::string& kernels) {
        const value config = value::parse(R"({"plan":")" + plan + R"(","kernels":[)" + kernels + "]}");
        EXPECT_TRUE(agrees_with_fftw(owner(), problem, fft_plan(owner(), problem, config))) << kernels;
    };
    check({.lengths = {1}, .batch = 3}, "one_kernel", R"({"method":"bluestein","factors":[1]})");
    check({.lengths = {2}, .batch = 3, .transform = fft_transform::real_inverse, .in_place = true}, "one_kernel",
          R"({"method":"bluestein","factors":[2]})");
    check({.lengths = {3}, .batch = 3, .transform = fft_transform::real_forward}, "passes",
          R"({"factors":[4]},{"method":"bluestein","factors":[1]},{"factors":[4]})");
    const std::string by_ones = R"({"method":"transpose","factors":[1]})";
    check({.lengths = {8}, .batch = 3}, "five_kernel",
          by_ones + R"(,{"length":1,"factors":[1]},)" + by_ones + R"(,{"length":8,"factors":[8]},)" + by_ones);
}

TEST_P(fft_plans, a_step_can_read_a_ring_buffer_with_hermitian_mirroring) {
    const fft_problem problem{.lengths = {8, 7}, .batch = 5, .transform = fft_transform::real_inverse};
    const value config =
        value::parse(R"({"plan":"fused","kernels":[{"axis":0,"tiling":"sbcc","factors":[8],"tpb":4},
        {"axis":1,"join":"l2","method":"rader","factors":[6],"tpb":4,"streaming":true}]})");
    ASSERT_TRUE(
        fft::program(fft::checked_problem(problem), fft::plan_config::parse(config)).launches[0].has_ring());
    EXPECT_TRUE(agrees_with_fftw(owner(), problem, fft_plan(owner(), problem, config)));
}

TEST_P(fft_plans, a_large_twiddle_from_two_tables_keeps_the_gate) {
    const fft_problem problem{.lengths = {std::size_t{128} * 64 * 40}, .precision = fft_precision::double_};
    const value config =
        value::parse(R"({"plan":"passes","kernels":[{"tiling":"sbcr","factors":[16,8],"tpt":8,"tpb":4},
        {"tiling":"sbcc","factors":[8,8],"tpt":8,"tpb":8},{"tiling":"sbcc","factors":[2,20],"tpt":4,"tpb":8}]})");
    const fft::program steps(fft::checked_problem(problem), fft::plan_config::parse(config));
    ASSERT_TRUE(contains(steps.sources().back().text, "column / "));
    EXPECT_TRUE(agrees_with_fftw(owner(), problem, fft_plan(owner(), problem, config)));
}

TEST_P(fft_plans, the_callers_work_memory_is_enough_and_may_hold_anything) {
    const fft_problem problem{.lengths = {4096}, .batch = 9, .in_place = true};
    const fft_plan plan(owner(), problem, value::parse(fused_4096));
    // A ring of two transforms, and the counters.
    EXPECT_EQ(plan.work_bytes(), 2 * 4096 * 8 + 256);
    EXPECT_TRUE(contains(plan.describe(), "fused through L2"));
    EXPECT_TRUE(
        contains(plan.describe(), "stockham 64 = 8 x 8, sbcc, 16 per tile, from work memory (large twiddle)"));
    const buffer work(owner(), plan.work_bytes());
    work.fill(0xFF);
    EXPECT_TRUE(agrees_with_fftw(owner(), problem, [&](fft_array input, fft_array output, fft_callback_data data) {
        plan.execute(input, output, {}, data, work.data());
    }));
    EXPECT_EQ(work.to_vector<std::uint32_t>().at(generator::first_group_counter), 4U);
    EXPECT_EQ(fft_plan(owner(), {.lengths = {64, 64}}).work_bytes(), 0U);
}

class fft_waits : public device_test {
protected:
    testing::AssertionResult is_right_without(const std::string& wait, bool in_place, bool slow_second) {
        const fft_problem problem{.lengths = {4096}, .batch = 9, .in_place = in_place};
        const fft::program plan(fft::checked_problem(problem), fft::plan_config::parse(value::parse(fused_4096)));
        std::vector<kernel_source> sources = plan.sources();
        std::string& text = sources.front().text;
        if (!wait.empty()) text.insert(text.rfind(wait), "if (false) ");
        // As on a GPU where some other work holds a block up.
        text.insert(text.rfind(slow_second ? "step1::run" : "step0::run"),
                    "for (int i = 0; i < 300 && tile == 3; ++i) pause();\n");
        const fft::loaded_program kernels(owner(), plan, sources);
        const buffer work(owner(), plan.work().end);
        return agrees_with_fftw(owner(), problem, [&](fft_array input, fft_array output, fft_callback_data) {
            kernels.run({{input.data, input.imaginary}, {output.data, output.imaginary}, work.data()});
        });
    }
};
HIPTUNE_TEST_ON(fft_waits, "warp32", "warp64");

TEST_P(fft_waits, an_injected_missing_wait_between_blocks_is_caught) {
    EXPECT_TRUE(is_right_without("", false, false));
    EXPECT_FALSE(is_right_without("wait_until_done(all.counters + 32 + 0 * groups", false, false));
}

TEST_P(fft_waits, an_injected_missing_wait_for_a_place_in_the_ring_is_caught) {
    EXPECT_TRUE(is_right_without("", true, true));
    EXPECT_FALSE(is_right_without("wait_until_done(all.counters + 32 + 1 * groups", true, true));
}

} // namespace
} // namespace hiptune::test

#include "base/strings.hpp"
#include "fft/lookup.hpp"
#include "fft/planner/program.hpp"
#include "test/support/described_gpu.hpp"
#include "test/support/test_device.hpp"

#include <cmath>
#include <set>

namespace hiptune::test {
namespace {

testing::AssertionResult refused(const fft_problem& problem, std::string_view reason) {
    return fails_with(
        [&] { static_cast<void>(fft::choose_config(fft::checked_problem(problem), described_gpu("cuda"))); },
        reason);
}

testing::AssertionResult refused(const fft_problem& problem, const std::string& config, std::string_view reason) {
    return fails_with(
        [&] {
            fft::program::validated(fft::checked_problem(problem), fft::plan_config::parse(value::parse(config)),
                                    described_gpu("cuda"));
        },
        reason);
}

testing::AssertionResult refused(std::size_t length, const std::string& kernel, std::string_view reason) {
    return refused({.lengths = {length}}, R"({"plan":"one_kernel","kernels":[{)" + kernel + "}]}", reason);
}

TEST(fft_refusal, an_impossible_problem_names_its_cause) {
    EXPECT_TRUE(refused({.lengths = {0}}, "at least 1"));
    EXPECT_TRUE(refused({.lengths = {1 << 16, 1 << 16, std::size_t{1} << 32}}, "2^30"));
    EXPECT_TRUE(refused({.lengths = {1000000007}, .batch = 1000}, "use a smaller batch"));
    EXPECT_TRUE(refused({.lengths = {SIZE_MAX}}, "does not fit"));
    EXPECT_TRUE(refused({.lengths = {8}, .batch = SIZE_MAX / 2}, "2^48"));
    EXPECT_TRUE(refused({.lengths = {8}, .input = {.strides = {SIZE_MAX / 4}}}, "2^48"));
    EXPECT_TRUE(refused({.lengths = {8}, .scale = NAN}, "finite"));
    EXPECT_TRUE(refused({.lengths = {8}, .transform = fft_transform::real_forward, .input = {.planar = true}},
                        "cannot be planar"));
    EXPECT_TRUE(refused({.lengths = {8}, .in_place = true, .output = {.strides = {2}}}, "in place"));
    EXPECT_TRUE(refused({.lengths = {8},
                         .batch = 2,
                         .transform = fft_transform::real_forward,
                         .in_place = true,
                         .input = {.distance = 8}},
                        "twice the complex"));
}

TEST(fft_refusal, a_layout_is_refused_exactly_when_it_overlaps) {
    for (std::size_t code = 0; code < std::size_t{4} * 4 * 9 * 9; ++code) {
        const std::size_t length = 1 + code % 4;
        const std::size_t batch = 1 + code / 4 % 4;
        const std::size_t stride = 1 + code / 16 % 9;
        const std::size_t distance = 1 + code / 144;
        std::set<std::size_t> places;
        for (std::size_t i = 0; i < length * batch; ++i) places.insert(i % length * stride + i / length * distance);
        const auto check = [&] {
            static_cast<void>(fft::checked_problem(
                {.lengths = {length}, .batch = batch, .output = {.strides = {stride}, .distance = distance}}));
        };
        EXPECT_EQ(static_cast<bool>(fails_with(check, "overlaps")), places.size() < length * batch) << code;
    }
}

TEST(fft_refusal, an_impossible_config_says_what_to_do) {
    EXPECT_TRUE(refused(64, R"("factors":[8,4],"tpt":8)", "factors 8 4 multiply to 32, not to the length 64"));
    EXPECT_TRUE(
        refused(32768, R"("factors":[32,32,32],"tpt":1024,"padding":false)",
                "this config needs 262,144 bytes of shared memory and the device has 232,448: try --half-lds 1"));
    EXPECT_TRUE(refused(64, R"("factors":[8,8],"tpt":8,"tpb":256)", "2048 threads"));
    EXPECT_TRUE(refused(64, R"("factors":[8,8],"tpt":0)", "at least 1"));
    EXPECT_TRUE(refused(64, R"("factors":[8,8],"half_lds":true,"direct_reg":false)", "half-lds needs direct-reg"));
    EXPECT_TRUE(refused(4096, R"("factors":[16,16,16],"tpt":2)", "more threads per transform"));
    EXPECT_TRUE(refused(128, R"("factors":[128])", "not a radix"));
    EXPECT_TRUE(refused(64, R"("factors":[8,8],"speed":11)", "no parameter \"speed\""));
}

TEST(fft_refusal, steps_that_do_not_make_the_problem_are_named) {
    const auto two = [](const std::string& plan, const std::string& first, const std::string& second) {
        return R"({"plan":")" + plan + R"(","kernels":[{)" + first + "},{" + second + "}]}";
    };
    const std::string eight = R"("factors":[8])";
    const std::string shared = eight + R"(,"join":"shared")";
    EXPECT_TRUE(refused({.lengths = {60}}, two("passes", eight, eight), "do not multiply to its length, 60"));
    EXPECT_TRUE(refused({.lengths = {64}}, two("fused", eight, eight), R"(make the "plan" "passes")"));
    EXPECT_TRUE(refused({.lengths = {8, 8}}, two("passes", eight, eight), "kernel 0 must be of axis 1"));
    EXPECT_TRUE(refused({.lengths = {64}}, two("in_block", shared, shared), "none before it"));
    EXPECT_TRUE(refused({.lengths = {64}}, two("in_block", eight, shared), "same multiple of 8 and 8"));
    EXPECT_TRUE(refused({.lengths = {64}}, two("passes", eight, eight + R"(,"method":"rader")"), "convolution"));
    EXPECT_TRUE(refused(8, eight + R"(,"length":8)", "only for the rows"));
    for (const char* key : {"lag", "cluster", "slab"}) {
        value config = value::parse(R"({"plan":"one_kernel","kernels":[{"factors":[8]}]})");
        EXPECT_TRUE(refused({.lengths = {8}}, config.set(key, 2).json(), "\"join\""));
    }
    EXPECT_TRUE(refused(9, eight + R"(,"method":"rader")", "odd prime length, not 9"));
    EXPECT_TRUE(refused(6, eight + R"(,"method":"bluestein")", "at least 10, not 8"));
    EXPECT_TRUE(refused(11, eight + R"(,"method":"rader")", "not to 10, the prime length less one"));
    EXPECT_TRUE(refused(8, eight + R"(,"method":"transpose")", "five-kernel plan"));
}

TEST(fft_refusal, a_convolution_padded_far_beyond_its_need_is_refused) {
    const auto padded_to = [](unsigned outer_steps) {
        const std::string outer = R"({"factors":[32,32],"tpt":32})";
        std::string kernels = R"({"method":"bluestein","factors":[32,32],"tpt":32})";
        for (unsigned i = 0; i < outer_steps; ++i) kernels = hiptune::join({outer, kernels, outer}, ",");
        return R"({"plan":"passes","kernels":[)" + kernels + "]}";
    };
    EXPECT_TRUE(refused({.lengths = {7}}, padded_to(2), "at most 4096, not to 1073741824"));
    EXPECT_TRUE(refused({.lengths = {1000}}, padded_to(1), "at most 16000"));
    // The bytes of this work memory are a multiple of 2^64.
    EXPECT_TRUE(refused({.lengths = {7}, .batch = 1 << 21}, padded_to(3), "at most 4096"));
}

class fft_arguments : public device_test {};
HIPTUNE_TEST_ON(fft_arguments, "warp32");

TEST_P(fft_arguments, wrong_pointers_are_refused_before_the_launch) {
    const buffer data(owner(), 256);
    const fft_plan plan(owner(), {.lengths = {4}});
    EXPECT_TRUE(fails_with([&] { plan.execute(nullptr, data.data()); }, "null"));
    EXPECT_TRUE(fails_with([&] { plan.execute(data.data(), data.data()); }, "is out of place"));
    const fft_plan planar(owner(), {.lengths = {4}, .input = {.planar = true}, .output = {.planar = true}});
    auto* const start = data.data<float>();
    EXPECT_TRUE(fails_with([&] { planar.execute({start, start + 4}, {start + 8, start + 4}); }, "same array"));
    EXPECT_TRUE(
        fails_with([&] { planar.execute({start, start + 4}, {start + 8, start + 8}); }, "imaginary parts are"));
    EXPECT_TRUE(fails_with([&] { plan.execute(data.data<char>() + 129, data.data()); }, "not aligned"));
    EXPECT_TRUE(
        fails_with([&] { plan.execute(data.data<char>() + 128, data.data(), {}, {}, data.data<char>() + 4); },
                   "work memory is not aligned"));
}

TEST_P(fft_arguments, a_callback_that_does_not_compile_gives_the_compilers_message) {
    EXPECT_TRUE(fails_with(
        [&] {
            static_cast<void>(
                fft_plan(owner(), {.lengths = {4}, .load_callback = "int f() { return no_such_name; }"}));
        },
        "no_such_name"));
}

} // namespace
} // namespace hiptune::test

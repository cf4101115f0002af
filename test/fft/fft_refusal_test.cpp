#include "fft/space.hpp"
#include "test/support/test_device.hpp"

#include <cmath>
#include <set>

namespace hiptune::test {
namespace {

testing::AssertionResult refused(const fft_problem& problem, std::string_view reason) {
    return fails_with(
        [&] { static_cast<void>(fft::default_config(fft::checked_problem(problem), described_gpu("cuda"))); },
        reason);
}

testing::AssertionResult refused(std::size_t length, const std::string& kernel, std::string_view reason) {
    const value config = value::parse(R"({"plan":"one_kernel","kernels":[{)" + kernel + "}]}");
    return fails_with(
        [&] {
            fft::plan_config::parse(config).validate(fft::checked_problem({.lengths = {length}}),
                                                     described_gpu("cuda"));
        },
        reason);
}

TEST(fft_refusal, an_impossible_problem_names_its_cause) {
    EXPECT_TRUE(refused({.lengths = {0}}, "at least 1"));
    EXPECT_TRUE(refused({.lengths = {8}, .batch = 0}, "batch must be at least 1"));
    EXPECT_TRUE(refused({.lengths = {74}}, "prime factor 37"));
    EXPECT_TRUE(refused({.lengths = {65536}}, "needs 262,144 bytes of shared memory"));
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

class fft_arguments : public device_test {};
HIPTUNE_TEST_ON(fft_arguments, "warp32");

TEST_P(fft_arguments, wrong_pointers_are_refused_before_the_launch) {
    const buffer data(owner(), 256);
    const fft_plan plan(owner(), {.lengths = {4}});
    EXPECT_TRUE(fails_with([&] { plan.execute(nullptr, data.data()); }, "null"));
    EXPECT_TRUE(fails_with([&] { plan.execute(data.data(), data.data()); }, "set in_place"));
    EXPECT_TRUE(fails_with([&] { plan.execute(data.data<char>() + 129, data.data()); }, "not aligned"));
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

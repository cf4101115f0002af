// The device model: its file, how it is found, and what the cost model makes of its rates.

#include "base/files.hpp"
#include "base/strings.hpp"
#include "fft/cost/launch_cost.hpp"
#include "fft/lookup.hpp"
#include "fft/planner/space.hpp"
#include "test/support/described_gpu.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace hiptune::test {
namespace {

std::string model_text(std::string_view rates, std::string_view feature_weights) {
    return fmt::format(R"({{"format":"hiptune-fft-model","version":1,"arch":"sm_90","device":"any",)"
                       R"("rates":{{{}}},"feature_weights":{{{}}},"latency_weights":{{}}}})",
                       rates, feature_weights);
}

class fft_model : public testing::Test {
protected:
    temporary_folder folder_;
    scoped_variable cache_{"HIPTUNE_CACHE_DIR", folder_ / "cache"};
    scoped_variable tuned_{"HIPTUNE_TUNED_DIR", folder_.path()};
    device_info h100_ = described_gpu("cuda");
};

TEST_F(fft_model, the_shipped_one_has_a_weight_with_the_name_of_each_feature_and_latency) {
    const value file = value::parse(read_file(source_path("autotune_results/sm_90/fft_model.sm_90.json")));
    for (const auto& [key, names] :
         {std::pair("feature_weights", fft::feature_names()), std::pair("latency_weights", fft::latency_names())})
        EXPECT_EQ(hiptune::join(mapped(file.at(key).fields(), &field::key), "\n"), hiptune::join(names, "\n"))
            << "run scripts/maintain/refit.sh";
    EXPECT_EQ(fft::modelled_device(h100_).model->format(),
              read_file(source_path("autotune_results/sm_90/fft_model.sm_90.json")));
}

TEST_F(fft_model, weights_are_matched_by_name_and_a_missing_one_is_zero) {
    const fft::device_model model =
        fft::device_model::parse(model_text(R"("speed":1)", R"("gone":1,"streaming":0.5)"));
    for (std::size_t i = 0; i < fft::feature_names().size(); ++i)
        EXPECT_EQ(model.weights.features.at(i), fft::feature_names()[i] == "streaming" ? 0.5 : 0);
    EXPECT_EQ(model.unknown_names, (std::vector<std::string>{"speed", "gone"}));
}

TEST_F(fft_model, the_users_changes_a_default_that_was_cached_and_serves_only_its_own_gpu) {
    const fft::checked_problem problem({.lengths = {90}, .batch = 100000});
    const auto is_padded = [&](const device_info& target) {
        return fft::plan_config::parse(fft::choose_config(problem, target).config).steps.at(0).config.padding;
    };
    ASSERT_TRUE(is_padded(h100_));
    write_file(fft::user_model_path(h100_), model_text("", R"("no padding":-3)"));
    EXPECT_FALSE(is_padded(h100_));
    device_info other = h100_;
    other.name = "NVIDIA H200";
    EXPECT_TRUE(is_padded(other));
    write_file(fft::user_model_path(h100_), model_text("", R"("no padding":3)"));
    EXPECT_TRUE(is_padded(h100_));
}

TEST_F(fft_model, a_users_file_that_cannot_be_used_is_skipped_with_a_warning_that_names_the_cause) {
    const std::string good = model_text("", "");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {good.substr(0, 50), "JSON"},
             {"[]", "\"format\""},
             {replaced(good, "\"version\":1", "\"version\":2"), "reads only version 1"},
             {replaced(good, "sm_90", "sm_80"), "it is for sm_80"},
             {replaced(good, "\"rates\":{}", "\"rates\":3"), "\"rates\" must be an object"},
             {model_text(R"("l2_bytes_per_clock":0)", ""), "\"l2_bytes_per_clock\" must be a number"},
             {model_text("", R"("streaming":"much")"), "\"streaming\" must be a number"},
             {model_text("", R"("cluster":1e9)"), "\"cluster\" must be a number"}}) {
        write_file(fft::user_model_path(h100_), text);
        testing::internal::CaptureStderr();
        const fft::modelled_device target(h100_);
        const std::string warning = testing::internal::GetCapturedStderr();
        EXPECT_EQ(target.model->origin, "the shipped model for sm_90");
        EXPECT_TRUE(contains(warning, fft::user_model_path(h100_)));
        EXPECT_TRUE(contains(warning, cause));
    }
}

TEST_F(fft_model, an_architecture_without_one_gets_the_weights_of_sm_90_and_keeps_its_own_rates) {
    const fft::modelled_device amd(described_gpu("hip"));
    EXPECT_EQ(amd.model->weights.features, fft::modelled_device(h100_).model->weights.features);
    EXPECT_TRUE(contains(amd.model->origin, "sm_90 (gfx90a has no model)"));
    EXPECT_GT(amd.rates.register_factor, 1);
}

TEST_F(fft_model, a_rate_that_the_device_reports_takes_precedence_over_that_of_the_file) {
    write_file(fft::user_model_path(h100_), model_text(R"("memory_bytes_per_clock":7,"fp32_per_fp64":4)", ""));
    const fft::modelled_device silent(h100_);
    EXPECT_EQ(silent.rates.memory_bytes_per_clock, 7);
    h100_.clock_khz = 1980000;
    h100_.memory_bytes_per_second = 3352320000000;
    h100_.fp32_per_fp64 = 64;
    const fft::modelled_device reporting(h100_);
    EXPECT_EQ(reporting.rates.memory_bytes_per_clock, 13);
    EXPECT_NE(reporting.identity(), silent.identity());

    const fft::checked_problem problem({.lengths = {512}, .batch = 65536, .precision = fft_precision::double_});
    const fft::program plan(problem, fft::default_config(problem, silent));
    EXPECT_GT(fft::estimate_plan(plan, reporting).time, 2 * fft::estimate_plan(plan, silent).time);
}

TEST_F(fft_model, a_transform_costs_less_for_each_byte_while_its_arrays_fit_l2) {
    const fft::modelled_device target(h100_, fft::device_model{});
    const auto work_per_transform = [&](std::size_t batch, bool in_place) {
        const fft::checked_problem problem({.lengths = {64}, .batch = batch, .in_place = in_place});
        const fft::program plan(problem, fft::plan_config{{{.config = {{8, 8}, 8, 16}}}});
        return fft::estimate_plan(plan, target).launches.at(0).work / static_cast<double>(batch);
    };
    EXPECT_LT(work_per_transform(40000, true), 0.85 * work_per_transform(40000, false));
    EXPECT_NEAR(work_per_transform(400000, true) / work_per_transform(400000, false), 1, 0.01);
}

} // namespace
} // namespace hiptune::test

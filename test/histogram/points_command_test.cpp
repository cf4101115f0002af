// Joint and weighted histograms through the hiptune command and workloads.

#include "algorithms/array_file.hpp"
#include "algorithms/histogram/flags.hpp"
#include "algorithms/histogram/space.hpp"
#include "algorithms/registry.hpp"
#include "base/files.hpp"
#include "base/temporary_entry.hpp"
#include "histogram/config.hpp"
#include "test/support/described_gpu.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <fmt/format.h>

#include <set>

namespace hiptune::test {
namespace {

class points_command : public device_test {
protected:
    template <class T>
    std::string npy(const std::string& name, const std::string& type, const std::vector<T>& values,
                    std::vector<std::size_t> shape = {}) {
        if (shape.empty()) shape = {values.size()};
        const std::span bytes = std::as_bytes(std::span(values));
        algorithms::write_array(folder / name, {type, shape, {bytes.begin(), bytes.end()}});
        return folder / name;
    }

    temporary_folder folder;
    scoped_variable tuned{"HIPTUNE_TUNED_DIR", folder / "tuned"};
    std::string x = npy<float>("x.npy", "f4", {0.5, 1.5, 1.5, 9});
    std::string y = npy<float>("y.npy", "f4", {0, 7, 8, 0});
    std::string weights = npy<double>("w.npy", "f8", {0.1, 2, -0.5, 100});
};
HIPTUNE_TEST_ON(points_command, "warp32", "gpu");

TEST_P(points_command, run_uses_what_tune_found_and_adds_to_an_earlier_result) {
    const std::string problem =
        "histogram --axis 2:0:2 --axis=-1,1,10 --weights " + weights + " --input " + x + " " + y;
    const process_result tuning = run("hiptune tune " + problem + " --budget 2");
    ASSERT_EQ(tuning.status, 0) << tuning.err;
    const process_result first = run("hiptune run " + problem);
    EXPECT_EQ(first.out, "0.1\n0\n0\n1.5\n");
    EXPECT_TRUE(contains(first.err, "user table"));
    write_file(folder / "sums.txt", first.out);
    EXPECT_EQ(run("hiptune run " + problem, {"--add_to", folder / "sums.txt"}).out, "0.2\n0\n0\n3\n");
}

TEST_P(points_command, a_recorded_problem_is_read_back_with_the_same_levels) {
    const scoped_variable record("HIPTUNE_RECORD", folder / "recorded.csv");
    EXPECT_EQ(run("hiptune run histogram --axis 2:0:2.5 --axis=-inf,1.25,10 --input", {x}).out, "0\n1\n0\n1\n");
    std::vector<histogram_problem> problems;
    algorithms::read_rows_of("histogram", folder / "recorded.csv", [&](const value& row) {
        problems.push_back(algorithms::histogram_case_of(row).problem);
    });
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].joint, joint_layout::interleaved);
    EXPECT_EQ(problems[0].levels.at(0).values, (std::vector{0.0L, 2.5L}));
    EXPECT_EQ(problems[0].levels.at(1).values, (std::vector{-HUGE_VALL, 1.25L, 10.0L}));
}

TEST_P(points_command, each_distribution_of_a_workload_is_checked_and_timed) {
    std::string workload = "class,value_type,bins,channels,joint,weights,distribution\n";
    for (const std::string_view name : algorithms::distribution_names)
        workload += fmt::format("2d,float,16,2,planar,float,{}\n", name);
    write_file(folder / "rows.csv", workload);
    const process_result result = run("hiptune tune --size 64KiB --budget 2 --workload", {folder / "rows.csv"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(contains(result.out, "joint=planar weights=float"));
}

TEST_P(points_command, files_that_do_not_match_are_refused_with_the_cause) {
    write_file(folder / "three.txt", "1\n2\n3\n");
    const std::string shorter = npy<float>("shorter.npy", "f4", {1});
    const std::string wide = npy("wide.npy", "f4", std::vector<float>(8), {2, 4});
    const std::string tall = npy("tall.npy", "f4", std::vector<float>(8), {4, 2});
    for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--bins 2 --input " + x + " " + shorter, "the same number of samples"},
             {"--bins 2 --input " + x + " " + weights, "must have the type float"},
             {"--bins 2 --weights " + shorter + " --input " + x, "for each of the 4 points"},
             {"--bins 2 --weight_type float --input " + x, "give the weights with --weights"},
             {"--bins 2 --joint planar --input " + x, "as many --input files"},
             {"--axis 2:0:1 --axis 2:0:1 --input " + wide, "rows of 4 samples, and a point has 2 coordinates"},
             {fmt::format("--bins 2 --input {} {}", wide, tall), "has 2 x 4 points, but"},
             {fmt::format("--bins 2 --weights {} --input {}", tall, wide), "has 4 x 2"},
             {"--axis 2:0 --axis 2:0:1 --input " + x, "BINS:LOWER:UPPER"},
             {"--bins 2 --axis 2:0:1 --axis 2:0:1 --input " + x, "--axis takes the place"},
             {"--bins 2 --add_to " + folder / "three.txt" + " --input " + x, "has 3 numbers"}}) {
        const process_result result = run("hiptune run histogram " + flags);
        EXPECT_EQ(result.status, 2) << flags;
        EXPECT_TRUE(contains(result.err, cause));
    }
}

TEST(histogram_space, offers_each_design_choice_where_it_applies_and_every_config_fits) {
    const device_info target = described_gpu("cuda");
    const auto values_of = [&](const algorithms::histogram_request& request, unsigned histogram_config::* member) {
        const histogram::checked_problem problem(request.problem());
        std::set<unsigned> values;
        for (const histogram_config& config : algorithms::histogram_space(problem, target)) {
            EXPECT_NO_THROW(histogram::validate(config, problem, target));
            EXPECT_LE(problem.layout(config, target).shared_bytes, target.shared_bytes_per_block);
            EXPECT_EQ(histogram::parse_config(histogram::to_value(config)), config);
            values.insert(config.*member);
        }
        return values;
    };
    using enum sample_type;
    EXPECT_EQ(values_of({.type = int32, .bins = 1000}, &histogram_config::packed_bits), std::set{32U});
    EXPECT_EQ(values_of({.type = int32, .bins = 65536}, &histogram_config::packed_bits), (std::set{16U, 32U}));
    EXPECT_EQ(
        values_of({.type = float32, .bins = 1000, .joint = joint_layout::planar}, &histogram_config::packed_bits),
        (std::set{5U, 6U, 8U, 10U, 16U, 32U}));
    EXPECT_EQ(values_of({.type = float32, .bins = 100, .range = true}, &histogram_config::lookup_cells),
              (std::set{0U, 2048U, 8192U}));
    EXPECT_EQ(values_of({.type = float32, .bins = 16384, .weight_type = float32}, &histogram_config::extra_words),
              (std::set{0U, 1U, 2U}));
}

} // namespace
} // namespace hiptune::test

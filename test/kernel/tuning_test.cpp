#include "test/kernel/kernel_files.hpp"

#include <hiptune/tuned.hpp>

#include <set>

namespace hiptune::test {
namespace {

class kernel_tuning : public kernel_files {
protected:
    void expect_all_to_pass(const process_result& result, std::size_t count) {
        ASSERT_EQ(result.status, 0) << result.out << result.err;
        EXPECT_TRUE(contains(result.out, fmt::format("{0} configs were tried, and {0} passed", count)));
    }
};
HIPTUNE_TEST_ON(kernel_tuning, "warp64", "gpu");

// NVRTC removes an empty loop even if its counter is volatile, so this one writes to memory.
const std::string delay_unless_variant_1 =
    "for (int wait = 0; variant != 1 && i < count && wait < 2000; ++wait) ((volatile float*)out)[i] = wait;\n";

TEST_P(kernel_tuning, the_examples_tune) {
    const process_result stencil = run("hiptune tune kernel --budget 3", {source_path("examples/stencil.json")});
    expect_all_to_pass(stencil, 3);
    EXPECT_TRUE(contains(stencil.out, "times as fast as the default config"));
    EXPECT_TRUE(contains(stencil.out, "-Dblock_size_x="));
    const process_result filter = run("hiptune tune kernel --budget 4", {source_path("examples/fir_filter.json")});
    expect_all_to_pass(filter, 4);
    EXPECT_TRUE(contains(filter.out, "GFLOP/s"));
    EXPECT_TRUE(contains(filter.out, "the reference kernel"));
}

TEST_P(kernel_tuning, the_fastest_config_is_printed_stored_and_picked) {
    edit("range(2)", "range(3)");
    body = delay_unless_variant_1 + body;
    const process_result result = tune();
    expect_all_to_pass(result, 3);
    EXPECT_TRUE(contains(result.out, "Compile it with:\n  -Dvariant=1\n"));
    const value winner = value::record({{"variant", 1}});
    EXPECT_EQ(value::parse(run("hiptune pick --json", {out()}).out).items().at(0).at("cfg"), winner);
    const value key =
        value::record({{"lvl", "device"}, {"algo", "kernel"}, {"kernel", "twice"}, {"array_bytes", 8000}});
    EXPECT_EQ(find_tuned(owner().info(), key).value().config, winner);
}

TEST_P(kernel_tuning, kernel_tuners_dialect_gives_the_grid_the_macros_and_constant_memory) {
    spec = R"t1({"ConfigurationSpace": {"TuningParameters": [
        {"Name": "block_size_x", "Type": "int", "Values": "[32, 96]"}, {"Name": "tile", "Values": [1, 3]},
        {"Name": "loop_unroll_factor_k", "Type": "int", "Values": "[0, 2]"}]},
      "KernelSpecification": {"KernelFile": "twice.cu", "KernelName": "filter", "CompilerOptions": ["-std=c++11"],
        "ProblemSize": [1000], "GridDivX": ["block_size_x", "tile"], "GlobalSize": {"X": 1},
        "LocalSize": {"X": "block_size_x"},
        "Arguments": [
          {"Name": "out", "Type": "int32", "Size": "ProblemSize[0]", "MemoryType": "Vector", "Output": 1},
          {"Name": "table", "Type": "int32", "Size": "max(tile)", "MemType": "Constant", "FillValue": 7}],
        "ReferenceArguments": [{"TargetName": "out", "FillType": "Generator", "DataSource": "i + 7"}]}})t1";
    body = "";
    preamble = R"(__constant__ int table[3];
        __global__ void filter(int* out, const int*) {
            static_assert(kernel_tuner && grid_size_x == (999 / (block_size_x * tile) + 1), "");
            #pragma unroll loop_unroll_factor_k
            for (int k = 0; k < tile; ++k) {
                const int i = (blockIdx.x * block_size_x + threadIdx.x) * tile + k;
                if (i < 1000) out[i] = i + table[k];
            }
        })";
    expect_all_to_pass(tune(), 8);
}

TEST_P(kernel_tuning, each_dialect_has_its_own_random_numbers_and_grid) {
    edit(R"("Generator", "DataSource": "i")", R"("Random", "FillValue": 4)");
    edit(R"("X": 16)", R"("X": 1024)");
    specify(R"("GlobalSizeType": "OpenCL", "ReferenceArguments": [{"TargetName": "out", "FillValue": 1}])");
    const std::string moments =
        "if (i >= count || gridDim.x != 16) return;\nfloat mean = 0 * variant, least = 9;\n"
        "for (int k = 0; k < count; ++k) mean += in[k] / count, least = min(least, in[k]);\n";
    body = moments + "out[i] = least >= 0 && fabsf(mean - 2) < 0.25f;";
    expect_all_to_pass(tune(), 2);
    specify(R"("ProblemSize": [1000], "GridDivX": [64])");
    body = moments + "out[i] = least < -2 && fabsf(mean) < 0.2f;";
    expect_all_to_pass(tune(), 2);
}

TEST_P(kernel_tuning, flags_override_the_files_search_and_budget) {
    edit("range(2)", "range(8)");
    add(R"("Search": {"Name": "Deterministic"}, "Budget": {"Type": "ConfigurationFraction", "BudgetValue": 0.25})");
    expect_all_to_pass(tune(), 2);
    EXPECT_EQ(outcomes().rbegin()->first, 1);
    expect_all_to_pass(tune("--budget 3"), 3);
}

TEST_P(kernel_tuning, many_compilers_leave_most_of_a_small_budget_to_the_guided_search) {
    edit("range(2)", "range(200)");
    add(R"t1("Metrics": {"gain": "1 / (1 + abs(variant - 150) / 50)"})t1");
    expect_all_to_pass(tune("--budget 40 --jobs 15 --seed 1 --objective gain:higher"), 40);
    // A random search would put 10 configs there.
    EXPECT_GT(std::ranges::count_if(outcomes(), [](const auto& each) { return std::abs(each.first - 150) <= 25; }),
              18);
}

TEST_P(kernel_tuning, a_killed_sweep_resumes_unless_an_included_file_has_changed) {
    edit("range(2)", "range(3)");
    preamble = "#include \"factor.h\"";
    body = "while (variant == 2 && *(volatile float*)in == 0) {}\n"
           "if (i < count) out[i] = (variant == 1 ? factor : 2) * in[i];";
    write_file(folder / "factor.h", "#define factor 2\n");
    write_files();
    run_process({"sh", "-c",
                 R"("$0" tune kernel "$1" --search exhaustive --jobs 1 --benchmark_out "$2" &
                    until grep -qs '"variant":1' "$2.journal" || ! kill -0 $!; do sleep 0.1; done; kill -9 $!)",
                 program_path("hiptune"), folder / "spec.json", out()});
    const std::string journal = read_file(out() + ".journal");
    const process_result resumed = tune("--search exhaustive --resume --timeout 2");
    EXPECT_TRUE(contains(resumed.out, "3 configs were tried, and 2 passed")) << resumed.err;

    write_file(out() + ".journal", journal);
    write_file(folder / "factor.h", "#define factor 3\n");
    EXPECT_TRUE(is_refused_with("journal", "--search exhaustive --resume"));
    tune("--search exhaustive --budget 2");
    EXPECT_TRUE(contains(outcomes().at(1), "wrong result"));
}

TEST_P(kernel_tuning, shards_cover_the_space_once) {
    edit("range(2)", "range(5)");
    std::multiset<std::int64_t> tried;
    for (const char* shard : {"0", "1"}) {
        const process_result result = tune(std::string("--parallel_instances 2 --parallel_instance ") + shard);
        ASSERT_EQ(result.status, 0) << result.err;
        for (const auto& [variant, outcome] : outcomes())
            if (variant != 0) tried.insert(variant);
    }
    EXPECT_EQ(tried, (std::multiset<std::int64_t>{1, 2, 3, 4}));
}

TEST_P(kernel_tuning, a_metric_can_be_the_objective_of_tune_and_pick) {
    edit("range(2)", "range(4)");
    add(R"("Metrics": [{"Name": "score", "Expression": "10 - (variant - 2) ** 2"}, {"Name": "rate", "Expression": "score / time"}])");
    EXPECT_TRUE(contains(tune("--objective score:higher").out, "-Dvariant=2"));
    EXPECT_TRUE(contains(run("hiptune pick --json", {out()}).out, R"("variant":2)"));
    const value row = rows_in(out()).at(0);
    EXPECT_NEAR(row.at("rate").number() * row.at("real_time").number(), 6, 1e-3);
    EXPECT_TRUE(contains(tune("--objective score:lower").out, "-Dvariant=0"));
    EXPECT_TRUE(is_refused_with("score:higher or score:lower", "--objective score"));
    EXPECT_TRUE(is_refused_with("'speed' is not time, energy", "--objective speed"));
}

TEST_P(kernel_tuning, a_metric_without_a_value_is_left_out_and_cannot_win) {
    add(R"("Metrics": {"share": "1 / variant", "twice": "2 * share"})");
    const process_result result = tune();
    expect_all_to_pass(result, 2);
    EXPECT_TRUE(contains(result.err, "the metric share is left out"));
    for (const value& row : rows_in(out()))
        EXPECT_EQ(row.get("twice", 0), contains(row.at("name").text(), R"("variant":1)") ? 2 : 0);
    EXPECT_TRUE(contains(tune("--objective share:lower").out, "-Dvariant=1"));
}

TEST_P(kernel_tuning, a_winner_is_found_with_every_name_format) {
    EXPECT_TRUE(contains(tune("--name_format human").out, "-Dvariant="));
}

TEST_P(kernel_tuning, energy_can_be_the_objective_where_the_driver_reports_it) {
    body = delay_unless_variant_1 + body;
    if (!is_gpu()) {
        EXPECT_TRUE(is_refused_with("energy", "--objective energy"));
    }
    const scoped_variable profile("HIPTUNE_CPU_PROFILE", "metered");
    const process_result result = tune("--objective energy");
    if (owner().info().backend == "hip") GTEST_SKIP() << "the HIP backend has no energy counter";
    expect_all_to_pass(result, 2);
    EXPECT_TRUE(contains(result.out, "-Dvariant=1"));
    const value row = rows_in(out()).at(0);
    const double watts = row.at("power_watts").number();
    EXPECT_NEAR(watts, is_gpu() ? 500 : 100, is_gpu() ? 495 : 10);
    EXPECT_NEAR(row.at("energy_joules").number() / (watts * row.at("real_time").number() / 1e3), 1, 1e-3);
}

} // namespace
} // namespace hiptune::test

// The benchmark programs' flags and output.

#include "test/autotune/injected_sweep.hpp"

#include <hiptune/tuned.hpp>

#include <algorithm>
#include <set>

namespace hiptune::test {
namespace {

class sweep_flags : public injected_sweep {};
HIPTUNE_TEST_ON(sweep_flags, "warp32");

words listed(const std::string& command) { return lines_of(run(command + " --benchmark_list_tests").out); }

TEST_P(sweep_flags, rows_and_context_follow_google_benchmarks_schema) {
    ASSERT_EQ(sweep("ok:1,ok:9", "--benchmark_repetitions=3 --trials 4 --seed 42 --benchmark_time_unit=us "
                                 "--benchmark_context=night=7,hdp_name=forged,hiptune_night_version=1")
                  .status,
              0);
    const value context = value::parse(read_file(out())).at("context");
    EXPECT_EQ(context.at("seed"), "42");
    EXPECT_EQ(context.at("night"), "7");
    EXPECT_EQ(context.at("hdp_name"), owner().info().name);
    EXPECT_EQ(context.find("hiptune_night_version"), nullptr);
    EXPECT_EQ(context.at("hdp_gcn_arch_name"), "cpu");
    const std::vector<value> rows = rows_in(out());
    ASSERT_EQ(rows.size(), 14U);
    const std::string name =
        R"({"lvl":"device","algo":"injected","cfg":{"index":0,"kind":"ok"}}/iterations:4/manual_time)";
    EXPECT_EQ(rows[0].at("name"), name);
    EXPECT_EQ(rows[0].at("label"), "default_config");
    EXPECT_EQ(rows[4].at("name"), name + "_median");
    EXPECT_NEAR(rows[0].at("bytes_per_second").number() * rows[0].at("real_time").number() * 1e-6, 1024, 0.01);
}

TEST_P(sweep_flags, names_come_in_three_formats) {
    const std::string one = "benchmark_device_histogram --type int --bins 1000 --size 512MiB --where "
                            "cfg.bs=256,cfg.ipt=8,cfg.shared_impl_histograms=3";
    EXPECT_EQ(
        listed(one),
        words{
            R"({"lvl":"device","algo":"histogram","value_type":"int","channels":1,"active_channels":1,"bins":1000,"size_class":"large",)"
            R"("cfg":{"bs":256,"ipt":8,"max_grid_size":2048,"shared_impl_max_bins":2048,"shared_impl_histograms":3,"max_slices":1,"cache_slots":0,"spread":false,"waves":1}}/manual_time)"});
    EXPECT_EQ(listed(one + " --name_format human"),
              words{"device,histogram,int,1,1,1000,large,<256,8,2048,2048,3,1,0,false,1>/manual_time"});
    EXPECT_TRUE(listed(one + " --name_format=txt").at(0).starts_with("{lvl:device,algo:histogram,value_type:int,"));
}

TEST_P(sweep_flags, the_histogram_sweeps_every_type_and_channel_pair_by_default) {
    EXPECT_EQ(listed("benchmark_device_histogram --max_configs 1").size(), (10 * 4 + 2 * 2) * 5U);
    EXPECT_EQ(listed("benchmark_device_histogram --max_configs 1 --where value_type=int8_t,bins=127").size(), 5U);
}

TEST_P(sweep_flags, a_second_where_narrows_the_first) {
    EXPECT_EQ(listed("benchmark_device_histogram --max_configs 1 --where bins=127 --where channels=1").size(), 1U);
}

TEST_P(sweep_flags, shards_are_disjoint_and_cover_everything) {
    const std::string all = "benchmark_device_fft --max_configs 7 --workload " +
                            source_path("benchmark/workloads/fft_real_inverse.csv");
    std::multiset<std::string> together;
    for (const char* shard : {"0", "1", "2"})
        for (const std::string& name : listed(all + " --parallel_instances 3 --parallel_instance " + shard))
            together.insert(name);
    const words whole = listed(all);
    EXPECT_EQ(whole.size(), 11U * 7);
    EXPECT_EQ(together, std::multiset(whole.begin(), whole.end()));
}

TEST_P(sweep_flags, only_selected_configs_are_compiled) {
    const scoped_variable cache("HIPTUNE_CACHE_DIR", folder / "cache");
    ASSERT_EQ(run("benchmark_device_fft --length 60 --max_configs 3 --trials 1").status, 0);
    // Besides those three, the timer's kernel and the checker's.
    EXPECT_EQ(list_folder(folder / "cache/kernels/cpu").size(), 5U);
}

TEST_P(sweep_flags, listing_or_an_empty_selection_keeps_the_output_file) {
    write_file(out(), "earlier");
    EXPECT_EQ(sweep("ok", "--benchmark_filter=nothing").status, 2);
    EXPECT_EQ(sweep("ok,ok", "--benchmark_list_tests --benchmark_filter=-index.:0").out,
              "{\"lvl\":\"device\",\"algo\":\"injected\",\"cfg\":{\"index\":1,\"kind\":\"ok\"}}/manual_time\n");
    EXPECT_EQ(read_file(out()), "earlier");
}

TEST_P(sweep_flags, bad_flags_exit_with_2_and_one_line) {
    for (const char* flags :
         {"--no_such_flag", "--size 12parsecs", "--trials 0", "--seed x", "--backend metal", "--device 9",
          "--where bins", "--budget 0s", "--parallel_instance 1", "--benchmark_filter=(", "--benchmark_min_time=-1",
          "--timeout nan", "--benchmark_context==x"}) {
        const process_result result = sweep("ok", flags);
        EXPECT_EQ(result.status, 2) << flags;
        EXPECT_EQ(lines_of(result.err).size(), 1U) << result.err;
    }
}

TEST_P(sweep_flags, a_budget_bounds_the_search_and_the_default_is_always_timed) {
    for (const std::string search : {"random", "guided"}) {
        ASSERT_EQ(sweep("many:100", "--trials 1 --budget 7 --search " + search).status, 0);
        EXPECT_EQ(outcomes().size(), 7U);
        EXPECT_EQ(rows_in(out()).front().at("label"), "default_config");
    }
    ASSERT_EQ(sweep("many:100000", "--budget 0.2s").status, 0);
    EXPECT_LT(outcomes().size(), 5000U);
}

TEST_P(sweep_flags, the_incumbent_is_timed_whatever_the_budget) {
    const scoped_variable tuned("HIPTUNE_TUNED_DIR", folder / "tuned");
    ASSERT_EQ(sweep("ok:20,ok:20,ok:1").status, 0);
    ASSERT_EQ(run("hiptune pick", {out(), "--out", folder / "tuned"}).status, 0);
    ASSERT_EQ(sweep("ok:20,ok:20,ok:1", "--budget 1").status, 0);
    EXPECT_EQ(outcomes().size(), 2U);
    EXPECT_EQ(picked(), 2);
}

TEST_P(sweep_flags, any_exception_from_a_configs_kernels_costs_one_row) {
    ASSERT_EQ(sweep("ok,throwing,ok", "--trials 1").status, 0);
    EXPECT_EQ(outcomes(), (words{"ok", "limits", "ok"}));
}

TEST_P(sweep_flags, a_guided_search_refuses_an_estimate_of_no_time) {
    const process_result result = sweep("many:5,instant", "--search guided");
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(contains(result.err, "estimate() must give more than 0"));
}

TEST_P(sweep_flags, several_devices_share_one_sweep) {
    const scoped_variable profile("HIPTUNE_CPU_PROFILE", "devices=3");
    ASSERT_EQ(sweep("many:5,illegal,many:6", "--device all").status, 0);
    EXPECT_EQ(std::ranges::count(outcomes(), "ok"), 11);
    EXPECT_EQ(outcomes().size(), 12U);
}

TEST_P(sweep_flags, a_recorded_sweep_can_be_replayed) {
    ASSERT_EQ(sweep("ok:20,ok:20,wrong,ok:1", "--trials 3").status, 0);
    const words lines = lines_of(sweep("ok,ok,wrong,ok", "--replay " + out()).out);
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_TRUE(lines[1].starts_with("       4          4      2.")) << lines[1];
}

class own_kernel : public injected_sweep {};
HIPTUNE_TEST_ON(own_kernel, "warp64", "gpu");

TEST_P(own_kernel, the_transpose_example_gets_search_pick_and_lookup) {
    const scoped_variable tuned("HIPTUNE_TUNED_DIR", folder / "tuned");
    ASSERT_EQ(run("example_transpose --size 10000 --search guided --budget 6", {"--benchmark_out", out()}).status,
              0);
    EXPECT_EQ(outcomes(), words(6, "ok"));
    const value winner =
        value::parse(run("hiptune pick --json", {out(), "--out", folder / "tuned"}).out).items().at(0);
    EXPECT_EQ(find_tuned(owner().info(), winner.at("problem")).value_or(tuned_config{}).config, winner.at("cfg"));
    EXPECT_TRUE(contains(run("example_transpose --size 10000 --max_configs 2").out, "incumbent"));
    EXPECT_LT(lines_of(read_file(source_path("examples/transpose.cpp"))).size(), 100U);
}

} // namespace
} // namespace hiptune::test

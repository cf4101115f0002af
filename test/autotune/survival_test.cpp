// A bad config costs one row, and never wins.

#include "test/autotune/injected_sweep.hpp"

#include <filesystem>

namespace hiptune::test {
namespace {

class survival : public injected_sweep {};
HIPTUNE_TEST_ON(survival, "warp32", "gpu");

TEST_P(survival, the_injected_fastest_config_is_picked) {
    // The gaps exceed a scheduler's time slice, which a busy host can add to any sample of the emulator.
    ASSERT_EQ(sweep("ok:800,ok:600,ok:3,ok:400").status, 0);
    EXPECT_EQ(picked(), 2);
}

TEST_P(survival, a_faster_wrong_config_and_one_that_cannot_launch_do_not_win) {
    ASSERT_EQ(sweep("ok:20,wrong:1,oversized:1,stateful:1").status, 0);
    EXPECT_EQ(outcomes(), (words{"ok", "wrong result", "limits", "wrong result"}));
    EXPECT_EQ(picked(), 0);
}

TEST_P(survival, an_illegal_access_costs_one_config) {
    ASSERT_EQ(sweep("ok:1,illegal,ok:2", "--jobs 1").status, 0);
    EXPECT_EQ(outcomes(), (words{"ok", "launch", "ok"}));
}

TEST_P(survival, an_endless_kernel_is_a_timeout_and_the_next_config_runs) {
    ASSERT_EQ(sweep("ok:1,endless,ok:9", is_gpu() ? "--timeout 4" : "--timeout 2").status, 0);
    EXPECT_EQ(outcomes(), (words{"ok", "timeout", "ok"}));
}

TEST_P(survival, a_crash_a_lack_of_memory_and_a_bad_source_each_have_their_kind) {
    ASSERT_EQ(sweep("crash,greedy,unparsable,impossible,ok:1").status, 0);
    EXPECT_EQ(outcomes(), (words{"launch", "limits", "compile", "limits", "ok"}));
    // The compiler quotes an escape byte and one that is not UTF-8, and the file was still strict JSON.
    EXPECT_TRUE(contains(rows_in(out())[2].at("error_message").text(), "not code"));
}

TEST_P(survival, a_kernel_that_works_in_place_gets_the_same_data_each_time) {
    ASSERT_EQ(sweep("ok", "--trials 100 --batch_iterations 2 --warmup_iterations 3").status, 0);
    EXPECT_EQ(rows_in(out()).at(0).at("iterations"), 100);
}

TEST_P(survival, with_no_config_right_the_verdict_is_negative_and_no_table_is_written) {
    EXPECT_EQ(sweep("wrong,illegal").status, 1);
    EXPECT_EQ(run("hiptune pick", {out(), "--out", folder / "tuned"}).status, 1);
    EXPECT_FALSE(file_exists(folder / "tuned"));
}

class emulated_survival : public injected_sweep {};
HIPTUNE_TEST_ON(emulated_survival, "warp64");

TEST_P(emulated_survival, a_missing_barrier_and_an_overrun_are_caught) {
    ASSERT_EQ(sweep("barrierless,overrun,ok:9").status, 0);
    EXPECT_EQ(outcomes(), (words{"wrong result", "launch", "ok"}));
    EXPECT_TRUE(contains(rows_in(out())[1].at("error_message").text(), "past the end of a buffer of 512 bytes"));
}

TEST_P(emulated_survival, a_compilation_that_never_ends_is_a_timeout) {
    write_file(folder / "compiler", "#!/bin/sh\nfor word; do case $word in *.cpp) grep -q 'never ends' \"$word\" "
                                    "&& sleep 600;; esac; done\nexec c++ \"$@\"\n");
    std::filesystem::permissions(folder / "compiler", std::filesystem::perms::owner_all);
    const scoped_variable compiler("HIPTUNE_CPU_COMPILER", folder / "compiler");
    const scoped_variable scratch("TMPDIR", folder.path());
    ASSERT_EQ(sweep("uncompilable,ok", "--compile_timeout 4").status, 0);
    EXPECT_EQ(outcomes(), (words{"timeout", "ok"}));
}

TEST_P(emulated_survival, a_clock_that_stays_throttled_flags_the_row) {
    const scoped_variable profile("HIPTUNE_CPU_PROFILE", "throttled");
    ASSERT_EQ(sweep("ok").status, 0);
    EXPECT_EQ(rows_in(out()).at(0).at("label"), "default_config throttled");
}

TEST_P(emulated_survival, a_tiny_time_in_a_long_wall_time_ends_within_the_cap) {
    // A second of such samples would take many minutes.
    const auto start = std::chrono::steady_clock::now();
    ASSERT_EQ(sweep("slow_host", "--benchmark_min_time=0.5s").status, 0);
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(10));
}

TEST_P(emulated_survival, an_unwritable_place_is_refused_before_the_work) {
    const scoped_variable configs("INJECTED", "endless");
    const process_result no_folder =
        run("injected_benchmark", {"--benchmark_out", folder / "missing/results.json"});
    EXPECT_EQ(no_folder.status, 2);
    EXPECT_TRUE(contains(no_folder.err, "cannot write"));

    write_file(folder / "file", "");
    const scoped_variable cache("HIPTUNE_CACHE_DIR", folder / "file/cache");
    EXPECT_TRUE(contains(sweep("endless").err, "HIPTUNE_CACHE_DIR"));
}

TEST_P(emulated_survival, a_full_disk_is_a_clear_error_and_the_journal_keeps_the_results) {
    const scoped_variable configs("INJECTED", "ok,ok:9");
    const process_result full = run("injected_benchmark --benchmark_out=/dev/full", {"--journal", journal()});
    EXPECT_EQ(full.status, 2);
    EXPECT_TRUE(contains(full.err, "No space left"));
    EXPECT_FALSE(contains(sweep("ok,ok:9", "--resume --v 1").err, "done:"));
    EXPECT_EQ(outcomes(), (words{"ok", "ok"}));
}

} // namespace
} // namespace hiptune::test

#include "selection/tuned_table.hpp"
#include "test/autotune/injected_sweep.hpp"

#include <fmt/format.h>

namespace hiptune::test {
namespace {

class result_commands : public testing::Test {
protected:
    /// A time of 0 makes an error row.
    std::string file_of(std::initializer_list<std::pair<std::string, double>> times,
                        const std::string& arch = "gfx90a") {
        value rows = value::list();
        for (const auto& [name, time] : times) {
            value row = value::record({{"name", name}, {"real_time", time}, {"time_unit", "ms"}, {"noise", 0.001}});
            if (time == 0) row.set("error_occurred", true).set("error_message", "it \x1b[2Jbroke | <b>\n@all");
            rows.push_back(row);
        }
        std::string path = folder / fmt::format("{}.json", ++files);
        const value context = value::record({{"hdp_gcn_arch_name", arch}, {"hiptune_format_version", "1"}});
        write_file(path, value::record({{"context", context}, {"benchmarks", rows}}).json());
        return path;
    }

    temporary_folder folder;
    int files = 0;
};

TEST_F(result_commands, compare_prints_each_verdict_and_exits_with_1_on_a_regression) {
    const std::string before = file_of({{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1}, {"e", 1}});
    const process_result result = run(
        "hiptune compare --json", {before, file_of({{"a", 1.005}, {"b", 1.03}, {"c", 0.5}, {"d", 0}, {"f", 1}})});
    EXPECT_EQ(result.status, 1);
    std::string verdicts;
    const value rows = value::parse(result.out);
    for (const value& row : rows.items()) verdicts += row.at("name").text() + "=" + row.at("verdict").text() + " ";
    EXPECT_EQ(verdicts, "a=same b=slower c=faster d=failed f=added e=removed ");
    EXPECT_EQ(run("hiptune compare", {before, before}).status, 0);
}

TEST_F(result_commands, compare_takes_a_threshold_and_several_old_runs) {
    const std::string usual = file_of({{"a", 1}});
    const std::string slow = file_of({{"a", 1.04}});
    EXPECT_EQ(run("hiptune compare", {usual, slow}).status, 1);
    EXPECT_EQ(run("hiptune compare --threshold 5%", {usual, slow}).status, 0);
    EXPECT_EQ(run("hiptune compare", {slow, slow, usual, slow}).status, 0);
    EXPECT_TRUE(contains(run("hiptune compare --threshold 0.05", {usual, slow}).err, "write 5% or 0.05%"));
}

TEST_F(result_commands, the_tables_put_regressions_first_and_keep_names_and_messages_as_text) {
    const std::vector paths{file_of({{"a", 1}, {"b`|", 0.002}, {"c", 1}}),
                            file_of({{"a", 1}, {"b`|", 0.003}, {"c", 0}})};
    EXPECT_EQ(run("hiptune compare", paths).out,
              "verdict             old        new   change   noise  benchmark\n"
              "failed             1 ms          -        -       -  c  (it  [2Jbroke | <b> @all)\n"
              "slower             2 us       3 us   +50.0%   0.14%  b`|\n"
              "same               1 ms       1 ms    +0.0%   0.14%  a\n"
              "\n2 regressions: 1 slower, 1 same, 1 failed\n");
    const std::string markdown = run("hiptune compare --markdown", paths).out;
    EXPECT_TRUE(contains(markdown, "| failed | `c` | 1 ms | - | - | - | `it  [2Jbroke \\| <b> @all` |\n"));
    EXPECT_TRUE(contains(markdown, "| slower | `` b`\\| `` | 2 us | 3 us | +50.0% |"));
}

TEST_F(result_commands, compare_does_not_pass_on_nothing_and_says_when_the_gpus_differ) {
    const std::string before = file_of({{"a", 1}});
    EXPECT_EQ(run("hiptune compare", {before}).status, 2);
    EXPECT_EQ(run("hiptune compare", {before, file_of({})}).status, 2);
    EXPECT_TRUE(
        contains(run("hiptune compare", {before, file_of({{"a", 1}}, "sm_90")}).err, "was gfx90a and is sm_90"));
}

TEST_F(result_commands, a_file_that_was_cut_off_is_used_with_a_warning) {
    const std::string path = file_of({{"{algo:a,cfg:{bs:64}}", 2}, {"{algo:a,cfg:{bs:128}}", 1}});
    const std::string whole = read_file(path);
    write_file(path, whole.substr(0, whole.size() - 9));
    const process_result result = run("hiptune pick", {path});
    EXPECT_TRUE(contains(result.out, "winner: bs=64"));
    EXPECT_TRUE(contains(result.err, "cut off in line 1, after 1 whole row"));
}

TEST_F(result_commands, pick_shows_margin_noise_and_gain_and_names_a_problem_with_no_winner) {
    const std::string path = file_of({{"{algo:a,n:1,cfg:default_config}", 3},
                                      {"{algo:a,n:1,cfg:{bs:32}}", 0},
                                      {"{algo:a,n:1,cfg:{bs:64}}", 2},
                                      {"{algo:a,n:1,cfg:{bs:128}}", 2.002},
                                      {"{algo:a,n:2,cfg:{bs:64}}", 0}});
    const process_result result = run("hiptune pick", {path});
    EXPECT_TRUE(contains(result.out, "bs=64\n  It takes 2 ms, with a standard error of 0.10%.\n"
                                     "  It is 1.50 times as fast as the default config.\n"
                                     "  2 configs were timed without an error. The runner-up is 0.1% slower, but "
                                     "the timings are too noisy to be sure.\n"));
    EXPECT_TRUE(contains(result.err, "algo=a n=2 on gfx90a has no winner"));
    EXPECT_EQ(value::parse(run("hiptune pick --json", {path}).out).items().at(0).at("gain"), 1.5);
}

TEST_F(result_commands, pick_pools_over_the_keys_of_every_pool_flag) {
    const std::string path = file_of({{"{algo:a,m:1,n:1,cfg:{bs:1}}", 1}, {"{algo:a,m:2,n:2,cfg:{bs:1}}", 2}});
    const value winners = value::parse(run("hiptune pick --json --pool m --pool n", {path}).out);
    ASSERT_EQ(winners.items().size(), 1U);
    EXPECT_EQ(winners.items().front().at("time_ms"), 3);
}

TEST_F(result_commands, pick_replaces_its_own_entries_of_a_table_and_keeps_the_others) {
    const std::string out = "--out=" + folder / "tuned";
    ASSERT_EQ(run("hiptune pick", {file_of({{"{algo:a,n:1,cfg:{bs:1}}", 1}, {"{algo:a,n:2,cfg:{bs:2}}", 1}}),
                                   file_of({{"{algo:a,n:1,cfg:{bs:3}}", 1}}, "gfx942"), out})
                  .status,
              0);
    ASSERT_EQ(run("hiptune pick", {file_of({{"{algo:a,n:1,cfg:{bs:4}}", 1}}), out}).status, 0);
    std::string sizes;
    for (const selection::tuned_entry& entry : selection::read_tables(folder / "tuned"))
        sizes += entry.config.at("bs").json();
    EXPECT_EQ(sizes, "423");
    EXPECT_TRUE(contains(read_file(folder / "tuned/config_a.hpp"), "problem_count = 3"));
}

class written_results : public injected_sweep {};
HIPTUNE_TEST_ON(written_results, "warp32");

TEST_P(written_results, are_strict_json_in_a_german_locale_and_with_a_counter_that_is_always_zero) {
    // Few systems have this locale, so it is made here.
    const std::string locale = "de_DE.ISO-8859-1";
    if (!file_exists("/usr/share/i18n/locales/de_DE")) GTEST_SKIP() << "the package locales is missing";
    ASSERT_EQ(run_process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / locale}).status, 0);
    const scoped_variable path("LOCPATH", folder.path());
    const scoped_variable all("LC_ALL", locale);
    ASSERT_EQ(run_process({"locale", "decimal_point"}).out, ",\n");

    ASSERT_EQ(sweep("ok:1", "--trials 2 --benchmark_repetitions=2").status, 0);
    const value variation = rows_in(out()).back();
    EXPECT_EQ(variation.at("aggregate_name"), "cv");
    EXPECT_EQ(variation.at("verified_error"), 0);
    EXPECT_EQ(picked(), 0);
    EXPECT_TRUE(contains(run("hiptune compare", {out(), out()}).out, "+0.0%"));
}

} // namespace
} // namespace hiptune::test

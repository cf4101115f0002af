// `hiptune compare` as a gate: it must not pass when a run is broken.

#include "base/files.hpp"
#include "test/dashboard/made_up_nights.hpp"
#include "test/support/programs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace hiptune::test {
namespace {

using testing::HasSubstr;
using testing::Not;

value row(const std::string& name, double time) {
    return value::record({{"name", name}, {"real_time", time}, {"cpu_time", 1}});
}

class compare_command : public testing::Test {
protected:
    /// Each file is a day newer than the one before.
    std::string write(const std::string& name, const std::vector<value>& rows,
                      const value& changes = value::record()) {
        value context = night_context(day_++).erase("hdp_name").erase("hiptune_format_version");
        for (const field& each : changes.fields()) context.set(each.key, each.content);
        write_results(folder / name, context, rows);
        return folder / name;
    }

    static std::string verdicts(const std::string& flags, const std::vector<std::string>& paths) {
        const process_result result = run("hiptune compare --json" + flags, paths);
        const value rows = value::parse(result.out);
        std::string text;
        for (const value& each : rows.items()) text += each.at("verdict").text() + " ";
        return text + std::to_string(result.status);
    }

    temporary_folder folder;

private:
    int day_ = 0;
};

TEST_F(compare_command, a_new_run_that_is_cut_off_anywhere_exits_with_2_and_each_report_says_why) {
    const std::string before = write("old.json", {row("a", 1), row("b", 1), row("c", 1)});
    const std::string whole = read_file(before);
    const std::string after = folder / "new.json";
    for (std::size_t length = 0; length < whole.rfind(']'); length += 23) {
        write_file(after, whole.substr(0, length));
        const process_result result = run("hiptune compare", {before, after});
        EXPECT_EQ(result.status, 2) << length;
        EXPECT_THAT(result.out, HasSubstr("Failed: " + after)) << length;
        EXPECT_THAT(result.out, Not(HasSubstr("No regression")));
    }
    EXPECT_THAT(run("hiptune compare --markdown", {before, after}).out,
                testing::AllOf(HasSubstr("cut off"), HasSubstr("ended before its result")));
    EXPECT_THAT(value::parse(run("hiptune compare --json", {before, after}).out).items().back().at("note").text(),
                HasSubstr("cut off"));
}

TEST_F(compare_command, runs_with_nothing_to_compare_exit_with_2) {
    const std::string before = write("old.json", {row("a", 1)});
    const auto expect_fault = [&](const std::vector<std::string>& paths, const std::string& part) {
        const process_result result = run("hiptune compare", paths);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.out, HasSubstr(part));
    };
    expect_fault({before, write("other.json", {row("b", 1)})}, "no benchmark in common");
    expect_fault({before, write("skipped.json", {row("a", 0).set("skipped", true)})}, "failed or was skipped");
    expect_fault({before, write("stopped.json", {row("a", 1)},
                                value::record({{"hiptune_incomplete", "it was interrupted"}}))},
                 "interrupted");
    expect_fault({write("empty.json", {}), before}, "no earlier run");
}

TEST_F(compare_command, an_old_run_with_no_rows_is_skipped_with_a_warning) {
    const std::string before = write("old.json", {row("a", 1)});
    const std::string whole = read_file(before);
    for (const std::size_t length : {std::size_t{0}, std::size_t{20}, whole.find("{\"name")}) {
        write_file(folder / "cut.json", whole.substr(0, length));
        const process_result result = run("hiptune compare", {before, folder / "cut.json", before});
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_THAT(result.err, HasSubstr("skipped " + folder / "cut.json"));
    }
    EXPECT_EQ(run("hiptune compare", {before, folder / "typo.json", before}).status, 2);
}

TEST_F(compare_command, two_benchmarks_with_one_name_are_two_rows) {
    const auto twins = [](double first) {
        return std::vector{row("a", first).set("family_index", 0), row("a", 52).set("family_index", 1)};
    };
    EXPECT_EQ(verdicts("", {write("old.json", twins(217e3)), write("new.json", twins(217e6))}), "slower same 1");
}

TEST_F(compare_command, a_folder_stands_for_its_files_in_date_order) {
    for (const char* name : {"z", "y", "x"}) write(fmt::format("nights/{}.json", name), {row("a", 2)});
    for (const char* name : {"c", "b"}) write(fmt::format("nights/{}.json", name), {row("a", 1)});
    const std::string newest = write("nights/a.json", {row("a", 2)});
    EXPECT_EQ(verdicts("", {folder / "nights"}), "same 0");
    EXPECT_EQ(verdicts(" --nights 2", {folder / "nights"}), "slower 1");
    EXPECT_EQ(verdicts(" --nights 1", {folder / "nights", newest}), "slower 1");
    write_file(folder / "nights/crashed.json", "");
    EXPECT_EQ(verdicts("", {folder / "nights"}), "failed 2");
}

TEST_F(compare_command, each_program_in_a_folder_is_compared_with_itself) {
    const auto program = [](const char* name, const char* date) {
        return value::record({{"executable", name}, {"date", date}});
    };
    write("old/sort.json", {row("a", 1)}, program("sort", "2025-01-01"));
    write("old/scan.json", {row("a", 9)}, program("scan", "2025-01-01"));
    write("new/sort.json", {row("a", 2)}, program("sort", "2025-01-02"));
    write("new/scan.json", {row("a", 9)}, program("scan", "2025-01-02"));
    EXPECT_EQ(verdicts("", {folder / "old", folder / "new"}), "same slower 1");
    EXPECT_EQ(verdicts("", {folder / "old", folder / "new/scan.json"}), "same 0");
    const std::string renamed = write("renamed.json", {row("a", 9)}, program("prefix_sum", "2025-01-02"));
    EXPECT_THAT(run("hiptune compare", {folder / "old", renamed}).err, HasSubstr("the runs of other programs"));
}

TEST_F(compare_command, fail_on_chooses_the_verdicts_that_fail) {
    const std::string before = write("old.json", {row("a", 1), row("b", 1)});
    const std::vector removed{before, write("removed.json", {row("a", 1)})};
    const std::vector unclear{before, write("unclear.json", {row("a", 1.03), row("b", 1)})};
    EXPECT_EQ(verdicts("", removed), "same removed 0");
    EXPECT_EQ(verdicts(" --fail-on slower,Removed", removed), "same removed 1");
    EXPECT_EQ(verdicts(" --fail-on unclear", unclear), "unclear same 1");
    EXPECT_EQ(verdicts(" --fail-on failed", {before, write("slow.json", {row("a", 2), row("b", 1)})}),
              "slower same 0");
    EXPECT_THAT(run("hiptune compare --fail-on slow", removed).err, HasSubstr("'slow' is not a verdict"));
}

TEST_F(compare_command, gates_on_a_counter_or_on_the_cpu_time) {
    const std::vector paths{
        write("old.json", {row("a", 1).set("gpu:bytes", 10).set("skipped", 3.0)}),
        write("new.json", {row("a", 1).set("gpu:bytes", 20).set("skipped", 3.0).set("cpu_time", 2)})};
    EXPECT_EQ(verdicts("", paths), "same 0");
    EXPECT_EQ(verdicts(" --counter gpu:bytes --counter skipped", paths), "same slower same 1");
    EXPECT_EQ(verdicts(" --counter gpu:bytes:higher", paths), "same faster 0");
    EXPECT_EQ(verdicts(" --time cpu", paths), "slower 1");
    const process_result typo = run("hiptune compare --counter bytes", paths);
    EXPECT_EQ(typo.status, 2);
    EXPECT_THAT(typo.err, HasSubstr("The counters are: gpu:bytes, skipped"));
}

TEST_F(compare_command, warns_of_another_host_cpu_or_build_type) {
    const value usual = value::record({{"host_name", "a"}, {"num_cpus", 8}, {"library_build_type", "release"}});
    const std::string before = write("old.json", {row("a", 1)}, usual);
    EXPECT_EQ(run("hiptune compare", {before, write("new.json", {row("a", 1)}, usual)}).err, "");
    for (const field& change :
         {field{"host_name", "b"}, field{"num_cpus", 2}, field{"library_build_type", "debug"}})
        EXPECT_THAT(run("hiptune compare",
                        {before, write("new.json", {row("a", 1)}, value(usual).set(change.key, change.content))})
                        .err,
                    HasSubstr("the runs differ in more than the code"))
            << change.key;
}

} // namespace
} // namespace hiptune::test

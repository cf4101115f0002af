#include "test/autotune/injected_sweep.hpp"

#include <algorithm>
#include <csignal>
#include <random>
#include <set>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

namespace hiptune::test {
namespace {

class resume : public injected_sweep {
protected:
    pid_t start(const std::string& injected, const std::string& flags) {
        const scoped_variable configs("INJECTED", injected);
        return start_command(split("injected_benchmark " + flags, ' '));
    }

    pid_t start_command(words command) {
        command.front() = program_path(command.front());
        command.push_back("--benchmark_out=" + out());
        posix_spawn_file_actions_t quiet;
        ::posix_spawn_file_actions_init(&quiet);
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
            ::posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_WRONLY, 0);
        pid_t child = 0;
        EXPECT_EQ(
            ::posix_spawn(&child, command.front().c_str(), &quiet, nullptr, c_strings(command).data(), environ), 0);
        ::posix_spawn_file_actions_destroy(&quiet);
        return child;
    }

    static bool eventually(const std::function<bool()>& condition) {
        for (int poll = 0; poll < 60000 && !condition(); ++poll)
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        return condition();
    }

    [[nodiscard]] std::size_t records() const {
        return file_exists(journal())
                   ? static_cast<std::size_t>(
                         std::max<std::ptrdiff_t>(1, std::ranges::count(read_file(journal()), '\n')) - 1)
                   : 0;
    }

    /// Runs until the journal has that many results, then sends the signal. Gives the exit status.
    int stop_after(const std::string& injected, std::size_t results, int signal,
                   const std::string& flags = "--trials 2 --resume") {
        const pid_t child = start(injected, flags);
        EXPECT_TRUE(eventually([&] { return records() >= results; }));
        ::kill(child, signal);
        return wait_for_exit(child);
    }

    /// The processes that have this text in one of their files under /proc.
    static words processes_with(const std::string& file, const std::string& text) {
        words all = list_folder("/proc");
        std::erase_if(all, [&](const std::string& name) {
            try {
                return !to_unsigned(name) ||
                       read_file("/proc/" + name + "/" + file).find(text) == std::string::npos;
            } catch (const error&) {
                return true;
            }
        });
        return all;
    }

    static words children_of(pid_t parent) {
        return processes_with("status", "\nPPid:\t" + std::to_string(parent) + "\n");
    }

    /// Workers have the supervisor's command line, which names this test's folder.
    [[nodiscard]] bool any_worker_is_left() const { return !processes_with("cmdline", out()).empty(); }

    [[nodiscard]] testing::AssertionResult has_each_once(std::size_t configs) const {
        const std::vector<value> rows = rows_in(out());
        std::set<std::string> names;
        for (const value& row : rows) names.insert(row.at("name").text());
        if (rows.size() == configs && names.size() == configs) return testing::AssertionSuccess();
        return testing::AssertionFailure() << rows.size() << " rows with " << names.size() << " names";
    }

    /// With the fifth config stuck, exactly four are done. It is the same config by name once it is unstuck.
    static constexpr const char* stuck = "ok,ok,ok,ok,ok:1000000000,many:5";
    static constexpr const char* unstuck = "many:10";
};
HIPTUNE_TEST_ON(resume, "warp32");

TEST_P(resume, after_four_of_ten_only_the_other_six_are_measured) {
    stop_after(stuck, 4, SIGKILL);
    EXPECT_TRUE(eventually([&] { return !any_worker_is_left(); }));
    EXPECT_FALSE(file_exists(out()));
    const process_result second = sweep(unstuck, "--trials 2 --resume --v 1");
    EXPECT_EQ(std::ranges::count_if(lines_of(second.err),
                                    [](const std::string& line) { return line.starts_with("done:"); }),
              6);
    EXPECT_TRUE(has_each_once(10));
    EXPECT_FALSE(file_exists(journal()));
}

TEST_P(resume, ctrl_c_works_during_an_endless_kernel_and_leaves_a_whole_file) {
    EXPECT_EQ(stop_after(stuck, 4, SIGINT), 130);
    EXPECT_FALSE(any_worker_is_left());
    EXPECT_TRUE(has_each_once(4));
    EXPECT_EQ(records(), 4U);
}

TEST_P(resume, only_an_interrupted_sweeps_file_says_that_it_is_incomplete) {
    const auto note = [&] { return value::parse(read_file(out())).at("context").get("hiptune_incomplete", {}); };
    stop_after(stuck, 4, SIGTERM);
    EXPECT_EQ(note(), "interrupted after 4 of 10 configs");
    for (const std::string flags : {"--resume", "--budget 2", "--parallel_instances 2"}) {
        ASSERT_EQ(sweep(unstuck, "--trials 2 " + flags).status, 0);
        EXPECT_TRUE(note().is_null()) << flags;
    }
}

TEST_P(resume, an_interrupted_night_tune_or_search_says_so_and_stores_no_winner) {
    const scoped_variable tuned("HIPTUNE_TUNED_DIR", folder / "tuned");
    std::string rows = "value_type,bins\n";
    for (int bins = 10; bins < 500; ++bins) rows += "int," + std::to_string(bins) + "\n";
    write_file(folder / "rows.csv", rows);
    for (const std::string& command :
         {"versus --workload " + folder / "rows.csv", "hiptune tune histogram --workload " + folder / "rows.csv",
          std::string("hiptune-fft-search brute-force -l 64 --size 4KiB")}) {
        std::remove(journal().c_str());
        const pid_t child = start_command(split(command, ' '));
        EXPECT_TRUE(eventually([&] { return records() >= 1; }));
        ::kill(child, SIGTERM);
        EXPECT_EQ(wait_for_exit(child), 130) << command;
        const std::string note = value::parse(read_file(out())).at("context").get("hiptune_incomplete", "").text();
        EXPECT_TRUE(contains(note, "interrupted after ")) << command;
        EXPECT_EQ(note.ends_with("not started"), command.ends_with(".csv")) << note;
    }
    EXPECT_FALSE(file_exists(folder / "tuned/tuned.cpu.json"));
}

TEST_P(resume, results_of_configs_that_left_the_sweep_are_kept) {
    stop_after(stuck, 4, SIGKILL);
    const std::string old = read_file(journal());
    const process_result shorter = sweep("many:2", "--trials 2 --resume");
    EXPECT_EQ(shorter.status, 0);
    EXPECT_TRUE(contains(shorter.err, "hiptune pick " + journal() + ".previous"));
    EXPECT_EQ(read_file(journal() + ".previous"), old);
}

TEST_P(resume, another_device_or_kernel_source_is_refused) {
    stop_after(stuck, 4, SIGKILL);
    {
        const scoped_variable other("HIPTUNE_CPU_PROFILE", "warp64");
        EXPECT_TRUE(contains(sweep(unstuck, "--trials 2 --resume").err, "its device is"));
    }
    const scoped_variable edited("INJECTED_REVISION", "2");
    const process_result refused = sweep(unstuck, "--trials 2 --resume");
    EXPECT_EQ(refused.status, 2);
    EXPECT_TRUE(contains(refused.err, "kernel source has changed"));
    EXPECT_TRUE(contains(refused.err, "`hiptune pick " + journal() + "` still reads its results"));
    EXPECT_EQ(records(), 4U);
}

TEST_P(resume, a_record_cut_in_half_costs_only_itself) {
    stop_after(stuck, 4, SIGKILL);
    const std::string whole = read_file(journal());
    write_file(journal(), whole.substr(0, whole.size() - 100));
    const process_result second = sweep(unstuck, "--trials 2 --resume --v 1");
    EXPECT_TRUE(contains(second.err, "1 damaged record"));
    EXPECT_EQ(std::ranges::count_if(lines_of(second.err),
                                    [](const std::string& line) { return line.starts_with("done:"); }),
              7);
    EXPECT_TRUE(has_each_once(10));
}

TEST_P(resume, the_default_is_timed_although_the_journal_has_spent_the_budget) {
    stop_after(stuck, 2, SIGKILL, "--trials 2 --resume --benchmark_filter=index.:[124]");
    ASSERT_EQ(sweep(unstuck, "--trials 2 --resume --budget 2").status, 0);
    EXPECT_TRUE(has_each_once(3));
    EXPECT_EQ(rows_in(out()).front().get("label", ""), "default_config");
}

TEST_P(resume, two_writers_leave_the_union) {
    const std::string both_stuck = "many:40,ok:1000000000,ok:1000000000";
    const pid_t other = start(both_stuck, "--trials 2 --resume --parallel_instances 2 --parallel_instance 0");
    stop_after(both_stuck, 41, SIGKILL, "--trials 2 --resume --parallel_instances 2 --parallel_instance 1");
    ::kill(other, SIGKILL);
    wait_for_exit(other);
    EXPECT_FALSE(contains(sweep("many:40", "--trials 2 --resume --v 1").err, "done:"));
    EXPECT_TRUE(has_each_once(40));
}

TEST_P(resume, starting_again_sets_the_old_journal_aside) {
    stop_after(stuck, 4, SIGKILL);
    const std::string old = read_file(journal());
    ASSERT_EQ(sweep("ok").status, 0);
    EXPECT_EQ(read_file(journal() + ".previous"), old);
}

TEST_P(resume, no_other_file_is_taken_for_a_journal_or_overwritten) {
    write_file(folder / "notes", "precious");
    EXPECT_TRUE(contains(sweep("ok", "--resume --journal " + folder / "notes").err, "not a hiptune journal"));
    EXPECT_EQ(read_file(folder / "notes"), "precious");
    EXPECT_TRUE(contains(sweep("ok", "--journal " + folder / "./results.json").err, "would be overwritten"));
    stop_after(stuck, 4, SIGKILL);
    EXPECT_TRUE(contains(run("benchmark_device_fft --length 8 --trials 2 --resume", {"--journal", journal()}).err,
                         "have changed since it was written"));
}

TEST_P(resume, a_signal_to_the_whole_job_fails_no_config) {
    const pid_t child = start(stuck, "--trials 2");
    ASSERT_TRUE(eventually([&] { return records() >= 4; }));
    for (const std::string& worker : children_of(child))
        ::kill(static_cast<pid_t>(to_integer(worker).value_or(child)), SIGTERM);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    ::kill(child, SIGTERM);
    EXPECT_EQ(wait_for_exit(child), 130);
    EXPECT_EQ(outcomes(), words(4, "ok"));
}

TEST_P(resume, a_sweep_killed_at_twenty_random_points_has_every_config_once) {
    std::mt19937 random(7);
    const std::string injected = "ok:1,wrong,ok:1,many:12,illegal,many:8";
    ASSERT_EQ(sweep(injected).status, 0);
    const words expected = outcomes();
    for (int point = 0; point < 20; ++point) {
        std::remove(out().c_str());
        const pid_t child = start(injected, "--seed random");
        const std::size_t results = random() % 25;
        eventually([&] { return records() >= results || file_exists(out()); });
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 20000));
        ::kill(child, SIGKILL);
        wait_for_exit(child);
        ASSERT_EQ(sweep(injected, "--seed random --resume").status, 0) << point;
        EXPECT_TRUE(has_each_once(24)) << point;
        EXPECT_EQ(outcomes(), expected) << point;
    }
    EXPECT_TRUE(eventually([&] { return !any_worker_is_left(); }));
}

TEST_P(resume, memory_stays_flat_over_ten_thousand_configs) {
    const pid_t child = start("many:10000,endless", "--trials 1");
    const auto resident_kib_after = [&](std::size_t results) {
        EXPECT_TRUE(eventually([&] { return records() >= results; }));
        std::vector<std::uint64_t> sizes;
        words family = children_of(child);
        family.insert(family.begin(), std::to_string(child));
        for (const std::string& process : family)
            sizes.push_back(to_unsigned(split(read_file("/proc/" + process + "/statm"), ' ').at(1)).value_or(0) *
                            4);
        return sizes;
    };
    const std::vector<std::uint64_t> early = resident_kib_after(1000);
    const std::vector<std::uint64_t> late = resident_kib_after(10000);
    ::kill(child, SIGKILL);
    wait_for_exit(child);
    ASSERT_EQ(early.size(), late.size());
    // The supervisor keeps each result, in well under a kibibyte. The workers keep nothing.
    EXPECT_LT(late[0], early[0] + 9000);
    for (std::size_t worker = 1; worker < late.size(); ++worker) EXPECT_LT(late[worker], early[worker] + 512);
}

} // namespace
} // namespace hiptune::test

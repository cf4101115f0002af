#include "base/timed_process.hpp"

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/scope_exit.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hiptune {
namespace {

std::atomic<int> caught_signal = 0;

/// The terminal's signals do not reach another process group, so they are caught here and passed on.
auto catch_signal(int number) {
    const auto previous = std::signal(number, [](int caught) { caught_signal = caught; });
    // A signal that was ignored, as under nohup, stays ignored.
    if (previous == SIG_IGN) std::signal(number, SIG_IGN);
    return scope_exit([=] { std::signal(number, previous); });
}

/// This uses fork(), because posix_spawn() cannot have the child killed when its parent dies.
pid_t start(const timed_command& command) {
    const std::vector<char*> arguments = c_strings(command.words);
    std::fflush(nullptr);
    const pid_t child = ::fork();
    if (child < 0) fail_io("run", command.words.front());
    // Both the parent and the child set the process group, so that it exists whichever runs first.
    ::setpgid(child, child);
    if (child > 0) return child;
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (command.prints_to_stderr) ::dup2(STDERR_FILENO, STDOUT_FILENO);
    ::execv(arguments.front(), arguments.data());
    std::perror(arguments.front());
    ::_exit(127);
}

} // namespace

process_end run_with_timeout(const timed_command& command) {
    constexpr double grace_seconds = 5;
    caught_signal = 0;
    const std::array handlers{catch_signal(SIGINT), catch_signal(SIGTERM), catch_signal(SIGHUP)};
    const auto started = std::chrono::steady_clock::now();
    const pid_t child = start(command);
    process_end end;
    double kill_time = INFINITY;
    siginfo_t state{};
    // WNOWAIT keeps the child's process id reserved, so that no other process group can get it before the last
    // kill().
    while (::waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT) == 0 && state.si_pid == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        const double now = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
        if (now > kill_time) ::kill(-child, SIGKILL);
        if (end.timed_out || end.interrupted) continue;
        end.interrupted = caught_signal != 0;
        end.timed_out = !end.interrupted && now > command.timeout.value_or(INFINITY);
        if (!end.timed_out && !end.interrupted) continue;
        ::kill(-child, end.timed_out ? SIGTERM : caught_signal.load());
        kill_time = now + grace_seconds;
    }
    ::kill(-child, SIGKILL);
    wait_for_exit(child);
    end.interrupted = caught_signal != 0;
    (state.si_code == CLD_EXITED ? end.exit_code : end.signal) = state.si_status;
    return end;
}

} // namespace hiptune

#include "cli/foreground_process.hpp"

#include "base/files.hpp"
#include "base/process.hpp"

#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hiptune::cli {
namespace {

sigset_t awaited_signals() {
    sigset_t signals;
    ::sigemptyset(&signals);
    for (const int each : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ,
                           SIGVTALRM, SIGPROF, SIGIO, SIGPWR})
        ::sigaddset(&signals, each);
    for (int each = SIGRTMIN; each <= SIGRTMAX; ++each) ::sigaddset(&signals, each);
    return signals;
}

int wait_and_pass_signals(pid_t child) {
    const sigset_t signals = awaited_signals();
    for (;;) {
        if (int status = 0; ::waitpid(child, &status, WNOHANG) == child) return status;
        siginfo_t received{};
        if (::sigwaitinfo(&signals, &received) < 0 || received.si_signo == SIGCHLD) continue;
        // The terminal sends its signals to the whole process group, so the program has those already. A hangup
        // may go to the session's leader alone.
        const bool has_it = received.si_code == SI_KERNEL ? received.si_signo != SIGHUP : received.si_pid == child;
        if (!has_it) ::kill(child, received.si_signo);
    }
}

} // namespace

int run_in_foreground(const std::vector<std::string>& command) {
    const std::vector<char*> arguments = c_strings(command);
    // The child writes errno here if it cannot start the program, and a successful exec closes the pipe.
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) fail_io("run", command.front());
    const descriptor reader(ends[0]);
    descriptor writer(ends[1]);

    const sigset_t signals = awaited_signals();
    sigset_t original_mask;
    ::sigprocmask(SIG_BLOCK, &signals, &original_mask);
    // If SIGCHLD were inherited as ignored, the program's status would be lost.
    const auto original_action = std::signal(SIGCHLD, SIG_DFL);
    const pid_t child = ::fork();
    if (child < 0) fail_io("run", command.front());
    if (child == 0) {
        // SIGKILL cannot be passed on, but it must not leave the program running.
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        std::signal(SIGCHLD, original_action);
        ::sigprocmask(SIG_SETMASK, &original_mask, nullptr);
        ::execvp(arguments.front(), arguments.data());
        const int cause = errno;
        ::_exit(::write(writer.get(), &cause, sizeof cause) == sizeof cause ? 127 : 126);
    }
    writer = descriptor();
    int cause = 0;
    const bool has_failed = ::read(reader.get(), &cause, sizeof cause) == sizeof cause;
    const int status = wait_and_pass_signals(child);
    errno = cause;
    if (has_failed) fail_io("run", command.front());
    return status;
}

int exit_like(int wait_status) {
    if (!WIFSIGNALED(wait_status)) return WEXITSTATUS(wait_status);
    const int ending = WTERMSIG(wait_status);
    // A core dump of this process could overwrite the program's.
    const rlimit no_core{};
    ::setrlimit(RLIMIT_CORE, &no_core);
    std::signal(ending, SIG_DFL);
    sigset_t only;
    ::sigemptyset(&only);
    ::sigaddset(&only, ending);
    ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
    std::raise(ending);
    return 128 + ending;
}

} // namespace hiptune::cli

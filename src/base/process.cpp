#include "base/process.hpp"

#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hiptune {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    auto pointers = mapped(strings, [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    pointers.push_back(nullptr);
    return pointers;
}

int wait_for_exit(int process) {
    int status = 0;
    while (::waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

process_result run_process(const std::vector<std::string>& command) {
    // Files in memory never fill up as pipes do, so nothing has to be read while the program runs.
    const descriptor out(::memfd_create("out", MFD_CLOEXEC));
    const descriptor err(::memfd_create("err", MFD_CLOEXEC));
    if (!out || !err) fail_io("run", command.front());

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, out.get(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, err.get(), STDERR_FILENO);
    pid_t child = 0;
    const int problem =
        ::posix_spawnp(&child, command.front().c_str(), &actions, nullptr, c_strings(command).data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (problem != 0) {
        errno = problem;
        fail_io("run", command.front());
    }
    const int status = wait_for_exit(child);
    const auto contents = [](const descriptor& file) {
        return read_file("/proc/self/fd/" + std::to_string(file.get()));
    };
    return {status, contents(out), contents(err)};
}

std::string host_name() {
    std::string name(256, '\0');
    ::gethostname(name.data(), name.size() - 1);
    return name.substr(0, name.find('\0'));
}

unsigned usable_cores() {
    cpu_set_t allowed;
    auto cores =
        static_cast<unsigned>(::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1);
    // A container often sees every core of its host, but has a quota of a few.
    if (const std::string limit = "/sys/fs/cgroup/cpu.max"; ::access(limit.c_str(), R_OK) == 0) {
        const std::vector<std::string> words = split(trim(read_file(limit)), ' ');
        const auto quota = to_unsigned(words.front());
        const auto period = to_unsigned(words.back());
        if (quota && period && *period > 0)
            cores = std::min(cores, static_cast<unsigned>((*quota + *period - 1) / *period));
    }
    return std::max(cores, 1U);
}

} // namespace hiptune

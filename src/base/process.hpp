#pragma once

#include <string>
#include <vector>

namespace hiptune {

struct process_result {
    int status = 0; ///< The exit code, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

/// Runs a program from PATH, without a shell and with no input. It waits for the program and returns its output.
process_result run_process(const std::vector<std::string>& command);

/// Returns the null-terminated array that exec() takes. Its pointers point into `strings`.
std::vector<char*> c_strings(const std::vector<std::string>& strings);

/// Waits for a child process, and returns its status in the form of process_result::status.
int wait_for_exit(int process);

std::string host_name();

/// Returns the number of cores that this process may use, given its CPU affinity and its cgroup's quota.
unsigned usable_cores();

} // namespace hiptune

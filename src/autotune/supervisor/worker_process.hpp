#pragma once

#include "autotune/protocol.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hiptune::autotune {

using sweep_clock = std::chrono::steady_clock;

sweep_clock::time_point seconds_from_now(double seconds);

/// This program's arguments, its own name first.
std::vector<std::string> own_command();

/// This program, run again with the same arguments as a worker. It cannot outlive the supervisor.
class worker_process {
public:
    /// `crash_kind` is the failure that its death counts as.
    worker_process(const std::string& role, error_kind crash_kind);
    worker_process(const worker_process&) = delete;
    worker_process& operator=(const worker_process&) = delete;
    ~worker_process();

    void ask(const value& request, double timeout_seconds);
    [[nodiscard]] bool is_busy() const { return busy_; }
    [[nodiscard]] bool is_alive() const { return process_ > 0; }

    /// Does not wait. A crash or a timeout ends the process and comes as a failure.
    std::optional<value> take_reply();

    /// Until one of them may have a reply, a signal arrives, or `latest`.
    static void wait_for_any(const std::vector<worker_process*>& workers, sweep_clock::time_point latest);

    /// Asks it to end, and does not wait.
    void kill() const;

private:
    int end();

    std::unique_ptr<channel> channel_;
    int process_ = 0;
    error_kind crash_kind_;
    bool busy_ = false;
    double timeout_seconds_ = 0;
    sweep_clock::time_point deadline_;
};

} // namespace hiptune::autotune

#pragma once

#include "autotune/supervisor/worker_process.hpp"

#include <memory>

namespace hiptune::autotune {

/// One device and the worker that has it open. A worker that a config has ruined is replaced.
class measuring_station {
public:
    /// Waits for the worker to open the device, and throws if it cannot.
    measuring_station(int device_index, std::uint64_t seed);

    [[nodiscard]] const device_info& info() const { return info_; }
    [[nodiscard]] int device_count() const { return device_count_; }
    [[nodiscard]] worker_process& worker() const { return *worker_; }

    void start_round(const value& request, double timeout_seconds);

    /// The reply, once there is one, and the time since the request.
    std::optional<std::pair<value, double>> take_reply();

private:
    void open();

    int device_index_;
    std::uint64_t seed_;
    std::unique_ptr<worker_process> worker_;
    bool ruined_ = false;
    device_info info_;
    int device_count_ = 0;
    sweep_clock::time_point asked_;
};

} // namespace hiptune::autotune

#pragma once

#include "autotune/supervisor/worker_process.hpp"

#include <hiptune/kernel.hpp>

#include <deque>
#include <memory>
#include <unordered_map>

namespace hiptune::autotune {

/// Shared by all who wait for one kernel.
struct compilation {
    bool done = false;
    std::optional<failure> failed;
};

/// Fills the disk cache on all cores. A source is compiled once, however many configs share it.
class compile_pool {
public:
    compile_pool(device_info target, unsigned jobs, double timeout_seconds);
    compile_pool(const compile_pool&) = delete;
    compile_pool& operator=(const compile_pool&) = delete;
    ~compile_pool();

    std::shared_ptr<const compilation> submit(const kernel_source& source);

    [[nodiscard]] unsigned jobs() const { return jobs_; }
    [[nodiscard]] bool has_room() const;

    /// Takes in finished work and hands out more. Throws if the cache cannot be written.
    void advance();

    [[nodiscard]] std::vector<worker_process*> workers() const;

private:
    struct slot {
        std::unique_ptr<worker_process> worker;
        std::shared_ptr<compilation> current;
    };

    void hand_out();

    device_info target_;
    unsigned jobs_;
    double timeout_seconds_;
    std::vector<slot> slots_;
    std::deque<std::pair<kernel_source, std::shared_ptr<compilation>>> waiting_;
    std::unordered_map<std::string, std::shared_ptr<compilation>> known_;
};

} // namespace hiptune::autotune

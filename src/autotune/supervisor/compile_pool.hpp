#pragma once

#include "autotune/supervisor/worker_process.hpp"

#include <hiptune/kernel.hpp>

#include <deque>
#include <memory>
#include <unordered_map>

namespace hiptune::autotune {

/// The state of one kernel's compilation, shared by all configs that need the kernel.
struct compilation {
    bool done = false;
    std::optional<failure> failed;
    double seconds = 0; ///< How long it took, once it is done.
};

/// Compiles kernels into the disk cache, in parallel worker processes. Each source is compiled once, however many
/// configs share it.
class compile_pool {
public:
    compile_pool(device_info target, unsigned jobs, double timeout_seconds, std::string worker_command = {});
    compile_pool(const compile_pool&) = delete;
    compile_pool& operator=(const compile_pool&) = delete;
    ~compile_pool();

    std::shared_ptr<const compilation> submit(const kernel_source& source);

    [[nodiscard]] unsigned jobs() const { return jobs_; }
    [[nodiscard]] bool has_room() const;

    /// Collects finished compilations and starts waiting ones. Throws if the cache cannot be written.
    void advance();

    [[nodiscard]] std::vector<worker_process*> workers() const;

private:
    struct compiler {
        std::unique_ptr<worker_process> worker;
        std::shared_ptr<compilation> current;
        sweep_clock::time_point started;
    };

    void start_waiting();

    device_info target_;
    unsigned jobs_;
    double timeout_seconds_;
    std::string worker_command_;
    std::vector<compiler> compilers_;
    std::deque<std::pair<kernel_source, std::shared_ptr<compilation>>> waiting_;
    std::unordered_map<std::string, std::shared_ptr<compilation>> known_;
};

} // namespace hiptune::autotune

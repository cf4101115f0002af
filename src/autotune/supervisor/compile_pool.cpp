#include "autotune/supervisor/compile_pool.hpp"

#include "base/fail.hpp"
#include "runtime/scanned_source.hpp"

#include <algorithm>

namespace hiptune::autotune {

compile_pool::compile_pool(device_info target, unsigned jobs, double timeout_seconds, std::string worker_command)
    : target_(std::move(target)), jobs_(jobs), timeout_seconds_(timeout_seconds),
      worker_command_(std::move(worker_command)), compilers_(jobs) {}

compile_pool::~compile_pool() {
    // All workers are killed before any is waited for, so that they exit in parallel.
    for (const worker_process* worker : workers()) worker->kill();
}

std::shared_ptr<const compilation> compile_pool::submit(const kernel_source& source) {
    std::shared_ptr<compilation>& state = known_[runtime::digest_of(source)];
    if (!state) {
        state = std::make_shared<compilation>();
        waiting_.emplace_back(source, state);
        start_waiting();
    }
    return state;
}

bool compile_pool::has_room() const {
    return waiting_.empty() && std::ranges::any_of(compilers_, [](const compiler& each) { return !each.current; });
}

void compile_pool::advance() {
    for (compiler& each : compilers_) {
        const std::optional<value> reply = each.current ? each.worker->take_reply() : std::nullopt;
        if (!reply) continue;
        const std::optional<failure> failed = failure::in(*reply);
        if (failed && failed->kind == error_kind::io)
            fail(error_kind::io, "{} (HIPTUNE_CACHE_DIR moves the kernel cache)", failed->message);
        *std::exchange(each.current, nullptr) = {
            true, failed, std::chrono::duration<double>(sweep_clock::now() - each.started).count()};
    }
    start_waiting();
}

void compile_pool::start_waiting() {
    for (compiler& each : compilers_) {
        if (each.current || waiting_.empty()) continue;
        if (!each.worker || !each.worker->is_alive())
            each.worker = std::make_unique<worker_process>("compile", error_kind::compile, worker_command_);
        const auto& [source, state] = waiting_.front();
        each.worker->ask(value::record({{"backend", target_.backend},
                                        {"target", target_.target},
                                        {"name", source.name},
                                        {"text", source.text},
                                        {"options", value::list_of(source.options)},
                                        {"file", source.file},
                                        {"symbols", value::list_of(source.symbols)}}),
                         timeout_seconds_);
        each.current = state;
        each.started = sweep_clock::now();
        waiting_.pop_front();
    }
}

std::vector<worker_process*> compile_pool::workers() const {
    std::vector<worker_process*> all;
    for (const compiler& each : compilers_)
        if (each.worker) all.push_back(each.worker.get());
    return all;
}

} // namespace hiptune::autotune

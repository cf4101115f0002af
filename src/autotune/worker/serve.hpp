#pragma once

#include <hiptune/value.hpp>

#include <functional>
#include <string_view>

namespace hiptune::autotune {

/// Whether a supervisor started this process for that job.
bool is_worker(std::string_view role);

/// Answers the supervisor's requests until it goes away, and then ends the process.
[[noreturn]] void serve(const std::function<value(const value&)>& answer);

/// Puts kernels into the disk cache. It is a process of its own because compilers hang, crash and hold locks.
[[noreturn]] void serve_compilations();

} // namespace hiptune::autotune

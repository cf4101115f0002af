#pragma once

#include <functional>
#include <optional>

namespace hiptune::runtime::cpu {

struct fault {
    int signal;
    const void* address;
};

/// Runs `work`, and turns a processor fault in it into a result, as a GPU's runtime does. The frames of `work` are
/// then abandoned, so they must own nothing. One call at a time in a process.
std::optional<fault> trap_faults(const std::function<void()>& work);

} // namespace hiptune::runtime::cpu

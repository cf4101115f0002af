#pragma once

#include "autotune/kernel/guarded_array.hpp"

#include <deque>

namespace hiptune::autotune {

/// Returns the source that is compiled for a launch. It lists the arguments' symbols, and has one more that
/// describes the kernel's parameters.
kernel_source source_of(const kernel_launch& launch);

/// A loaded kernel with its arguments.
class bound_kernel {
public:
    /// `arrays` has the launch's array arguments, in their order. Throws a usage error that starts with `place` if
    /// the arguments do not suit the kernel's parameters or symbols.
    bound_kernel(const device_comparer& comparer, const kernel_launch& launch,
                 const std::deque<guarded_array>& arrays, const std::string& place);

    /// Queues the copies to the symbols that the kernel may change.
    void restore_symbols() const;
    void run() const;

private:
    const device_comparer& comparer_;
    kernel kernel_;
    launch_shape shape_;
    std::deque<std::vector<std::byte>> values_; ///< The bytes of each parameter.
    std::vector<std::pair<std::span<std::byte>, const guarded_array*>> changing_symbols_;
};

} // namespace hiptune::autotune

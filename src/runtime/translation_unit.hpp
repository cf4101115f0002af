#pragma once

#include <hiptune/kernel.hpp>

#include <string>
#include <string_view>

namespace hiptune::runtime {

/// The shared types, a backend's form of the prelude, then the kernel. Compiler messages count lines from the
/// kernel's own first.
std::string with_prelude(std::string_view backend_prelude, const kernel_source& source);

/// Throws a compile error with the log's first errors.
[[noreturn]] void fail_compilation(std::string_view log);

} // namespace hiptune::runtime

#pragma once

#include "runtime/scanned_source.hpp"

#include <string>
#include <string_view>

namespace hiptune::runtime {

/// A symbol that a source lists, but does not declare, is found in this namespace. Some configs of a kernel may
/// lack a symbol that others have, and naming it must not keep those from compiling.
inline constexpr std::string_view absent_namespace = "hiptune_absent";

/// Returns the shared types, the backend's prelude, the options' macros and the kernel as one text. The compiler's
/// messages name the source's file, or else the kernel, and count lines from the first of the source.
std::string translation_unit(std::string_view backend, std::string_view prelude, const kernel_source& source,
                             const scanned_source& scanned);

/// Returns a hash of what translation_unit() can add to a source.
std::string prelude_digest(std::string_view prelude);

/// Throws a compile error with the log's first errors.
[[noreturn]] void fail_compilation(std::string_view log);

} // namespace hiptune::runtime

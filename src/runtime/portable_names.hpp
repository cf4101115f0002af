#pragma once

// Ordinary CUDA and HIP source relies on headers and names that a run-time compiler does not have, or that only the
// other vendor's has. This supplies them, so that a kernel that compiles on one backend finds the same names on the
// others.

#include "runtime/scanned_source.hpp"

#include <map>

namespace hiptune::runtime {

/// Returns the definitions of the names that the source uses, does not declare, and would not find on this backend.
/// Only those are defined, because a source that was written for a run-time compiler often has its own.
std::string missing_definitions(const scanned_source& source, std::string_view backend);

/// Returns the text of each common header that the source includes, by its name. Most are empty, because their
/// names are built in or come from missing_definitions().
std::map<std::string, std::string> stand_in_headers(const scanned_source& source, std::string_view backend);

/// A hash of all that these two functions can return, for the cache key.
const std::string& portable_names_digest();

} // namespace hiptune::runtime

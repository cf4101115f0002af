#pragma once

#include <string_view>

namespace hiptune::autotune {

std::string_view hiptune_version();

/// The commit that was checked out when this was built, or "unknown".
std::string_view hiptune_commit();

} // namespace hiptune::autotune

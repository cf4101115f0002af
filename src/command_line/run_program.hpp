#pragma once

#include <functional>
#include <string_view>

namespace hiptune {

/// The program worked, but found a wrong result, a device failure or a regression.
inline constexpr int exit_negative_verdict = 1;
inline constexpr int exit_bad_usage = 2;
inline constexpr int exit_interrupted = 130;

std::string_view hiptune_version();

/// The commit that was checked out when this was built, or "unknown".
std::string_view hiptune_commit();

/// Every main() calls this. It turns an exception into one line on stderr and an exit status, and it makes a
/// fallback to the cpu backend print a warning.
int run_program(const std::function<int()>& body);

} // namespace hiptune

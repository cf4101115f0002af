#pragma once

#include <hiptune/error.hpp>

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace hiptune {

template <class... Arguments>
[[noreturn]] void fail(error_kind kind, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw error(kind, fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Throws a usage error, which means that an argument or an input file is wrong.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fail(error_kind::usage, format, std::forward<Arguments>(arguments)...);
}

/// Returns what `work` returns. If it throws hiptune::error, the message gets `place` and a colon in front of it.
template <class Work>
decltype(auto) within(std::string_view place, const Work& work) try {
    return work();
} catch (const error& cause) {
    fail(cause.kind(), "{}: {}", place, cause.what());
}

/// Prints a warning to stderr. A process prints each distinct message only once.
void warn(std::string_view message);

/// Replaces control characters with spaces, so that a user's text is safe to print on one line of a terminal.
std::string printable(std::string_view text);

} // namespace hiptune

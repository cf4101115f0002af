#include "autotune/supervisor/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include <unistd.h>

namespace hiptune::autotune {

progress_bar::progress_bar() : is_terminal_(::isatty(STDERR_FILENO) != 0) {}

void progress_bar::add(const config_result& result, double progress) {
    constexpr std::size_t width = 30;
    ++configs_;
    if (result.failed) ++failures_;
    progress = std::clamp(progress, 0.0, 1.0);
    const std::string line = fmt::format(
        "[{:<{}}] {:3.0f}%  configs timed: {}{}", std::string(static_cast<std::size_t>(progress * width), '#'),
        width, 100 * progress, configs_ - failures_, failures_ > 0 ? fmt::format(", failed: {}", failures_) : "");
    if (is_terminal_) {
        std::fputs(("\r" + line + "\x1b[K").c_str(), stderr);
        drawn_ = true;
    } else if (const int quarters = static_cast<int>(4 * progress); quarters > quarters_logged_) {
        quarters_logged_ = quarters;
        std::fputs((line + '\n').c_str(), stderr);
    }
}

void progress_bar::clear() {
    if (drawn_) std::fputs("\r\x1b[K", stderr);
    drawn_ = false;
}

} // namespace hiptune::autotune

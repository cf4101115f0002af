#pragma once

#include "autotune/config_result.hpp"

#include <cstddef>

namespace hiptune::autotune {

/// Shows progress on stderr. On a terminal it redraws one line. In a log it prints a line for each quarter of the
/// work.
class progress_bar {
public:
    progress_bar();
    progress_bar(const progress_bar&) = delete;
    progress_bar& operator=(const progress_bar&) = delete;
    ~progress_bar() { clear(); }

    void add(const config_result& result, double progress);

    /// Erases the line, so that other output can be printed.
    void clear();

private:
    bool is_terminal_;
    bool drawn_ = false;
    int quarters_logged_ = 0;
    std::size_t configs_ = 0;
    std::size_t failures_ = 0;
};

} // namespace hiptune::autotune

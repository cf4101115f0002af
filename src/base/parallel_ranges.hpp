#pragma once

#include <algorithm>
#include <cstddef>
#include <thread>
#include <vector>

namespace hiptune {

/// Calls work(begin, end), which must not throw, on ranges that cover [0, count): on several threads if there is
/// enough to pay for starting them.
template <class Work>
void parallel_ranges(std::size_t count, const Work& work) {
    constexpr std::size_t least_share = std::size_t{1} << 15;
    static const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 32U);
    const std::size_t parts = std::clamp<std::size_t>(count / least_share, 1, cores);
    std::vector<std::jthread> others;
    for (std::size_t part = 1; part < parts; ++part)
        others.emplace_back([&, part] { work(count * part / parts, count * (part + 1) / parts); });
    work(std::size_t{0}, count / parts);
}

} // namespace hiptune

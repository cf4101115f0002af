#pragma once

#include <hiptune/histogram.hpp>

#include <gtest/gtest.h>

#include <random>

namespace hiptune::test {

/// The bin of x by exact arithmetic, or nothing. Even levels and x must be multiples of 2^-16, or integers.
std::optional<std::size_t> exact_bin(long double x, const histogram_levels& levels, bool integers);

struct random_histogram {
    histogram_problem problem;
    histogram_config config;

    /// Any type, channels and counters, and any of the binners, with a config for any of the kernels.
    static random_histogram draw(std::mt19937_64& random);

    /// Other levels, and a config that differs in all that is not compiled in.
    void vary(std::mt19937_64& random);

    /// Counts a random region at a random alignment, with samples on the edges, outside them and NaN.
    [[nodiscard]] testing::AssertionResult counts_exactly(const device& owner, std::mt19937_64& random,
                                                          std::size_t max_pixels) const;

    unsigned level_style = 0;
};

} // namespace hiptune::test

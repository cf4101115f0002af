#pragma once

#include "fft/config.hpp"

#include <random>

namespace hiptune::test {

struct random_fft {
    fft_problem problem;
    fft::plan_config config;

    /// Any length, precision, transform, layout, callbacks and scale, with any config that is valid on the device.
    static random_fft draw(std::mt19937_64& random, const device_info& target);

    [[nodiscard]] std::string describe() const;
};

} // namespace hiptune::test

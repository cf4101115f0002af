#pragma once

#include "fft/problem.hpp"

#include <hiptune/tuned.hpp>

namespace hiptune::fft {

inline constexpr std::array<std::string_view, 4> tiling_names{"sbrr", "sbcc", "sbrc", "sbcr"};
inline constexpr std::array<std::string_view, 3> twiddle_policy_names{"table", "mixed", "powers"};

/// How a problem is computed.
struct plan_config {
    generator::tiling tiles = generator::tiling::sbrr;
    generator::kernel_config kernel;

    /// {"plan":"one_kernel","kernels":[{"tiling":"sbrr","factors":[8,8],"tpt":8,...}]}. In a kernel, only
    /// "factors" and "tpt" are required.
    static plan_config parse(const value& config);
    [[nodiscard]] value to_value() const;

    /// What the generator is to make.
    [[nodiscard]] generator::kernel_spec spec_for(const checked_problem& problem) const;

    /// Throws, with the reason, if this cannot compute the problem on the device.
    void validate(const checked_problem& problem, const device_info& target) const;
};

generator::block_limits limits_of(const device_info& target);

/// The nearest tuned config, adapted to the problem's layout.
std::optional<tuned_config> find_tuned_config(const checked_problem& problem, const device_info& target);

} // namespace hiptune::fft

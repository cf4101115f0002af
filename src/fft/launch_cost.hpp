#pragma once

// The cost model for whole launches and plans, from that of their steps.

#include "fft/launch_delays.hpp"
#include "fft/program.hpp"

namespace hiptune::fft {

/// What all steps ask together. `parts` has the demand of each.
kernel_demand joint_demand(const generator::launch_spec& launch, std::span<const kernel_demand> parts);

/// The lag at which a tile's input has just been written when the tile starts.
double settled_lag_bytes(const generator::launch_spec& launch, const kernel_demand& demand,
                         const device_info& target);

/// What is fitted to measured sweeps, and mends what the model gets wrong. A missing weight is 0.
struct model_weights {
    std::span<const double> traits = {};
    std::span<const double> delays = {};
};

model_weights fitted();

/// Times are in bytes that a plain copy moves in them.
struct launch_estimate {
    double work = 0; ///< At the steady rate that the model gives.
    trait_list traits = {};
    trait_list delays = {};

    /// work exp(weights . traits)
    [[nodiscard]] double steady_time(const model_weights& weights) const;
    [[nodiscard]] double time(const model_weights& weights = fitted()) const;
};

launch_estimate estimate_launch(const generator::launch_spec& launch, kernel_demand demand, std::uint64_t batch,
                                const device_info& target);

struct plan_estimate {
    std::vector<launch_estimate> launches;
    double time = 0;
    std::vector<double> features; ///< As many for every plan.
};

plan_estimate estimate_plan(const program& plan, const device_info& target);

} // namespace hiptune::fft

#pragma once

#include "fft/cost/launch_cost.hpp"

#include <optional>
#include <span>

namespace hiptune::benchmarks {

struct measured_plan {
    std::vector<fft::launch_estimate> launches;
    double seconds = 0;

    /// Returns the cost model's time with these weights, or with the shipped ones if there are none.
    [[nodiscard]] double predicted_time(const std::optional<fft::model_weights>& weights) const {
        double time = 0;
        for (const fft::launch_estimate& launch : launches) time += weights ? launch.time(*weights) : launch.time();
        return time;
    }
};

/// The plans that were timed for one problem.
using measured_problem = std::vector<measured_plan>;

struct weight_lists {
    std::vector<double> features;
    std::vector<double> latencies;

    [[nodiscard]] fft::model_weights view() const { return {features, latencies}; }
};

/// Reads the timed plans of each FFT in these result files, and adds the cost model's estimates. The plans of a
/// problem that is in several files are merged.
std::vector<measured_problem> read_measured_problems(const std::vector<std::string>& paths);

/// Returns the measured speed of the plan that the cost model would choose, divided by that of the fastest plan.
/// Without `weights`, the model uses the shipped ones.
double share_of_best(const measured_problem& plans, const std::optional<fft::model_weights>& weights = {});

/// Finds the weights with which the cost model best predicts the ratios between the times of each problem's plans,
/// by the Levenberg-Marquardt method.
weight_lists fit_weights(std::span<const measured_problem> problems);

} // namespace hiptune::benchmarks

#include "benchmark/fft_fit/weight_fit.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace hiptune::test {
namespace {

TEST(fft_fit, finds_known_weights_whatever_each_problem_is_scaled_by) {
    std::mt19937_64 random(3);
    std::uniform_real_distribution<double> uniform(0, 1);
    std::vector<benchmarks::measured_problem> problems(40);
    for (benchmarks::measured_problem& plans : problems) {
        const double scale = std::exp(5 * uniform(random));
        while (plans.size() < 10) {
            const fft::launch_estimate launch{1 + uniform(random) / 10,
                                              {{"a", uniform(random)}, {"b", uniform(random)}},
                                              {{"c", uniform(random) / 8}}};
            const double steady =
                launch.work * std::exp(0.2 * launch.features[0].amount - 0.1 * launch.features[1].amount);
            plans.push_back({{launch}, scale * (steady + 2 * launch.latencies[0].amount)});
        }
    }
    const benchmarks::weight_lists weights = benchmarks::fit_weights(problems);
    EXPECT_NEAR(weights.features.at(0), 0.2, 0.01);
    EXPECT_NEAR(weights.features.at(1), -0.1, 0.01);
    EXPECT_NEAR(std::exp(weights.latencies.at(0)), 2, 0.1);
    for (const benchmarks::measured_problem& plans : problems)
        EXPECT_GT(benchmarks::share_of_best(plans, weights.view()), 0.995);
}

} // namespace
} // namespace hiptune::test

// The rates of false alarms and of caught slowdowns that docs/results.md states. Each test prints its row.

#include "results/comparison.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace hiptune::test {
namespace {

using results::result_file;

/// 100 benchmarks whose times vary from night to night by a normal share, with no repetitions.
class simulated_suite {
public:
    simulated_suite(unsigned seed, std::vector<double> jitters) : random_(seed), jitters_(std::move(jitters)) {}

    result_file night() {
        result_file run;
        for (std::size_t i = 0; i < 100; ++i)
            run.benchmarks.push_back(
                {.name = std::to_string(i), .seconds = {1 + jitters_[i % jitters_.size()] * normal()}});
        return run;
    }

private:
    /// Box-Muller, because std::normal_distribution gives other numbers with each standard library.
    double normal() {
        const auto uniform = [&] { return (static_cast<double>(random_()) + 0.5) / 4294967296.0; };
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    std::mt19937 random_;
    std::vector<double> jitters_;
};

struct rates {
    double false_alarms = 0;        ///< The share of unchanged nights that fail the gate.
    std::array<double, 3> caught{}; ///< The share of slowdowns of 3%, 5% and 10% that are named.
};

/// After `length` nights, one unchanged night is gated, and then in its place three with ten slower benchmarks
/// each.
rates simulate(const std::vector<double>& jitters, int length, int histories) {
    constexpr std::array slowdowns{1.03, 1.05, 1.10};
    constexpr int slowed = 10;
    rates result;
    for (int seed = 0; seed < histories; ++seed) {
        simulated_suite suite(seed, jitters);
        std::vector<result_file> nights;
        std::generate_n(std::back_inserter(nights), length, [&] { return suite.night(); });
        results::gate before({.nights = 5});
        for (const result_file& night : nights) before.add(night);
        result.false_alarms += results::gate(before).evaluate(suite.night()).has_regression() ? 1.0 / histories : 0;
        for (std::size_t size = 0; size < slowdowns.size(); ++size) {
            result_file night = suite.night();
            for (int i = 0; i < slowed; ++i) night.benchmarks[i].seconds[0] *= slowdowns[size];
            const std::vector<results::comparison> rows = results::gate(before).evaluate(night).rows;
            for (int i = 0; i < slowed; ++i)
                result.caught[size] += rows[i].is_regression ? 1.0 / (slowed * histories) : 0;
        }
    }
    fmt::print("| {:g}% | {} | {:.1f}% | {:.0f}% | {:.0f}% | {:.0f}% |\n", 100 * jitters.back(), length,
               100 * result.false_alarms, 100 * result.caught[0], 100 * result.caught[1], 100 * result.caught[2]);
    return result;
}

void expect_rates(double jitter, int length, double most_false_alarms, const std::array<double, 3>& least_caught) {
    const rates found = simulate({jitter}, length, 400);
    EXPECT_LE(found.false_alarms, most_false_alarms);
    for (std::size_t i = 0; i < least_caught.size(); ++i) EXPECT_GE(found.caught[i], least_caught[i]) << i;
}

TEST(gate_rates, at_a_jitter_of_0_3_percent) { expect_rates(0.003, 12, 0, {0.99, 0.995, 0.995}); }
TEST(gate_rates, at_a_jitter_of_1_percent) { expect_rates(0.01, 12, 0.005, {0.11, 0.67, 0.995}); }
TEST(gate_rates, at_a_jitter_of_2_percent) { expect_rates(0.02, 12, 0.005, {0, 0.04, 0.64}); }

TEST(gate_rates, a_short_history_raises_few_false_alarms_and_catches_ten_percent) {
    for (const int length : {1, 2, 3, 5}) {
        const rates found = simulate({0.01}, length, 200);
        EXPECT_LE(found.false_alarms, 0.05) << length;
        EXPECT_GE(found.caught[2], 0.94) << length;
    }
}

TEST(gate_rates, regressions_that_were_fixed_do_not_hide_the_next) {
    for (const double slowdown : {1.1, 2.0}) {
        simulated_suite suite(1, {0.003});
        results::gate gate({.nights = 5});
        for (int i = 1; i <= 15; ++i) {
            result_file night = suite.night();
            const bool is_slow = i >= 6 && i % 3 == 0;
            night.benchmarks[0].seconds[0] *= is_slow ? slowdown : 1;
            if (i > 5) {
                EXPECT_EQ(results::gate(gate).evaluate(night).has_regression(), is_slow) << i;
            }
            gate.add(night);
        }
    }
}

TEST(gate_rates, one_noisy_benchmark_among_quiet_ones_raises_few_false_alarms) {
    std::vector jitters(100, 0.005);
    jitters.back() = 0.04;
    EXPECT_LE(simulate(jitters, 12, 200).false_alarms, 0.05);
}

TEST(gate_rates, noisy_benchmarks_do_not_hide_a_slowdown_of_quiet_ones) {
    const rates found = simulate({0.003, 0.003, 0.003, 0.003, 0.05}, 12, 200);
    EXPECT_LE(found.false_alarms, 0.05);
    EXPECT_GE(found.caught[1], 0.75);
}

} // namespace
} // namespace hiptune::test

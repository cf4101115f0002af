#include "results/noise_model.hpp"

#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hiptune::results {
namespace {

/// Noise estimates are pooled only if there are at least this many benchmarks.
constexpr std::size_t min_pooled = 10;

/// For a normal distribution, these are the median distance between two samples and the median absolute deviation,
/// in standard deviations.
constexpr double median_difference = 0.954;
constexpr double median_deviation = 0.6745;

std::vector<double> jumps_of(const std::vector<double>& history) {
    std::vector<double> jumps;
    for (std::size_t i = 1; i < history.size(); ++i) jumps.push_back(std::abs(history[i] - history[i - 1]));
    return jumps;
}

/// Returns a rough standard deviation that neither a lasting step change nor a single outlier can inflate.
double robust_sigma(std::vector<double> history) {
    const double from_jumps = median(jumps_of(history)) / median_difference;
    const double centre = median(history);
    for (double& each : history) each = std::abs(each - centre);
    return std::min(from_jumps, median(history) / median_deviation);
}

/// Splits a history into segments at its step changes, and returns the pooled standard deviation within the
/// segments.
std::optional<noise_estimate> within_segments(const std::vector<double>& history, double least_step) {
    // Segments are kept short, so that a slow drift does not count as noise.
    constexpr std::size_t max_segment = 12;
    // Frequent jumps are this benchmark's noise, however large they are. A regression and its fix are two jumps,
    // and a young project may well have had three of those.
    const std::size_t max_steps = std::max(std::clamp<std::size_t>(history.size() / 2, 2, 6), history.size() / 4);
    std::vector<double> jumps = jumps_of(history);
    std::ranges::sort(jumps, std::greater());
    if (jumps.size() > max_steps) least_step = std::max(least_step, jumps[max_steps]);

    double squares = 0;
    double freedom = 0;
    std::vector<double> segment;
    for (std::size_t i = 0; i < history.size(); ++i) {
        segment.push_back(history[i]);
        if (i + 1 < history.size() && segment.size() < max_segment &&
            std::abs(history[i + 1] - history[i]) <= least_step)
            continue;
        const auto count = static_cast<double>(segment.size() - 1);
        squares += count * std::pow(standard_deviation(segment), 2);
        freedom += count;
        segment.clear();
    }
    if (freedom == 0) return std::nullopt;
    return noise_estimate{std::sqrt(squares / freedom), freedom};
}

// The logarithm of a sample variance with 2x degrees of freedom is too low by log(x) - digamma(x) on average, and
// has the variance trigamma(x). These are the first terms of their series, which are within 8% from x = 1/2 on.
double log_variance_bias(double x) { return 1 / (2 * x) + 1 / (12 * x * x); }
double log_variance_spread(double x) { return 1 / x + 1 / (2 * x * x) + 1 / (6 * x * x * x); }

} // namespace

noise_estimates run_to_run_noise(const std::vector<std::vector<double>>& histories, double least_step) {
    // Five standard deviations of the difference between two runs.
    constexpr double step_sigmas = 5 * std::numbers::sqrt2;
    // Between only two runs, a jump beyond this is more likely a change of the code than noise.
    constexpr double max_lone_jump = 0.1;

    std::vector<double> usual;
    for (const std::vector<double>& history : histories)
        if (history.size() > 1) usual.push_back(median(jumps_of(history)) / median_difference);
    const bool is_pooled = usual.size() >= min_pooled;
    if (is_pooled) least_step = std::max(least_step, std::min(max_lone_jump, step_sigmas * median(usual)));

    noise_estimates estimates(histories.size());
    for (std::size_t i = 0; i < histories.size(); ++i) {
        if (histories[i].size() > 2)
            estimates[i] =
                within_segments(histories[i], std::max(least_step, step_sigmas * robust_sigma(histories[i])));
        else if (histories[i].size() == 2 && is_pooled)
            estimates[i] = within_segments(histories[i], least_step);
    }
    return estimates;
}

void pool(noise_estimates& estimates) {
    // No timer repeats better than this, and a variance of 0 has no logarithm.
    constexpr double least_sigma = 1e-5;
    std::vector<double> logs;
    std::vector<double> chance_spreads;
    double all_freedom = 0;
    for (const std::optional<noise_estimate>& each : estimates) {
        if (!each) continue;
        const double half = each->degrees_of_freedom / 2;
        logs.push_back(2 * std::log(std::max(each->sigma, least_sigma)) + log_variance_bias(half));
        chance_spreads.push_back(log_variance_spread(half));
        all_freedom += each->degrees_of_freedom;
    }
    if (logs.size() < min_pooled) return;

    // The true variances are modelled as a scaled inverse chi-squared distribution, fitted by its moments. The more
    // they spread beyond what chance explains, the fewer degrees of freedom the common variance is worth.
    const double excess = std::pow(standard_deviation(logs), 2) - mean(chance_spreads);
    const double freedom = excess > 0 ? std::min(all_freedom, 1 + 2 / excess) : all_freedom;
    const double variance = std::exp(mean(logs) - log_variance_bias(freedom / 2));
    for (std::optional<noise_estimate>& each : estimates) {
        if (!each) continue;
        const double total = freedom + each->degrees_of_freedom;
        const double blended = (freedom * variance + each->degrees_of_freedom * each->sigma * each->sigma) / total;
        // The fit cannot represent one noisy benchmark among many quiet ones, so pooling may lower a benchmark's
        // estimate by at most its standard error.
        const double standard_error = 1 / std::sqrt(2 * each->degrees_of_freedom);
        *each = {std::max(each->sigma / (1 + standard_error), std::sqrt(blended)), total};
    }
}

significance_test::significance_test(std::size_t comparisons) {
    constexpr double false_alarm_chance = 0.01;
    const auto count = static_cast<double>(std::max<std::size_t>(comparisons, 1));
    while (std::erfc(normal_quantile_ / std::numbers::sqrt2) / 2 > false_alarm_chance / count)
        normal_quantile_ += 0.01;
    // With one or two degrees of freedom the quantile is in the hundreds, and would hide any slowdown.
    max_multiple_ = min_noise_multiple + std::log(count);
}

double significance_test::least_change(const noise_estimate& noise) const {
    // Wallace's approximation of the t quantile from the normal one, which also holds far out in the tail.
    const double freedom = noise.degrees_of_freedom;
    const double z = normal_quantile_ * (8 * freedom + 3) / (8 * freedom + 1);
    const double t = std::sqrt(freedom * std::expm1(z * z / freedom));
    return std::clamp(t, min_noise_multiple, max_multiple_) * noise.sigma;
}

} // namespace hiptune::results

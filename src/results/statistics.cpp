#include "results/statistics.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiptune::results {
namespace {

// For normal noise, sigma is 1.4826 times the median absolute deviation, and the standard error of a median is
// 1.2533 times that of a mean.
constexpr double sigma_per_deviation = 1.4826;
constexpr double median_per_mean_error = 1.2533;

std::vector<double> distances(const std::vector<double>& samples, double centre) {
    return mapped(samples, [&](double sample) { return std::abs(sample - centre); });
}

} // namespace

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return std::midpoint(samples.at((samples.size() - 1) / 2), samples.at(samples.size() / 2));
}

double mean(const std::vector<double>& samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double standard_deviation(const std::vector<double>& samples) {
    if (samples.size() < 2) return 0;
    const double centre = mean(samples);
    double squares = 0;
    for (const double sample : samples) squares += (sample - centre) * (sample - centre);
    return std::sqrt(squares / static_cast<double>(samples.size() - 1));
}

double rounded(double number, int digits) {
    return std::isfinite(number) ? to_number(fmt::format("{:.{}g}", number, digits)).value_or(0) : 0;
}

double median_noise(const std::vector<double>& samples) {
    const double centre = median(samples);
    if (centre <= 0) return 0;
    return sigma_per_deviation * median_per_mean_error * median(distances(samples, centre)) /
           std::sqrt(static_cast<double>(samples.size())) / centre;
}

double repetition_noise(const std::vector<double>& samples) {
    constexpr double far_out = 10 * sigma_per_deviation;
    const double centre = median(samples);
    const double limit = far_out * median(distances(samples, centre));
    std::vector<double> kept = samples;
    std::ranges::sort(kept, {}, [&](double sample) { return std::abs(sample - centre); });
    for (std::size_t spare = samples.size() / 4; spare > 0 && std::abs(kept.back() - centre) > limit; --spare)
        kept.pop_back();
    return repetition_noise(standard_deviation(kept) / centre, kept.size());
}

double repetition_noise(double relative_deviation, std::size_t count) {
    const auto n = static_cast<double>(count);
    // A standard deviation from few samples is itself uncertain. The factor n / (n - 1) widens it about as much as
    // Student's t does.
    return median_per_mean_error * relative_deviation / std::sqrt(n) * n / (n - 1);
}

} // namespace hiptune::results

#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiptune::results {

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

double median_noise(const std::vector<double>& samples) {
    // For normal noise, sigma is 1.4826 of these deviations, and a median's error is 1.2533 times a mean's.
    constexpr double to_standard_error = 1.4826 * 1.2533;
    const double centre = median(samples);
    if (centre <= 0) return 0;
    std::vector<double> deviations;
    deviations.reserve(samples.size());
    for (const double sample : samples) deviations.push_back(std::abs(sample - centre));
    return to_standard_error * median(deviations) / std::sqrt(static_cast<double>(samples.size())) / centre;
}

} // namespace hiptune::results

#pragma once

#include <vector>

namespace hiptune::results {

/// Each takes at least one sample.
double median(std::vector<double> samples);
double mean(const std::vector<double>& samples);
double standard_deviation(const std::vector<double>& samples);

/// The standard error of the median, as a share of it. It comes from the median absolute deviation, so a few
/// outliers do not move it.
double median_noise(const std::vector<double>& samples);

} // namespace hiptune::results

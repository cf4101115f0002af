#pragma once

#include <cstddef>
#include <vector>

namespace hiptune::results {

/// Each of these functions needs at least one sample.
double median(std::vector<double> samples);
double mean(const std::vector<double>& samples);
double standard_deviation(const std::vector<double>& samples);

/// Rounds to this many significant decimal digits. NaN and infinity become 0.
double rounded(double number, int digits);

/// Returns the relative standard error of the median. It is computed from the median absolute deviation, so a few
/// outliers do not affect it.
double median_noise(const std::vector<double>& samples);

/// Returns the relative standard error of the median of a few repetitions, whose median absolute deviation would
/// too often be near zero by chance. It needs at least two samples, and ignores up to a quarter of them if they are
/// extreme outliers.
double repetition_noise(const std::vector<double>& samples);

/// Computes the same from the relative standard deviation and the number of samples, which must be at least two.
double repetition_noise(double relative_deviation, std::size_t count);

} // namespace hiptune::results

#pragma once

// Finds how close range levels are to being even. The constants shorten the search for a sample's bin, and never
// change its result.

#include <hiptune/kernels/histogram_arguments.hpp>

#include <vector>

namespace hiptune::histogram {

/// Sets the constants of the guided, lookup and search binners.
void describe_spacing(gpu::histogram::channel_bins& bins, const std::vector<long double>& edges);

/// With more levels, a float has too few bits for the fraction of a position.
inline constexpr std::size_t max_interpolated_levels = (1U << 18) + 1;

/// Sets the constants of the interpolating binner, if the levels are even enough for it. `edges` are the levels as
/// the kernel holds them, converted to float.
void describe_interpolation(gpu::histogram::channel_bins& bins, const std::vector<float>& edges);

} // namespace hiptune::histogram

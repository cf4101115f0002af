#include "histogram/level_spacing.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::histogram {

void describe_spacing(gpu::histogram::channel_bins& bins, const std::vector<long double>& edges) {
    // A grid that reached to an infinite level would have all other levels in one cell.
    bins.guide_margin = bins.count > 2 && (std::isinf(edges.front()) || std::isinf(edges.back())) ? 1 : 0;
    const auto first = static_cast<double>(edges[bins.guide_margin]);
    const double scale = bins.count / (static_cast<double>(edges[bins.count - bins.guide_margin]) - first);
    if (!std::isnormal(scale)) return;
    double farthest = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const double index = std::clamp<double>((static_cast<double>(edges[i]) - first) * scale, 0, bins.count);
        farthest = std::max(farthest, std::abs(std::floor(index) - static_cast<double>(i)));
    }
    // A wide window saves few steps, and a search of all levels finds the first ones that it reads in the cache.
    constexpr double max_radius = 64;
    if (farthest >= max_radius) return;
    bins.real_lower = first;
    bins.scale = scale;
    bins.search_radius = static_cast<gpu::u32>(farthest) + 1;
}

void describe_interpolation(gpu::histogram::channel_bins& bins, const std::vector<float>& edges) {
    using gpu::histogram::position_margin;
    if (bins.unreached_levels != 0) return;
    const float span = static_cast<float>(bins.count) + 2 * position_margin;
    const double scale = bins.count / (double{edges.back()} - edges.front()) / span;
    // Within these limits, flushing subnormal numbers to zero moves no position by more than the slack below.
    if (std::isnan(scale) || scale < 0x1p-100 || scale > 0x1p60) return;
    const auto unit_scale = static_cast<float>(scale);
    const auto unit_offset = static_cast<float>(position_margin / span - double{edges.front()} * unit_scale);
    float farthest = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const float share = std::clamp(std::fma(edges[i], unit_scale, unit_offset), 0.0F, 1.0F);
        farthest = std::max(farthest, std::abs(std::fma(share, span, -position_margin) - static_cast<float>(i)));
    }
    // The tolerance must stay below the margin. The less it is, the fewer samples need a comparison.
    const float tolerance = farthest + span * 0x1p-23F;
    if (tolerance > position_margin / 2) return;
    bins.unit_scale = unit_scale;
    bins.unit_offset = unit_offset;
    bins.position_span = span;
    bins.level_tolerance = tolerance;
}

} // namespace hiptune::histogram

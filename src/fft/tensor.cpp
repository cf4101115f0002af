#include "fft/tensor.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace hiptune::fft {
namespace {

std::size_t product(const std::vector<std::size_t>& lengths) {
    return std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
}

struct stepped_axis {
    std::size_t number;
    std::int64_t most; ///< The length less one.
    std::int64_t stride;
};

/// The axes that are longer than 1.
std::vector<stepped_axis> steps_of(const tensor& data) {
    std::vector<stepped_axis> axes;
    const std::size_t rank = data.lengths.size();
    for (std::size_t i = 0; i < rank + data.batch_lengths.size(); ++i)
        if (const std::size_t length = i < rank ? data.lengths[i] : data.batch_lengths[i - rank]; length > 1)
            axes.push_back({i, static_cast<std::int64_t>(length - 1),
                            i < rank ? data.strides[i] : data.batch_strides[i - rank]});
    return axes;
}

/// How far the array reaches from its first element, upwards for a direction of 1 and downwards for -1.
std::size_t reach(const tensor& data, std::int64_t direction) {
    std::size_t total = 0;
    for (const stepped_axis& axis : steps_of(data))
        total += axis.most * std::max<std::int64_t>(0, direction * axis.stride);
    return total;
}

/// Whether steps along the axes, forward or back, can add up to `gap`. If `moved` is false, one of them must not be
/// zero. The strides are positive and descend. Once `effort` is spent, the answer is yes.
bool can_bridge(std::span<const stepped_axis> axes, std::int64_t gap, bool moved, std::int64_t& effort) {
    if (axes.empty()) return moved && gap == 0;
    const auto [number, most, stride] = axes.front();
    if (axes.size() == 2 && !moved) {
        // The least common multiple of the strides is the first address that both axes reach.
        const std::int64_t divisor = std::gcd(stride, axes[1].stride);
        return axes[1].stride / divisor <= most && stride / divisor <= axes[1].most;
    }
    std::int64_t rest = 0;
    for (const stepped_axis& later : axes.subspan(1)) rest += later.most * later.stride;
    const std::int64_t last = std::min(most, (gap + rest) / stride);
    for (std::int64_t steps = std::max(moved ? -most : 0, (gap - rest) / stride); steps <= last; ++steps) {
        --effort;
        if (effort < 0 || can_bridge(axes.subspan(1), gap - steps * stride, moved || steps != 0, effort))
            return true;
    }
    return false;
}

bool overlap(std::span<const stepped_axis> axes) {
    std::int64_t effort = std::int64_t{1} << 22;
    return !axes.empty() && (axes.back().stride == 0 || can_bridge(axes, 0, false, effort));
}

} // namespace

std::size_t tensor::elements() const { return product(lengths); }

std::size_t tensor::batch() const { return product(batch_lengths); }

std::size_t tensor::distinct_bytes() const {
    return std::min(data_bytes(), (span_below() + span()) * element_bytes());
}

std::size_t tensor::span() const { return reach(*this, 1) + 1; }

std::size_t tensor::span_below() const { return reach(*this, -1); }

std::int64_t tensor::offset_of(std::size_t n) const {
    std::int64_t at = 0;
    for (std::size_t i = lengths.size(); i-- > 0; n /= lengths[i])
        at += static_cast<std::int64_t>(n % lengths[i]) * strides[i];
    for (std::size_t i = batch_lengths.size(); i-- > 0; n /= batch_lengths[i])
        at += static_cast<std::int64_t>(n % batch_lengths[i]) * batch_strides[i];
    return at;
}

bool tensor::is_columns() const {
    std::vector<stepped_axis> axes = steps_of(*this);
    std::erase_if(axes, [](const stepped_axis& axis) { return axis.stride == 0; });
    const auto fastest =
        std::ranges::min_element(axes, {}, [](const stepped_axis& axis) { return std::abs(axis.stride); });
    return fastest != axes.end() && fastest->number >= lengths.size() && elements() > 1;
}

std::vector<std::size_t> tensor::overlapping_axes() const {
    std::vector<stepped_axis> axes = steps_of(*this);
    // Reversing an axis only moves the array.
    for (stepped_axis& axis : axes) axis.stride = std::abs(axis.stride);
    std::ranges::stable_sort(axes, std::greater(), &stepped_axis::stride);
    if (!overlap(axes)) return {};
    for (const stepped_axis& left_out : std::vector(axes)) {
        std::vector<stepped_axis> fewer = axes;
        std::erase_if(fewer, [&](const stepped_axis& axis) { return axis.number == left_out.number; });
        if (overlap(fewer)) axes = fewer;
    }
    std::vector<std::size_t> numbers;
    std::ranges::transform(axes, std::back_inserter(numbers), &stepped_axis::number);
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace hiptune::fft

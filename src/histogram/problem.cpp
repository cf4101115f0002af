#include "histogram/problem.hpp"

#include "base/fail.hpp"
#include "base/host_memory.hpp"
#include "base/ranges.hpp"
#include "histogram/level_spacing.hpp"
#include "histogram/point_layout.hpp"
#include "selection/problem_key.hpp"

#include <cstring>

std::vector<long double> hiptune::detail::reserved_levels(std::size_t count) {
    // A plan copies the levels, and converts them for the device.
    require_host_memory(count * (2 * sizeof(long double) + sizeof(double)), "a histogram with these levels");
    std::vector<long double> levels;
    try {
        levels.reserve(count);
    } catch (const std::bad_alloc&) {
        fail_out_of_host_memory();
    }
    return levels;
}

namespace hiptune::histogram {
namespace {

using level = histogram_levels::level;

static_assert(std::numeric_limits<level>::digits >= 64,
              "levels need a long double that holds every 64-bit integer");

std::size_t index_of(sample_type type) {
    const auto index = static_cast<std::size_t>(type);
    if (index >= type_names.size()) refuse("{} is not a value of sample_type", static_cast<int>(type));
    return index;
}

template <class Number>
bool in_range_of(level number) {
    return number >= static_cast<level>(std::numeric_limits<Number>::lowest()) &&
           number <= static_cast<level>(std::numeric_limits<Number>::max());
}

/// Returns the least Number that is not below the level, or the greatest Number if there is none.
template <class Number>
Number rounded_up(level edge) {
    if (std::is_floating_point_v<Number> && std::isinf(edge)) return static_cast<Number>(edge);
    const level bounded =
        std::clamp<level>(edge, std::numeric_limits<Number>::lowest(), std::numeric_limits<Number>::max());
    if constexpr (std::is_integral_v<Number>) {
        return static_cast<Number>(std::ceil(bounded));
    } else {
        const auto nearest = static_cast<Number>(bounded);
        return nearest < edge ? std::nextafter(nearest, std::numeric_limits<Number>::infinity()) : nearest;
    }
}

/// Calls `body` with a value of the type in which a kernel holds levels.
template <class Body>
auto with_level_type(sample_type type, Body body) {
    if (type == sample_type::int32) return body(std::int32_t{});
    if (type == sample_type::int64) return body(std::int64_t{});
    if (type == sample_type::uint64) return body(std::uint64_t{});
    return type == sample_type::float32 ? body(float{}) : body(double{});
}

std::vector<float> as_floats(const std::vector<level>& edges, sample_type level_type) {
    return with_level_type(level_type, [&]<class Number>(Number) {
        return mapped(edges, [](level edge) { return static_cast<float>(rounded_up<Number>(edge)); });
    });
}

template <class Number>
std::vector<std::byte> as_bytes(const std::vector<level>& edges) {
    std::vector<std::byte> bytes(edges.size() * sizeof(Number));
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto edge = rounded_up<Number>(edges[i]);
        std::memcpy(&bytes[i * sizeof edge], &edge, sizeof edge);
    }
    return bytes;
}

void validate_values(const histogram_levels& levels) {
    if (levels.values.size() != (levels.is_even ? 2 : levels.count))
        refuse("make levels with histogram_levels::even or histogram_levels::range");
    for (std::size_t i = 0; i < levels.values.size(); ++i) {
        const level edge = levels.values[i];
        const auto shown = static_cast<double>(edge);
        if (levels.is_even && !in_range_of<double>(edge))
            refuse("even levels must be finite, and one is {}", shown);
        if (std::isnan(edge)) refuse("levels must be finite or infinite numbers, and one is NaN");
        if (i > 0 && (levels.is_even ? edge <= levels.values[i - 1] : edge < levels.values[i - 1]))
            refuse("levels must increase{}, and {} is followed by {}", levels.is_even ? "" : " or repeat",
                   static_cast<double>(levels.values[i - 1]), shown);
    }
}

/// Counts the last levels that no sample is at or above. The device's type may have no value for them.
gpu::u32 count_unreached(const std::vector<level>& edges, sample_type type) {
    if (is_floating(type)) return edges.back() == std::numeric_limits<level>::infinity() ? 1 : 0;
    const level greatest = type == sample_type::uint64 ? 0x1p64L - 1 : 0x1p63L - 1;
    return static_cast<gpu::u32>(edges.end() - std::ranges::upper_bound(edges, greatest));
}

sample_type choose_level_type(const histogram_problem& problem) {
    if (is_floating(problem.type))
        return problem.type == sample_type::float64 ? sample_type::float64 : sample_type::float32;
    if (problem.type == sample_type::uint64) return sample_type::uint64;
    const bool has_small_samples = bytes_of(problem.type) < 4 || problem.type == sample_type::int32;
    const auto fits = [&](level edge) {
        return in_range_of<std::int32_t>(edge) || (has_small_samples && std::isinf(edge));
    };
    const auto all_fit = [&](const histogram_levels& levels) {
        return levels.is_even || std::ranges::all_of(levels.values, fits);
    };
    return std::ranges::all_of(problem.levels, all_fit) ? sample_type::int32 : sample_type::int64;
}

/// Checks the numbers of channels and axes. A joint problem that leaves out `channels` gets one for each axis.
void check_shape(histogram_problem& problem) {
    const std::size_t active = problem.levels.size();
    if (static_cast<std::size_t>(problem.joint) >= joint_names.size())
        refuse("{} is not a value of joint_layout", static_cast<int>(problem.joint));
    if (problem.joint != joint_layout::none) {
        if (active < 2 || active > gpu::histogram::max_axes)
            refuse("a joint histogram has 2 or 3 axes, not {}", active);
        if (problem.channels == 1) problem.channels = static_cast<unsigned>(active);
        if (problem.joint == joint_layout::planar && problem.channels != active)
            refuse("{} planar coordinates are {} channels, not {}", active, active, problem.channels);
    } else if (problem.weight_type && active > 1) {
        refuse("a weighted histogram has one active channel unless it is joint, and this one has {}", active);
    }
    if (problem.channels < 1 || problem.channels > gpu::histogram::max_channels)
        refuse("a pixel has 1 to 4 channels, not {}", problem.channels);
    if (active < 1 || active > problem.channels)
        refuse("of {} channels, 1 to {} can be counted, not {}", problem.channels, problem.channels, active);
    if (problem.counter_bits != 32 && problem.counter_bits != 64)
        refuse("counters have 32 or 64 bits, not {}", problem.counter_bits);
}

} // namespace

std::string_view name_of(sample_type type) { return type_names.at(index_of(type)); }

unsigned bytes_of(sample_type type) { return std::array{1, 1, 2, 2, 4, 4, 8, 2, 4, 8, 8, 2}.at(index_of(type)); }

bool is_floating(sample_type type) {
    return type == sample_type::half || type == sample_type::bfloat16 || type == sample_type::float32 ||
           type == sample_type::float64;
}

std::string_view device_type(sample_type type) {
    constexpr std::array names{"signed char",
                               "unsigned char",
                               "short",
                               "unsigned short",
                               "int",
                               "unsigned",
                               "long long",
                               "hiptune::gpu::half",
                               "float",
                               "double",
                               "unsigned long long",
                               "hiptune::gpu::bfloat16"};
    return names.at(index_of(type));
}

bool has_integer_bins(const histogram_problem& problem, std::size_t channel) {
    const auto is_whole = [&](level edge) {
        return detail::is_integer_level(edge, problem.type == sample_type::uint64);
    };
    const auto are_whole = [&](const histogram_levels& levels) {
        return levels.is_even && std::ranges::all_of(levels.values, is_whole);
    };
    if (is_floating(problem.type)) return false;
    return problem.joint != joint_layout::none ? are_whole(problem.levels.at(channel))
                                               : std::ranges::all_of(problem.levels, are_whole);
}

checked_problem::checked_problem(histogram_problem problem) : problem_(std::move(problem)) {
    check_shape(problem_);
    // The width of the counters must not make two keys of one weighted problem.
    if (problem_.weight_type) problem_.counter_bits = 32;
    const auto active = static_cast<unsigned>(problem_.levels.size());
    for (unsigned channel = 0; channel < active; ++channel) set_bins(channel);
    level_type_ = choose_level_type(problem_);
    for (unsigned channel = 0; channel < active; ++channel)
        if (const histogram_levels& levels = problem_.levels[channel];
            !levels.is_even && levels.count <= max_interpolated_levels)
            describe_interpolation(bins_.job.channel[channel], as_floats(levels.values, level_type_));
    bins_.job.accumulates = problem_.accumulate ? 1 : 0;

    if (takes_points(problem_)) {
        std::uint64_t product = 1;
        for (unsigned axis = 0; axis < active; ++axis) {
            detail::round_up_for(even_binners_.at(axis), bins_.job.channel[axis]);
            product *= bins_.job.channel[axis].count;
            if (product > detail::max_histogram_bins)
                refuse("a joint histogram has at most 2^28 bins, and its first {} axes have {}", axis + 1, product);
        }
        return;
    }
    for (const detail::binner_kind binner : even_binners_)
        bins_.binner = detail::more_general(bins_.binner, binner);
    for (gpu::histogram::channel_bins& bins : bins_.job.channel) detail::round_up_for(bins_.binner, bins);
    if (bins_.binner == detail::binner_kind::real) bins_.binner = detail::real_binner_for(bins_.job, active);
}

void checked_problem::set_bins(unsigned channel) {
    const histogram_levels& levels = problem_.levels[channel];
    gpu::histogram::channel_bins& bins = bins_.job.channel[channel];
    if (problem_.joint == joint_layout::none && levels.is_even != problem_.levels.front().is_even)
        refuse("the channels' levels must be all even or all ranges");
    bins.count = detail::bins_between(levels.count);
    validate_values(levels);
    if (!levels.is_even) {
        bins.unreached_levels = count_unreached(levels.values, problem_.type);
        describe_spacing(bins, levels.values);
        return;
    }
    const level lower = levels.values.front();
    const level upper = levels.values.back();
    even_binners_.at(channel) =
        !has_integer_bins(problem_, channel)
            ? detail::set_even_bins(bins, static_cast<double>(lower), static_cast<double>(upper),
                                    is_floating(problem_.type) ? bytes_of(problem_.type) : sizeof(double))
            : detail::set_even_bins(bins, static_cast<__int128_t>(lower), static_cast<__int128_t>(upper),
                                    bytes_of(problem_.type), problem_.type == sample_type::uint32);
}

bool checked_problem::is_even() const { return std::ranges::all_of(problem_.levels, &histogram_levels::is_even); }

detail::histogram_types checked_problem::types() const {
    if (takes_points(problem_))
        return {bytes_of(problem_.type) * problem_.channels +
                    (problem_.weight_type ? bytes_of(*problem_.weight_type) : 0),
                output_bytes(problem_), 1, 1};
    return {bytes_of(problem_.type), output_bytes(problem_), problem_.channels,
            static_cast<unsigned>(problem_.levels.size())};
}

std::uint64_t checked_problem::total_bins() const {
    const bool is_joint = problem_.joint != joint_layout::none;
    std::uint64_t total = is_joint ? 1 : 0;
    for (const histogram_levels& levels : problem_.levels)
        total = is_joint ? total * (levels.count - 1) : total + levels.count - 1;
    return total;
}

std::uint64_t checked_problem::expected_bytes() const {
    constexpr std::uint64_t many = std::uint64_t{1} << 40;
    return problem_.expected_pixels == 0
               ? many
               : std::min<std::uint64_t>(problem_.expected_pixels, many) * types().pixel_bytes();
}

value checked_problem::key() const {
    const std::size_t active = problem_.levels.size();
    const bool is_joint = problem_.joint != joint_layout::none;
    // The key has the bins of an average channel. For the axes of a joint problem, that is their geometric mean.
    const std::uint64_t bins = is_joint ? std::llround(std::pow(total_bins(), 1.0 / static_cast<double>(active)))
                                        : (total_bins() + active - 1) / active;
    value key = value::record({{"lvl", "device"},
                               {"algo", "histogram"},
                               {"value_type", name_of(problem_.type)},
                               {"channels", problem_.channels},
                               {"active_channels", active},
                               {"bins", bins}});
    if (!is_even()) key.set("binning", "range");
    if (is_joint) key.set("joint", joint_names.at(static_cast<std::size_t>(problem_.joint)));
    if (problem_.weight_type) key.set("weights", name_of(*problem_.weight_type));
    if (problem_.counter_bits != 32) key.set("counter_bits", problem_.counter_bits);
    if (!problem_.data_tag.empty()) key.set("data", problem_.data_tag);
    return key.set("size_class", size_class(expected_bytes()));
}

std::vector<std::byte> checked_problem::device_levels(unsigned channel) const {
    const std::vector<level>& edges = problem_.levels.at(channel).values;
    return with_level_type(level_type_, [&]<class Number>(Number) { return as_bytes<Number>(edges); });
}

detail::histogram_layout checked_problem::layout(const histogram_config& config, const device_info& target) const {
    if (takes_points(problem_)) return place_points(*this, config, target).totals;
    detail::histogram_layout result = bins_;
    if (!is_even())
        detail::place_levels(result, types(), bytes_of(level_type_), config.lookup_cells,
                             target.shared_bytes_per_block);
    detail::place_counters(result, types(), config, target.shared_bytes_per_block);
    return result;
}

} // namespace hiptune::histogram

#include "algorithms/histogram/module.hpp"
#include "base/fail.hpp"
#include "base/strings.hpp"
#include "embedded/launcher_histogram.hpp"
#include "embedded/launcher_histogram_points.hpp"
#include "export/source_text.hpp"
#include "export/standalone_file.hpp"
#include "histogram/config.hpp"
#include "histogram/point_layout.hpp"
#include "histogram/sources.hpp"

namespace hiptune::algorithms {
namespace {

using namespace exporting;

using histogram::checked_problem;

/// Returns statements that assign the numbers to members of `object`. `names` lists the members, separated by
/// commas. Zeros are skipped, because the object is value-initialized.
template <class... Numbers>
std::string assignments(std::string_view object, std::string_view names, Numbers... numbers) {
    const std::vector<std::string> members = split(names, ',');
    std::string text;
    std::size_t index = 0;
    const auto assign = [&](auto number) {
        const std::string_view member = trim(members.at(index++));
        if (number != 0) text += fmt::format("    {}.{} = {};\n", object, member, literal(number));
    };
    (assign(numbers), ...);
    return text;
}

/// Each variable must have the name of the member that it is assigned to.
#define ASSIGNMENTS(object, ...) assignments(object, #__VA_ARGS__, __VA_ARGS__)

// The next functions use structured bindings, so that adding a member without exporting it fails to compile.

std::string bins_assignments(std::string_view object, const gpu::histogram::channel_bins& bins) {
    const auto& [counters, count, first_slot, first_key, partition_bins, minus_plane_words, plane_reciprocal, shift,
                 lower, last_offset, whole, fraction_high, fraction_low, real_lower, real_upper, prescale,
                 scaled_lower, scale, least_float, greatest_float, last_bin, levels, scratch, guide, cells,
                 guide_margin, unreached_levels, search_radius, unit_scale, unit_offset, position_span,
                 level_tolerance] = bins;
    return ASSIGNMENTS(object, count, first_slot, first_key, partition_bins, minus_plane_words, plane_reciprocal,
                       shift, lower, last_offset, whole, fraction_high, fraction_low, real_lower, real_upper,
                       prescale, scaled_lower, scale, least_float, greatest_float, last_bin, scratch, guide, cells,
                       guide_margin, unreached_levels, search_radius, unit_scale, unit_offset, position_span,
                       level_tolerance);
}

std::string cache_assignments(std::string_view object, const gpu::histogram::cache_shape& cache) {
    const auto& [entries, shift, tiles_per_flush] = cache;
    return ASSIGNMENTS(object, entries, shift, tiles_per_flush);
}

std::string job_assignments(const gpu::histogram::arguments& job) {
    const auto& [input, channels, scratch_words, slots, sub_histograms, partitions, cache, overflow_cache,
                 clears_output, accumulates, counter_bits, counter_top_bits, least_distinct_bins, survey_stride] =
        job;
    std::string text = ASSIGNMENTS("all.job", scratch_words, slots, sub_histograms, partitions, accumulates,
                                   counter_bits, counter_top_bits, least_distinct_bins) +
                       cache_assignments("all.job.cache", cache) +
                       cache_assignments("all.job.overflow_cache", overflow_cache);
    for (std::size_t channel = 0; channel < std::size(channels); ++channel)
        text += bins_assignments(fmt::format("all.job.channel[{}]", channel), channels[channel]);
    return text;
}

std::string point_assignments(const detail::point_types& types, const gpu::histogram::point_arguments& job) {
    const auto& [sample_bytes, arrays, weight_bytes, output_bytes, sum_words, pass_bins] = types;
    std::string text =
        ASSIGNMENTS("all.types", sample_bytes, arrays, weight_bytes, output_bytes, sum_words, pass_bins);
    for (std::size_t axis = 0; axis < std::size(job.axis); ++axis)
        text += bins_assignments(fmt::format("all.job.axis[{}]", axis), job.axis[axis]);
    return text + job_assignments(job);
}

std::string config_assignments(const histogram_config& config) {
    const auto& [block_size, items, grid, bins, sub_histograms, partitions, cache_slots, spread, waves, packed_bits,
                 lookup_cells, extra_words] = config;
    return fmt::format("    all.config = {{/*threads*/ {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}};\n",
                       block_size, items, grid, bins, sub_histograms, partitions, cache_slots, spread, waves,
                       packed_bits, lookup_cells, extra_words);
}

std::string levels_definition(sample_type type, std::string_view name, std::span<const std::byte> bytes) {
    if (type == sample_type::int32) return array_definition<std::int32_t>("level", name, bytes);
    if (type == sample_type::int64) return array_definition<std::int64_t>("level", name, bytes);
    if (type == sample_type::uint64) return array_definition<unsigned long long>("level", name, bytes);
    return (type == sample_type::float32 ? array_definition<float> : array_definition<double>)("level", name,
                                                                                               bytes);
}

std::string described_bins(const checked_problem& problem, std::size_t channel) {
    const histogram_levels& levels = problem->levels[channel];
    const auto shown = [&](histogram_levels::level edge) {
        return histogram::has_integer_bins(*problem, channel) ? fmt::format("{}", static_cast<__int128_t>(edge))
                                                              : fmt::format("{}", static_cast<double>(edge));
    };
    return fmt::format("{} bins on [{}, {})", levels.is_even ? "even" : "uneven", shown(levels.values.front()),
                       shown(levels.values.back()));
}

std::string_view written(const checked_problem& problem) {
    return problem->accumulate ? "added to" : "overwritten";
}

file_parts pixel_parts(const checked_problem& problem, const detail::histogram_layout& layout) {
    const detail::histogram_types types = problem.types();
    std::string usage = comment(fmt::format(
        "`samples` is device memory with `rows` rows of `columns` pixels, and each pixel is {} x {}. Pass a flat "
        "array as one row, with any stride. `counters` is a host array of device pointers to these arrays, which "
        "are {}:",
        problem->channels, histogram::name_of(problem->type), written(problem)));
    for (std::size_t channel = 0; channel < types.active_channels; ++channel)
        usage +=
            comment(fmt::format("counters[{}]: {} x uint{}_t, for {}", channel, problem->levels[channel].count - 1,
                                problem->counter_bits, described_bins(problem, channel)),
                    "    ");
    return {
        .usage = usage,
        .parameters =
            "const void* samples, size_t columns, size_t rows, size_t row_stride_bytes, void* const* counters",
        .arguments = "{samples, columns, rows, row_stride_bytes, 0, 0}, counters",
        .launcher = inlined(embedded::launcher_histogram) + '\n',
        .plan_parameters = fmt::format(
            "    all.types = {{/*sample bytes*/ {}, /*counter bytes*/ {}, /*channels*/ {}, /*active*/ {}}};\n{}",
            types.sample_bytes, types.counter_bytes, types.channels, types.active_channels,
            job_assignments(layout.job))};
}

file_parts point_parts(const checked_problem& problem, const histogram::point_layout& layout) {
    const detail::point_types types = histogram::point_types_of(problem);
    std::string weights = "must be null";
    std::string total = fmt::format("uint{}_t", problem->counter_bits);
    if (const std::optional<sample_type> weight = problem->weight_type) {
        weights = fmt::format("is device memory with one {} for each point", histogram::name_of(*weight));
        total = histogram::is_floating(*weight) ? "double" : "int64_t";
    }
    std::string usage = comment(fmt::format(
        "`coordinates` is a host array of {} device pointer(s), each to {} x {} for every point. `weights` {}. "
        "{}`output` is a row-major array of {} x {} on the device, which is {}. Its axes are:",
        types.arrays, problem->channels / types.arrays, histogram::name_of(problem->type), weights,
        types.sum_words != 0 ? "The plan has one work area, so its runs outside graphs must not overlap. " : "",
        problem.total_bins(), total, written(problem)));
    for (std::size_t axis = 0; axis < problem->levels.size(); ++axis)
        usage +=
            comment(fmt::format("{} {}", problem->levels[axis].count - 1, described_bins(problem, axis)), "    ");
    return {.usage = usage,
            .parameters = "const void* const* coordinates, const void* weights, size_t points, void* output",
            .arguments = "coordinates, weights, points, output",
            .launcher = inlined(embedded::launcher_histogram_points) + '\n',
            .plan_parameters = point_assignments(types, layout.job)};
}

void add_kernels(file_parts& parts, const checked_problem& problem, const std::vector<kernel_source>& kernels) {
    constexpr std::array<std::string_view, 3> scopes{"clearing", "counting", "rounding"};
    const std::string shared = histogram::shared_source(problem);
    parts.kernels = inlined(shared);
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        parts.kernels += '\n' + in_namespace(scopes.at(i), after_shared_code(kernels[i].text, shared));
        parts.plan_parameters += fmt::format("    all.kernels[{}] = reinterpret_cast<const void*>({}::{});\n", i,
                                             scopes.at(i), kernels[i].name);
    }
}

void add_range_levels(file_parts& parts, const checked_problem& problem) {
    std::size_t numbers = 0;
    for (const histogram_levels& levels : problem->levels) numbers += levels.is_even ? 0 : levels.count;
    if (numbers > max_table_numbers)
        fail(error_kind::limits, "over {} levels are too many for source text: use even bins, or the library",
             grouped(max_table_numbers));
    parts.launcher += fmt::format("using level = {};\n", histogram::device_type(problem.level_type()));
    parts.plan_parameters += "    all.level_bytes = sizeof(level);\n";
    const std::string_view member = histogram::takes_points(*problem) ? "axis" : "channel";
    for (unsigned channel = 0; channel < problem->levels.size(); ++channel) {
        if (problem->levels[channel].is_even) continue;
        const std::string table = fmt::format("{}{}_levels", member, channel);
        parts.launcher += fmt::format("extern const level {}[{}];\n", table, problem->levels[channel].count);
        parts.plan_parameters += fmt::format("    all.job.{}[{}].levels = {};\n", member, channel, table);
        parts.tables += levels_definition(problem.level_type(), table, problem.device_levels(channel)) + '\n';
    }
}

} // namespace

std::string histogram_file(const std::string& name, const checked_problem& problem, const device_info& target,
                           const tuned_config& chosen) {
    const histogram_config config = histogram::parse_config(chosen.config);
    histogram::validate(config, problem, target);
    const detail::histogram_layout layout = problem.layout(config, target);
    file_parts parts = histogram::takes_points(*problem)
                           ? point_parts(problem, histogram::place_points(problem, config, target))
                           : pixel_parts(problem, layout);
    parts.title =
        fmt::format("{}: a {}{}histogram of {} samples in {} bins, for inputs of any size.", name,
                    problem->weight_type ? "weighted " : "", problem->joint != joint_layout::none ? "joint " : "",
                    histogram::name_of(problem->type), grouped(problem.total_bins()));
    parts.key = problem.key();
    parts.plan_parameters +=
        config_assignments(config) + fmt::format("    all.shared_bytes = {};\n", layout.shared_bytes);
    add_kernels(parts, problem, histogram::kernel_sources(problem, config, target));
    if (!problem.is_even()) add_range_levels(parts, problem);
    return standalone_file(name, target, chosen, parts);
}

} // namespace hiptune::algorithms

#include "histogram/config.hpp"

#include "base/choice.hpp"
#include "histogram/cost.hpp"
#include "histogram/point_layout.hpp"
#include "selection/problem_key.hpp"

#include <bit>
#include <cmath>

namespace hiptune::histogram {
namespace {

sample_type type_in(const value& key) {
    return parse_choice<sample_type>(key.at("value_type").text(), type_names, "type");
}

/// Whether the default config has the bins in shared memory, in several partitions, and in packed counters.
std::array<bool, 3> regime_of(const value& bins, const checked_problem& problem, const device_info& target) {
    histogram_problem changed{
        problem->type, problem->channels, {}, problem->counter_bits, problem->expected_pixels};
    changed.levels.assign(problem->levels.size(), histogram_levels::even(std::size_t{bins.count()} + 1, 0, 1));
    changed.joint = problem->joint;
    changed.weight_type = problem->weight_type;
    const checked_problem other(changed);
    const detail::histogram_layout layout = other.layout(default_config(other, target), target);
    return {layout.in_shared, layout.job.partitions > 1, layout.job.counter_bits != 0};
}

selection::key_distance distance_between(const value& wanted, const value& tuned, const checked_problem& problem,
                                         const device_info& target) {
    if (!selection::same_except(wanted, tuned, {"value_type", "bins", "counter_bits", "data"}) ||
        bytes_of(type_in(wanted)) != bytes_of(type_in(tuned)) || tuned.get("bins", 1).integer() < 1)
        return {};
    if (tuned.find("data") != nullptr && tuned.at("data") != wanted.get("data", {}))
        return {.obstacle = "It was tuned on data with a tag that this problem does not have."};
    if (selection::size_class_distance(wanted, tuned) > 0 && tuned.at("size_class") == "large")
        return {
            .obstacle =
                "On a smaller input, a config for large inputs has too many counters to clear and too few blocks."};
    if (regime_of(wanted.at("bins"), problem, target) != regime_of(tuned.get("bins", 1), problem, target))
        return {.obstacle = "Its bins are counted in another way: in shared memory, in packed counters, in "
                            "partitions or in global memory."};
    const auto differs = [&](std::string_view key) {
        return wanted.get(key, {}) != tuned.get(key, {}) ? 1.0 : 0.0;
    };
    // An entry with no bin count was picked for all bin counts together.
    const double bins = tuned.find("bins") == nullptr
                            ? 0.2
                            : std::abs(std::log10(wanted.at("bins").number() / tuned.at("bins").number()));
    const auto axes = static_cast<double>(problem->joint != joint_layout::none ? problem->levels.size() : 1);
    return {axes * bins + 0.3 * differs("value_type") + 0.05 * differs("counter_bits") +
            selection::similar_distance * differs("data")};
}

/// A plan that names no size is taken to be for the tuner's default size.
std::uint64_t nominal_bytes(const checked_problem& problem) {
    return problem->expected_pixels != 0 ? problem.expected_bytes() : std::uint64_t{512} << 20;
}

/// The result refers to both arguments.
selection::request request_for(const checked_problem& problem, const device_info& target) {
    const value key = problem.key();
    return {.key = key,
            .exact = problem.exact_part(),
            .input_bytes = nominal_bytes(problem),
            // The cost model knows nothing about the data, so it cannot judge an entry that was tuned on it.
            .accepts_any_size = problem->expected_pixels == 0 || !problem->data_tag.empty(),
            .distance = [&, key](const value& tuned) { return distance_between(key, tuned, problem, target); },
            .relative_size =
                [&](const selection::tuned_entry& entry) {
                    return entry.exact.at("pixels").number() * problem.types().pixel_bytes() /
                           static_cast<double>(nominal_bytes(problem));
                },
            .adapt =
                [&](const value& tuned) {
                    validate(parse_config(tuned), problem, target);
                    return tuned;
                },
            .computed_default = [&] { return to_value(default_config(problem, target)); },
            .estimate = [&](const value& config) { return expected_time(parse_config(config), problem, target); }};
}

} // namespace

value to_value(const histogram_config& config) {
    value record = value::record({{"bs", config.block_size},
                                  {"ipt", config.items_per_thread},
                                  {"max_grid_size", config.max_grid_size},
                                  {"shared_impl_max_bins", config.shared_bins},
                                  {"shared_impl_histograms", config.shared_copies},
                                  {"max_slices", config.max_slices},
                                  {"cache_slots", config.cache_slots},
                                  {"spread", config.spread},
                                  {"waves", config.waves}});
    // A benchmark's name includes its config, so later keys appear only where they are used.
    if (config.packed_bits != 32) record.set("packed_bits", config.packed_bits);
    if (config.lookup_cells != 0) record.set("lookup_cells", config.lookup_cells);
    if (config.extra_words != 0) record.set("extra_words", config.extra_words);
    return record;
}

histogram_config parse_config(const value& config) {
    return {.block_size = config.at("bs").count(),
            .items_per_thread = config.at("ipt").count(),
            .max_grid_size = config.at("max_grid_size").count(),
            .shared_bins = config.at("shared_impl_max_bins").count(),
            .shared_copies = config.at("shared_impl_histograms").count(),
            .max_slices = config.get("max_slices", 1).count(),
            .cache_slots = config.get("cache_slots", 0).count(),
            .spread = config.get("spread", false).flag(),
            .waves = config.get("waves", 1).count(),
            .packed_bits = config.get("packed_bits", 32).count(),
            .lookup_cells = config.get("lookup_cells", 0).count(),
            .extra_words = config.get("extra_words", 0).count()};
}

void validate(const histogram_config& config, const checked_problem& problem, const device_info& target) {
    if (const char* fault = detail::config_fault(config, problem.types().pixel_bytes()))
        refuse("{}, in {}", fault, to_value(config).json());
    if (config.block_size > target.max_threads_per_block)
        fail(error_kind::limits, "this config needs {} threads per block, but the device allows {}",
             config.block_size, target.max_threads_per_block);
}

histogram_config default_config(const checked_problem& problem, const device_info& target) {
    const detail::histogram_types types = problem.types();
    histogram_config config =
        (problem->weight_type ? detail::computed_unpacked_config : detail::computed_histogram_config)(
            types, problem.total_bins() * shared_words(problem, {}), problem.expected_bytes(),
            target.shared_bytes_per_block);
    // Each array of points is read with vector loads, which need a power of two.
    if (takes_points(*problem)) config.items_per_thread = std::bit_floor(80 / types.pixel_bytes());
    std::uint64_t range_bins = 0;
    for (const histogram_levels& levels : problem->levels) range_bins += levels.is_even ? 0 : levels.count - 1;
    // Every block fills the lookup table, so a small input gets a smaller one.
    const std::uint64_t most_cells = size_class(problem.expected_bytes()) == "large" ? 16384 : 4096;
    if (range_bins != 0 && types.sample_bytes > 1)
        config.lookup_cells =
            static_cast<unsigned>(std::clamp<std::uint64_t>(std::bit_ceil(16 * range_bins), 1024, most_cells));
    return config;
}

std::optional<tuned_config> find_tuned_config(const checked_problem& problem, const device_info& target) {
    return selection::nearest_entry(request_for(problem, target), target);
}

selection::decision decide_config(const checked_problem& problem, const device_info& target) {
    return selection::select(request_for(problem, target), target);
}

tuned_config choose_config(const checked_problem& problem, const device_info& target) {
    return decide_config(problem, target).chosen;
}

} // namespace hiptune::histogram

#include "histogram/sources.hpp"

#include "embedded/histogram_kernels.hpp"
#include "embedded/histogram_point_kernels.hpp"
#include "histogram/point_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hiptune::histogram {
namespace {

std::string_view counter_type(const checked_problem& problem) {
    return output_bytes(*problem) == 4 ? "unsigned" : "unsigned long long";
}

std::string binner_type(detail::binner_kind binner, sample_type level_type) {
    switch (binner) {
    case detail::binner_kind::shift: return "shift_binner";
    case detail::binner_kind::narrow: return "narrow_binner";
    case detail::binner_kind::wide: return "wide_binner";
    case detail::binner_kind::real: return "real_binner";
    case detail::binner_kind::common_real: return "common_real_binner";
    case detail::binner_kind::guided: return fmt::format("guided_binner<{}>", device_type(level_type));
    case detail::binner_kind::lookup: return fmt::format("lookup_binner<{}>", device_type(level_type));
    case detail::binner_kind::interpolating:
        return fmt::format("interpolating_binner<{}>", device_type(level_type));
    case detail::binner_kind::search: break;
    }
    return fmt::format("search_binner<{}>", device_type(level_type));
}

kernel_source wrap(const checked_problem& problem, const std::string& role, const std::string& body,
                   unsigned max_threads = 1024) {
    const bool has_points = takes_points(*problem);
    const std::string name = (has_points ? "point_histogram_" : "histogram_") + role;
    return {name, fmt::format("{}\nusing namespace hiptune::gpu::histogram;\n\nHIPTUNE_KERNEL({}, 1) {}(const {} "
                              "job) {{\n    {}(job);\n}}\n",
                              shared_source(problem), max_threads, name,
                              has_points ? "point_arguments" : "arguments", body)};
}

std::string counting_role(const detail::histogram_layout& layout) {
    if (!layout.in_shared) return "in_global";
    return layout.job.counter_bits != 0 ? "packed" : "in_shared";
}

std::string packing_type(const histogram_config& config) {
    return fmt::format("{}_packing<{}>", config.packed_bits == 16 ? "paired" : "planar", config.spread);
}

std::string pixel_kernel(const checked_problem& problem, const histogram_config& config,
                         const detail::histogram_layout& layout) {
    const std::string kernels = fmt::format(
        "kernels<{}, {}, {}, {}, {}, {}>", device_type(problem->type), counter_type(problem), problem->channels,
        problem->levels.size(), config.items_per_thread, binner_type(layout.binner, problem.level_type()));
    if (!layout.in_shared) return kernels + "::in_global";
    if (layout.job.counter_bits != 0) return fmt::format("{}::packed<{}>", kernels, packing_type(config));
    return fmt::format("{}::in_shared<{}>", kernels, config.spread);
}

std::string point_accumulator(const checked_problem& problem, const histogram_config& config,
                              const detail::histogram_layout& layout, std::string_view indexer) {
    if (const std::optional<sample_type> weight = problem->weight_type) {
        const std::string sums = is_floating(*weight) ? fmt::format("exact_sums<{}, {}>", device_type(*weight),
                                                                    shared_words(problem, config))
                                                      : fmt::format("integer_sums<{}>", device_type(*weight));
        return fmt::format("weight_accumulator<{}, {}, {}>", sums, !layout.in_shared,
                           layout.in_shared && config.spread);
    }
    if (!layout.in_shared) return fmt::format("global_counters<{}, {}>", counter_type(problem), indexer);
    return fmt::format("shared_counters<{}, {}, {}>", counter_type(problem), indexer, config.spread);
}

std::string point_kernel(const checked_problem& problem, const histogram_config& config,
                         const point_layout& layout) {
    std::vector<std::string> binners;
    binners.reserve(problem->levels.size());
    for (std::size_t axis = 0; axis < problem->levels.size(); ++axis)
        binners.push_back(binner_type(layout.binners.at(axis), problem.level_type()));
    const std::string indexer = fmt::format("point_indexer<{}>", fmt::join(binners, ", "));
    const std::optional<sample_type> weight = problem->weight_type;
    const std::string reader =
        fmt::format("point_reader<{}, {}, {}, {}, {}, {}>", device_type(problem->type), problem->channels,
                    binners.size(), problem->joint == joint_layout::planar,
                    weight ? device_type(*weight) : "unweighted", config.items_per_thread);
    if (layout.totals.job.counter_bits != 0)
        return fmt::format("fill_packed_histogram<{},\n        {},\n        {}, {}>", reader, indexer,
                           counter_type(problem), packing_type(config));
    return fmt::format("fill_histogram<{},\n        {},\n        {}>", reader, indexer,
                       point_accumulator(problem, config, layout.totals, indexer));
}

} // namespace

std::string shared_source(const checked_problem& problem) {
    return fmt::format("{}{}", embedded::histogram_kernels,
                       takes_points(*problem) ? embedded::histogram_point_kernels : "");
}

std::vector<kernel_source> kernel_sources(const checked_problem& problem, const histogram_config& config,
                                          const device_info& target) {
    const kernel_source clear = wrap(problem, "clear", fmt::format("clear_counters<{}>", counter_type(problem)));
    if (!takes_points(*problem)) {
        const detail::histogram_layout layout = problem.layout(config, target);
        return {clear, wrap(problem, counting_role(layout), pixel_kernel(problem, config, layout))};
    }
    const point_layout layout = place_points(problem, config, target);
    const kernel_source count = wrap(problem, counting_role(layout.totals), point_kernel(problem, config, layout));
    if (point_types_of(problem).sum_words == 0) return {clear, count};
    const std::string_view real = problem->weight_type == sample_type::float64 ? "double" : "float";
    return {wrap(problem, "clear_sums", fmt::format("clear_exact_sums<{}>", real)), count,
            wrap(problem, "round_sums", fmt::format("round_exact_sums<{}>", real), detail::rounding_block_size)};
}

} // namespace hiptune::histogram

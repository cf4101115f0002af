#include "histogram/recording.hpp"

#include "base/fail.hpp"
#include "base/ranges.hpp"
#include "base/strings.hpp"
#include "selection/recorder.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::histogram {
namespace {

/// More would not fit a spreadsheet's cell.
constexpr std::size_t max_recorded_levels = 1025;

value level_cell(histogram_levels::level edge) {
    if (std::isinf(static_cast<double>(edge))) return edge < 0 ? "-inf" : "inf";
    return detail::is_int64(edge) ? value(static_cast<std::int64_t>(edge)) : value(static_cast<double>(edge));
}

/// Returns false if an axis has too many levels.
bool add_axes(value& row, const checked_problem& problem) {
    std::vector<std::string> axes;
    for (const histogram_levels& levels : problem->levels) {
        if (levels.values.size() > max_recorded_levels) return false;
        const std::vector<std::string> cells =
            mapped(levels.values, [](histogram_levels::level edge) { return level_cell(edge).display(); });
        if (levels.is_even && cells.front() == cells.back()) return false;
        axes.push_back(levels.is_even ? fmt::format("{}:{}", levels.count - 1, join(cells, ":"))
                                      : join(cells, " "));
    }
    row.set("axes", join(axes, "|"));
    return true;
}

/// Returns false if a row cannot state the levels.
bool add_levels(value& row, const checked_problem& problem) {
    if (problem->joint != joint_layout::none) return add_axes(row, problem);
    const histogram_levels& first = problem->levels.front();
    const auto is_same = [&](const histogram_levels& each) {
        return each.count == first.count && each.values == first.values;
    };
    if (!std::ranges::all_of(problem->levels, is_same) || first.values.size() > max_recorded_levels) return false;
    const std::vector<value> cells = mapped(first.values, level_cell);
    // Two long doubles may round to one double.
    if (problem.is_even() && cells.front() == cells.back()) return false;
    if (!problem.is_even())
        row.set("levels", value::list(cells));
    else if (cells.front() != 0 || cells.back() != first.count - 1)
        row.set("lower", cells.front()).set("upper", cells.back());
    return true;
}

} // namespace

void record_plan(const checked_problem& problem) {
    if (!selection::is_recording()) return;
    value row = problem.key().erase("lvl").erase("algo").erase("size_class").erase("data");
    if (!add_levels(row, problem))
        warn(fmt::format(
            "a workload holds one list of up to {} levels for all channels or axes, so the histogram of {} bins "
            "is recorded with generated levels. Its plan will get the config that is tuned that way",
            max_recorded_levels,
            join(mapped(problem->levels, [](const histogram_levels& each) { return each.count - 1; }),
                 problem->joint == joint_layout::none ? " and " : " x ")));
    if (!problem->data_tag.empty())
        warn(fmt::format(
            "a workload cannot hold data, so the histogram with the data_tag '{}' is recorded without it. "
            "To tune it for its data, tune it on a file of its samples",
            printable(problem->data_tag)));
    if (problem->expected_pixels != 0)
        row.set("size", problem.expected_bytes() / problem.types().pixel_bytes() * problem->channels);
    selection::record_row(row, value::record({{"bins", ""},
                                              {"value_type", ""},
                                              {"channels", "1"},
                                              {"active_channels", std::to_string(problem->channels)},
                                              {"binning", "even"},
                                              {"counter_bits", "32"},
                                              {"lower", "0"},
                                              {"upper", row.at("bins").json()},
                                              {"levels", ""},
                                              {"joint", "none"},
                                              {"axes", ""},
                                              {"weights", ""},
                                              {"size", ""}}));
}

} // namespace hiptune::histogram

#include "fft/distributed/brick.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <numeric>

namespace hiptune::distributed {
namespace {

void validate_brick(const brick& part, const fft::tensor& field) {
    const coordinates extents = whole_field(field).upper;
    const auto& [lower, upper] = part.region;
    if (lower.size() != extents.size() || upper.size() != extents.size() || part.strides.size() != extents.size())
        refuse("'lower', 'upper' and 'stride' need {} numbers each, the batch first", extents.size());
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        if (lower[axis] >= upper[axis])
            refuse("it is empty: 'upper' {} must be above 'lower' {} on every axis", join(upper, " "),
                   join(lower, " "));
        if (upper[axis] > extents[axis])
            refuse("'upper' {} lies outside the field, which ends at {}", join(upper, " "), join(extents, " "));
        if (part.strides[axis] == 0 && upper[axis] - lower[axis] > 1)
            refuse("every 'stride' must be at least 1, except on an axis of one element");
    }
    // Each element of a brick needs an address of its own, as in the output of any problem.
    const coordinates lengths = part.region.lengths();
    static_cast<void>(
        fft::checked_problem({.lengths = {lengths.begin() + 1, lengths.end()},
                              .batch = lengths.front(),
                              .output = {{part.strides.begin() + 1, part.strides.end()}, part.strides.front()}}));
}

} // namespace

coordinates box::lengths() const {
    coordinates all(upper.size());
    std::ranges::transform(upper, lower, all.begin(), std::minus());
    return all;
}

std::size_t box::elements() const {
    return std::inner_product(upper.begin(), upper.end(), lower.begin(), std::size_t{1}, std::multiplies(),
                              std::minus());
}

std::optional<box> box::shared_with(const box& other) const {
    for (std::size_t axis = 0; axis < lower.size(); ++axis)
        if (lower[axis] >= other.upper[axis] || other.lower[axis] >= upper[axis]) return std::nullopt;
    box shared = *this;
    for (std::size_t axis = 0; axis < lower.size(); ++axis) {
        shared.lower[axis] = std::max(lower[axis], other.lower[axis]);
        shared.upper[axis] = std::min(upper[axis], other.upper[axis]);
    }
    return shared;
}

fft::tensor side_of(const fft::checked_problem& problem, side_kind which) {
    return which == side_kind::input ? problem.given_input() : problem.given_output();
}

std::string_view name_of(side_kind which) { return which == side_kind::input ? "input" : "output"; }

box whole_field(const fft::tensor& data) {
    coordinates extents = data.lengths;
    extents.insert(extents.begin(), data.batch());
    return {coordinates(extents.size()), extents};
}

coordinates packed_strides(const coordinates& lengths) {
    coordinates strides(lengths.size());
    std::exclusive_scan(lengths.rbegin(), lengths.rend(), strides.rbegin(), std::size_t{1}, std::multiplies());
    return strides;
}

coordinates default_grid(const fft::checked_problem& problem, side_kind which, std::size_t devices) {
    const coordinates extents = whole_field(side_of(problem, which)).upper;
    coordinates grid(extents.size(), 1);
    for (std::size_t turn = 1; turn <= extents.size(); ++turn) {
        if (extents[turn % extents.size()] < devices) continue;
        grid[turn % extents.size()] = devices;
        return grid;
    }
    refuse("no axis of the {} has {} elements, one for each device: use fewer devices, or give a grid",
           name_of(which), devices);
}

brick_list split_by_grid(const fft::checked_problem& problem, side_kind which, coordinates grid) {
    const fft::tensor field = side_of(problem, which);
    const box whole = whole_field(field);
    fft_problem packed = *problem;
    packed.input = packed.output = {};
    const auto steps_of = [which](const fft::checked_problem& each) {
        const fft::tensor& data = which == side_kind::input ? each.input() : each.output();
        return std::pair(data.strides, data.distance());
    };
    if (steps_of(fft::checked_problem(packed)) != steps_of(problem))
        refuse(
            "the bricks of a grid are packed: leave out the {} strides and distance, or give a token with fields",
            name_of(which));
    if (grid.size() == problem.rank()) grid.insert(grid.begin(), 1);
    if (grid.size() != whole.upper.size())
        refuse("the {} grid has {} count(s) for {} length(s): give one for each", name_of(which), grid.size(),
               problem.rank());
    std::size_t count = 1;
    for (std::size_t axis = 0; axis < grid.size(); ++axis) {
        if (grid[axis] == 0 || grid[axis] > whole.upper[axis])
            refuse("the {} grid cannot cut {} element(s) into {} pieces", name_of(which), whole.upper[axis],
                   grid[axis]);
        count *= grid[axis];
    }
    if (count > max_bricks) refuse("the {} grid has more than {} bricks", name_of(which), max_bricks);

    brick_list bricks;
    for (std::size_t index = 0; index < count; ++index) {
        box region = whole;
        for (std::size_t axis = 0, rest = index; axis < grid.size(); rest /= grid[axis++]) {
            const std::size_t piece = whole.upper[axis] / grid[axis];
            const std::size_t place = rest % grid[axis];
            region.lower[axis] = place * piece;
            if (place + 1 < grid[axis]) region.upper[axis] = (place + 1) * piece;
        }
        coordinates room = region.lengths();
        if (field.real && problem->in_place) room.back() = 2 * (room.back() / 2 + 1);
        bricks.push_back({region, packed_strides(room), static_cast<int>(index)});
    }
    return bricks;
}

void validate_field(const brick_list& bricks, const fft::checked_problem& problem, side_kind which) {
    if (bricks.size() > max_bricks) refuse("the {} has more than {} bricks", name_of(which), max_bricks);
    const fft::tensor field = side_of(problem, which);
    std::size_t covered = 0;
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        within(fmt::format("{} brick {}", name_of(which), index), [&] { validate_brick(bricks[index], field); });
        for (std::size_t earlier = 0; earlier < index; ++earlier)
            if (const std::optional<box> shared = bricks[index].region.shared_with(bricks[earlier].region))
                refuse("{} bricks {} and {} overlap, from {} up to {}", name_of(which), earlier, index,
                       join(shared->lower, " "), join(shared->upper, " "));
        covered += bricks[index].region.elements();
    }
    if (const box whole = whole_field(field); covered != whole.elements())
        refuse("the {} bricks leave a gap: they hold {} elements, and the field of {} has {}", name_of(which),
               grouped(covered), join(whole.upper, " x "), grouped(whole.elements()));
}

fft::tensor shape_of(const brick& part, const fft::tensor& field) {
    const coordinates lengths = part.region.lengths();
    fft::tensor shape = field;
    shape.batch_lengths = {lengths.front()};
    shape.lengths.assign(lengths.begin() + 1, lengths.end());
    shape.batch_strides = {static_cast<std::int64_t>(part.strides.front())};
    shape.strides.assign(part.strides.begin() + 1, part.strides.end());
    return shape;
}

} // namespace hiptune::distributed

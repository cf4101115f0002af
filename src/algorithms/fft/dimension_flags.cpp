#include "algorithms/fft/dimension_flags.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace hiptune::algorithms {
namespace {

std::int64_t parse_integer(const std::string& word) {
    const std::optional<std::int64_t> number = to_integer(trim(word));
    if (!number) refuse("'{}' is not a whole number", word);
    return *number;
}

flag_parser::setter append_dimension_to(std::vector<fft_dimension>& list) {
    return [&list](const std::string& word) {
        const std::vector<std::string> parts = split(word, ':');
        if (parts.size() != 3) refuse("'{}' is not LENGTH:INPUT_STRIDE:OUTPUT_STRIDE, as in 400:1:1", word);
        list.push_back(
            {flag_parser::parse_count(parts[0], 1, max_count), parse_integer(parts[1]), parse_integer(parts[2])});
    };
}

std::vector<std::ptrdiff_t> row_major_strides(const std::vector<std::size_t>& shape) {
    std::vector<std::ptrdiff_t> strides(shape.size());
    std::size_t elements = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; elements *= std::max<std::size_t>(shape[axis], 1)) {
        if (shape[axis] > max_count / elements) refuse("an array of {} has over 2^48 elements", join(shape, " x "));
        strides[axis] = static_cast<std::ptrdiff_t>(elements);
    }
    return strides;
}

} // namespace

void dimension_flags::add_to(const flag_parser& flags) {
    flags.list("--shape", "N",
               "Instead of --length: the shape of a contiguous array, of which --axes are transformed",
               [this](const std::string& word) { shape.push_back(flag_parser::parse_count(word, 1, max_count)); });
    flags.list("--axes", "A",
               "The axes to transform, from 0 or from -1 for the last. A real transform halves the last one named",
               [this](const std::string& word) {
                   std::ranges::transform(split(word, ','), std::back_inserter(axes), parse_integer);
               });
    flags.list("--dims", "N:IN:OUT", "Instead of --length: each dimension's length, input stride and output stride",
               append_dimension_to(dims));
    flags.list("--batch-dims", "N:IN:OUT", "Instead of -b: the same for each dimension of the batch",
               append_dimension_to(batch_dims));
}

void dimension_flags::apply_to(fft_problem& problem) const {
    const bool has_array = !shape.empty() || !axes.empty();
    if (states_transform() &&
        (!problem.lengths.empty() || !problem.input.strides.empty() || !problem.output.strides.empty()))
        refuse("--dims and --shape take the place of --length, --istride and --ostride: leave those out");
    if (has_array || !batch_dims.empty()) {
        if (problem.batch != 0 || problem.input.distance != 0 || problem.output.distance != 0)
            refuse("--batch-dims and --shape take the place of -b, --idist and --odist: leave those out");
        problem.batch = 1;
    }
    problem.dims = dims;
    problem.batch_dims = batch_dims;
    if (!has_array) return;
    if (!dims.empty() || !batch_dims.empty())
        refuse("give --shape and --axes, or --dims and --batch-dims, not both");
    if (shape.empty() || axes.empty()) refuse("give both --shape and --axes, as in --shape 64 100 32 --axes 1");
    set_axes(problem, shape, axes);
}

std::size_t axis_index(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    if (axis < -count || axis >= count) refuse("there is no axis {}: the array has {} dimension(s)", axis, rank);
    return axis < 0 ? axis + count : axis;
}

void set_axes(fft_problem& problem, const std::vector<std::size_t>& shape, const std::vector<std::int64_t>& axes) {
    std::vector<std::size_t> chosen;
    for (const std::int64_t axis : axes) {
        if (std::ranges::count(chosen, axis_index(axis, shape.size())) > 0) refuse("axis {} is named twice", axis);
        chosen.push_back(axis_index(axis, shape.size()));
    }
    const bool from_real = problem.transform == fft_transform::real_forward;
    const bool to_real = problem.transform == fft_transform::real_inverse;
    if (problem.in_place && (from_real || to_real))
        refuse("a real transform of --axes changes the array's size: add -o");
    std::vector<std::size_t> halved = shape;
    halved[chosen.back()] = shape[chosen.back()] / 2 + 1;
    const std::vector<std::ptrdiff_t> input = row_major_strides(to_real ? halved : shape);
    const std::vector<std::ptrdiff_t> output = row_major_strides(from_real ? halved : shape);
    for (const std::size_t axis : chosen) problem.dims.push_back({shape[axis], input[axis], output[axis]});
    // Neighbouring batch axes are one, which lets an array have more than 8 of them.
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (std::ranges::count(chosen, axis) > 0) continue;
        if (axis == 0 || std::ranges::count(chosen, axis - 1) > 0) problem.batch_dims.emplace_back();
        problem.batch_dims.back() = {problem.batch_dims.back().length * shape[axis], input[axis], output[axis]};
    }
}

} // namespace hiptune::algorithms

#include "fft/problem.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "selection/problem_key.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::fft {
namespace {

/// Far beyond any memory, and low enough that no byte offset overflows.
constexpr std::size_t max_elements = std::size_t{1} << 48;

void require_addressable(std::size_t count, std::size_t step, std::string_view what) {
    if (step > max_elements || count > max_elements / std::max<std::size_t>(step, 1))
        refuse("{} reaches past 2^48 elements", what);
}

std::size_t magnitude(std::int64_t stride) {
    return stride < 0 ? 0 - static_cast<std::size_t>(stride) : static_cast<std::size_t>(stride);
}

std::vector<std::size_t> lengths_of(const std::vector<fft_dimension>& dims, std::vector<std::size_t> otherwise) {
    return dims.empty() ? std::move(otherwise) : mapped(dims, &fft_dimension::length);
}

void validate_dimensions(const fft_problem& problem) {
    if (!problem.dims.empty() &&
        (!problem.lengths.empty() || !problem.input.strides.empty() || !problem.output.strides.empty()))
        refuse("dims takes the place of lengths and of the layouts' strides: leave those empty");
    if (!problem.batch_dims.empty() &&
        (problem.batch != 1 || problem.input.distance != 0 || problem.output.distance != 0))
        refuse("batch_dims takes the place of batch and of the layouts' distances: leave those at their defaults");
    if (problem.batch_dims.size() > max_rank)
        refuse("a batch has at most {} dimensions, not {}", max_rank, problem.batch_dims.size());
    const std::vector<std::size_t> lengths = lengths_of(problem.dims, problem.lengths);
    if (lengths.empty() || lengths.size() > max_rank)
        refuse("a transform has 1 to {} dimensions, not {}", max_rank, lengths.size());
    if (std::ranges::count(lengths, 0) > 0) refuse("a length must be at least 1");
    std::size_t points = 1;
    for (const std::size_t length : lengths) {
        if (length > max_points / points)
            fail(error_kind::limits, "a transform of {} points does not fit: the most is 2^30",
                 hiptune::join(lengths, " x "));
        points *= length;
    }
}

/// Gives an array that has its lengths the strides that the problem states, and the default for any that it leaves
/// out.
void set_strides(tensor& data, const fft_problem& problem, bool is_output) {
    const fft_layout& layout = is_output ? problem.output : problem.input;
    const std::string_view name = is_output ? "output" : "input";
    const auto stride_of = is_output ? &fft_dimension::output_stride : &fft_dimension::input_stride;
    const std::size_t rank = data.lengths.size();
    if (layout.strides.size() > rank)
        refuse("the {} has {} strides for {} length(s)", name, layout.strides.size(), rank);

    std::size_t packed = 1;
    const auto next_stride = [&](std::size_t length, std::size_t room, std::size_t size, bool is_given,
                                 bool is_negative) {
        // Nothing steps along an axis of length 1, so array libraries give it any stride.
        if (!is_given || (length == 1 && (size == 0 || is_negative || size > max_elements / room))) size = packed;
        require_addressable(room, size, fmt::format("a stride of the {}", name));
        packed = std::max(packed, room * size);
        return static_cast<std::int64_t>(size) * (is_negative && length > 1 ? -1 : 1);
    };
    const auto stated_stride = [&](const fft_dimension& dim, std::size_t length, std::size_t room) {
        return next_stride(length, room, magnitude(dim.*stride_of), true, dim.*stride_of < 0);
    };
    data.strides.resize(rank);
    for (std::size_t axis = rank; axis-- > 0;) {
        const std::size_t length = data.lengths[axis];
        const std::size_t room = data.real && problem.in_place && axis + 1 == rank ? 2 * (length / 2 + 1) : length;
        const bool is_given = axis + layout.strides.size() >= rank;
        data.strides[axis] =
            !problem.dims.empty()
                ? stated_stride(problem.dims[axis], length, room)
                : next_stride(length, room, is_given ? layout.strides[axis + layout.strides.size() - rank] : 0,
                              is_given, false);
    }
    if (problem.batch_dims.empty())
        data.batch_strides = {
            next_stride(problem.batch, problem.batch, layout.distance, layout.distance != 0, false)};
    for (const fft_dimension& dim : problem.batch_dims)
        data.batch_strides.push_back(stated_stride(dim, dim.length, dim.length));
}

/// The input or the output as the problem states it, with the default for each stride that it leaves out.
tensor tensor_of(const fft_problem& problem, bool is_output) {
    const fft_layout& layout = is_output ? problem.output : problem.input;
    const std::string_view name = is_output ? "output" : "input";
    tensor data{.lengths = lengths_of(problem.dims, problem.lengths),
                .batch_lengths = lengths_of(problem.batch_dims, {problem.batch}),
                .offset = layout.offset,
                .imaginary_offset = layout.planar ? layout.imaginary_offset : 0,
                .planar = layout.planar,
                .real =
                    problem.transform == (is_output ? fft_transform::real_inverse : fft_transform::real_forward),
                .scalar_bytes = problem.precision == fft_precision::half     ? 2U
                                : problem.precision == fft_precision::single ? 4U
                                                                             : 8U};
    if (problem.transform == (is_output ? fft_transform::real_forward : fft_transform::real_inverse))
        data.lengths.back() = data.lengths.back() / 2 + 1;
    if (data.real && data.planar) refuse("the {} is real, so it cannot be planar", name);
    require_addressable(1, std::max(data.offset, data.imaginary_offset), fmt::format("the {} offset", name));
    set_strides(data, problem, is_output);
    std::size_t count = data.elements();
    for (const std::size_t length : data.batch_lengths) {
        require_addressable(length, count, "the batch");
        count *= length;
    }
    return data;
}

/// The axes by the caller's own names for them.
std::string named_axes(const fft_problem& problem, const tensor& data, const std::vector<std::size_t>& axes) {
    const std::size_t rank = data.lengths.size();
    std::vector<std::string> names;
    for (const std::size_t axis : axes) {
        const std::string name =
            axis < rank ? fmt::format(fmt::runtime(problem.dims.empty() ? "axis {}" : "dims[{}]"), axis)
            : problem.batch_dims.empty() ? "the batch"
                                         : fmt::format("batch_dims[{}]", axis - rank);
        names.push_back(fmt::format("{} (length {}, stride {})", name,
                                    axis < rank ? data.lengths[axis] : data.batch_lengths[axis - rank],
                                    axis < rank ? data.strides[axis] : data.batch_strides[axis - rank]));
    }
    return hiptune::join(names, " and ");
}

/// Whether a's offset, batch strides and first few strides are `factor` times b's, wherever they are used.
bool is_multiple(const tensor& a, std::int64_t factor, const tensor& b, std::size_t axes) {
    for (std::size_t axis = 0; axis < axes; ++axis)
        if (a.lengths[axis] > 1 && a.strides[axis] != factor * b.strides[axis]) return false;
    for (std::size_t axis = 0; axis < a.batch_lengths.size(); ++axis)
        if (a.batch_lengths[axis] > 1 && a.batch_strides[axis] != factor * b.batch_strides[axis]) return false;
    return a.offset == factor * b.offset;
}

/// A block may overwrite only what it has read itself.
void validate_in_place(const tensor& input, const tensor& output) {
    const std::size_t rank = input.lengths.size();
    if (input.real == output.real) {
        if (!is_multiple(input, 1, output, rank) || input.planar != output.planar ||
            input.imaginary_offset != output.imaginary_offset)
            refuse("in place, the input and the output need the same array type, strides, distance and offsets");
        return;
    }
    const tensor& real = input.real ? input : output;
    const tensor& spectrum = input.real ? output : input;
    if (spectrum.planar) refuse("in place, a real transform's complex array must be interleaved");
    if (!is_multiple(real, 2, spectrum, rank - 1))
        refuse("in place, the real distance and offset{} must be twice the complex ones",
               rank > 1 ? ", and every real stride but the last," : "");
    const auto row_end = [](const tensor& data) {
        return static_cast<std::int64_t>(data.lengths.back() - 1) * data.strides.back();
    };
    // The scalars that a row takes up as input or as output.
    const auto [low, high] =
        std::minmax<std::int64_t>({0, 1, row_end(real), 2 * row_end(spectrum), 2 * row_end(spectrum) + 1});
    tensor rows = real;
    rows.lengths.back() = high - low + 1;
    rows.strides.back() = 1;
    if (!rows.overlapping_axes().empty())
        refuse("in place, one row's output overlaps another's input: real rows must be at least {} apart",
               rows.lengths.back());
}

void sort_by_output_stride(std::vector<fft_dimension>::iterator first, std::vector<fft_dimension>::iterator last) {
    std::ranges::stable_sort(first, last, std::greater(),
                             [](const fft_dimension& dim) { return magnitude(dim.output_stride); });
}

/// The same transform, spelled in the one way that checked_problem::input() describes.
fft_problem normalized(fft_problem problem, const tensor& input, const tensor& output) {
    const auto is_single = [](const fft_dimension& dim) { return dim.length == 1; };
    // The axes of `lengths` keep their numbers, because stored configs refer to them.
    const bool keeps_axes = problem.dims.empty();
    const std::vector<std::size_t> lengths = lengths_of(problem.dims, problem.lengths);
    std::vector<fft_dimension> dims;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        const bool is_kept = keeps_axes || (i + 1 == lengths.size() && (input.real || output.real || dims.empty()));
        if (lengths[i] > 1 || is_kept)
            dims.push_back({lengths[i], input.lengths[i] > 1 ? input.strides[i] : 0,
                            output.lengths[i] > 1 ? output.strides[i] : 0});
    }
    // The last dimension of a real transform is the one that is halved, so it stays last.
    if (!keeps_axes) sort_by_output_stride(dims.begin(), dims.end() - (input.real || output.real ? 1 : 0));

    std::vector<fft_dimension> batch(input.batch_lengths.size());
    for (std::size_t i = 0; i < batch.size(); ++i)
        batch[i] = {input.batch_lengths[i], input.batch_strides[i], output.batch_strides[i]};
    std::erase_if(batch, is_single);
    sort_by_output_stride(batch.begin(), batch.end());
    problem.batch_dims.clear();
    for (const fft_dimension& dim : batch) {
        const auto length = static_cast<std::int64_t>(dim.length);
        fft_dimension* outer = problem.batch_dims.empty() ? nullptr : &problem.batch_dims.back();
        if (outer != nullptr && outer->input_stride == length * dim.input_stride &&
            outer->output_stride == length * dim.output_stride)
            *outer = {outer->length * dim.length, dim.input_stride, dim.output_stride};
        else
            problem.batch_dims.push_back(dim);
    }
    problem.dims = std::move(dims);
    problem.batch = 1;
    for (fft_layout* layout : {&problem.input, &problem.output}) {
        layout->strides.clear();
        layout->distance = 0;
    }
    return problem;
}

std::string layout_kind(const tensor& data) {
    const std::string_view kind = data.is_columns() ? "columns" : data.strides.back() == 1 ? "rows" : "strided";
    return fmt::format("{}{}{}", data.overlapping_axes().empty() ? "" : "overlapping_",
                       data.planar ? "planar_" : "", kind);
}

} // namespace

checked_problem::checked_problem(fft_problem problem) : given_(problem) {
    validate_dimensions(problem);
    if (!std::isfinite(problem.scale)) refuse("the scale factor must be finite");
    is_empty_ = std::ranges::count(lengths_of(problem.batch_dims, {problem.batch}), 0) > 0;
    // An array with no elements may have any strides, so they are not checked.
    if (is_empty_)
        problem = {.lengths = lengths_of(given_.dims, given_.lengths),
                   .transform = given_.transform,
                   .precision = given_.precision};
    const tensor input = tensor_of(problem, false);
    const tensor output = tensor_of(problem, true);
    if (const std::vector<std::size_t> axes = output.overlapping_axes(); !axes.empty())
        refuse("the output overlaps itself along {}: each output element needs an address of its own",
               named_axes(problem, output, axes));
    if (problem.in_place) {
        if (const std::vector<std::size_t> axes = input.overlapping_axes(); !axes.empty())
            refuse("the input overlaps itself along {}, which only a transform out of place allows",
                   named_axes(problem, input, axes));
        validate_in_place(input, output);
    }
    summary_ = normalized(std::move(problem), input, output);
    input_ = tensor_of(summary_, false);
    output_ = tensor_of(summary_, true);
    summary_.lengths = lengths_of(summary_.dims, {});
    summary_.batch = input_.batch();
}

std::size_t checked_problem::points() const { return (input_.real ? input_ : output_).elements(); }

bool checked_problem::is_real() const { return input_.real || output_.real; }

bool checked_problem::is_inverse() const {
    return given_.transform == fft_transform::complex_inverse || given_.transform == fft_transform::real_inverse;
}

tensor checked_problem::given_input() const { return is_empty_ ? input_ : tensor_of(given_, false); }

tensor checked_problem::given_output() const { return is_empty_ ? output_ : tensor_of(given_, true); }

value checked_problem::key() const {
    const std::string from = layout_kind(input_);
    const std::string to = layout_kind(output_);
    return value::record({{"lvl", "device"},
                          {"algo", "fft"},
                          {"shape", value::list_of(summary_.lengths)},
                          {"precision", precision_names.at(static_cast<std::size_t>(given_.precision))},
                          {"transform", transform_names.at(static_cast<std::size_t>(given_.transform))},
                          {"placement", given_.in_place ? "in_place" : "out_of_place"},
                          {"layout", from == to ? from : from + "_to_" + to},
                          {"size_class", size_class(input_.data_bytes())}});
}

std::vector<std::size_t> prime_factors(std::size_t number) {
    std::vector<std::size_t> primes;
    for (std::size_t prime = 2; prime * prime <= number; ++prime)
        for (; number % prime == 0; number /= prime) primes.push_back(prime);
    if (number > 1) primes.push_back(number);
    return primes;
}

} // namespace hiptune::fft

#include "algorithms/fft/module.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hiptune::algorithms {
namespace {

struct run_options {
    std::string input;
    std::string output;
    fft_flags fft;
};

/// How the input or the output is laid out in a file. For planar data, the imaginary parts follow all of the real
/// parts.
struct file_layout {
    fft::tensor shape;
    bool is_flat; ///< The problem has lists of dimensions, which address the file as one row.

    /// A file holds at most padded_elements(), which includes the last transform's padding, and at least
    /// least_elements().
    [[nodiscard]] std::size_t padded_elements() const {
        return offset() +
               std::max(shape.span(), is_flat || shape.is_columns() ? 0 : shape.batch() * shape.distance());
    }
    [[nodiscard]] std::size_t least_elements() const { return offset() + shape.span(); }
    [[nodiscard]] std::size_t offset() const { return std::max(shape.offset, shape.imaginary_offset); }
    [[nodiscard]] std::size_t arrays() const { return shape.planar ? 2 : 1; }

    /// NumPy has no complex half type, so that is stored as pairs of halves.
    [[nodiscard]] bool is_numpy_complex() const { return !shape.real && !shape.planar && shape.scalar_bytes > 2; }
    [[nodiscard]] std::string type() const {
        return is_numpy_complex() ? fmt::format("c{}", shape.element_bytes())
                                  : fmt::format("f{}", shape.scalar_bytes);
    }

    /// The shape of one transform as a row-major array, including its padding. It is empty if the layout is not
    /// row-major.
    [[nodiscard]] std::vector<std::size_t> padded_shape() const {
        if (is_flat || offset() != 0 || shape.is_columns()) return {};
        std::vector<std::size_t> axes;
        std::size_t outer = shape.distance();
        for (std::size_t axis = 0; axis < shape.lengths.size(); ++axis) {
            const std::size_t stride = shape.strides[axis];
            const bool is_last = axis + 1 == shape.lengths.size();
            if (outer <= (shape.lengths[axis] - 1) * stride || (!is_last && outer % stride != 0)) return {};
            axes.push_back(is_last ? outer : outer / stride);
            outer = stride;
        }
        return axes;
    }

    /// A file's axes, without the one that separates real and imaginary parts.
    [[nodiscard]] std::vector<std::size_t> element_axes(std::vector<std::size_t> axes) const {
        if (!shape.real && !shape.planar && !is_numpy_complex() && axes.size() > 1 && axes.back() == 2)
            axes.pop_back();
        if (shape.planar && axes.size() > 1) axes.erase(axes.begin());
        return axes;
    }

    /// The shape of the output file. The batch keeps the axes that it had in the input file, if any.
    [[nodiscard]] std::vector<std::size_t> numpy_shape(std::vector<std::size_t> input_axes) const {
        std::vector<std::size_t> lengths = std::move(input_axes);
        lengths.resize(lengths.size() - std::min(lengths.size(), shape.lengths.size()));
        if (std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies()) != shape.batch())
            lengths.assign(shape.batch() > 1 ? 1 : 0, shape.batch());
        const std::vector<std::size_t> one = padded_shape();
        lengths.insert(lengths.end(), one.begin(), one.end());
        if (one.empty()) lengths = {padded_elements()};
        if (shape.planar) lengths.insert(lengths.begin(), 2);
        if (!shape.real && !shape.planar && !is_numpy_complex()) lengths.push_back(2);
        return lengths;
    }
};

file_layout layout_of(const fft::checked_problem& problem, bool is_output) {
    file_layout layout{is_output ? problem.given_output() : problem.given_input(),
                       !(*problem).dims.empty() || !(*problem).batch_dims.empty()};
    const fft::tensor& shape = layout.shape;
    if (shape.span_below() > std::min(shape.offset, shape.planar ? shape.imaginary_offset : shape.offset))
        refuse("negative strides reach below the start of the file: give --{}offset {}", is_output ? 'o' : 'i',
               shape.span_below());
    return layout;
}

/// A multidimensional file states the shape of a transform. Reading it with another shape would mix its rows.
void require_matching_shape(const array_file& file, const file_layout& layout, const std::string& path,
                            bool in_place) {
    const std::vector<std::size_t> axes = layout.element_axes(file.shape);
    const std::vector<std::size_t> padded_shape = layout.padded_shape();
    if (axes.size() < 2 || padded_shape.empty() || std::cmp_equal(axes.back(), layout.shape.distance()) ||
        (axes.size() >= padded_shape.size() &&
         std::equal(padded_shape.rbegin(), padded_shape.rend(), axes.rbegin())))
        return;
    refuse("{} has the shape ({}), and this problem needs one that ends in ({}){}", path, join(axes, ", "),
           join(padded_shape, ", "),
           in_place && layout.shape.real ? ": in place, real rows are padded, so try -o" : "");
}

fft::checked_problem problem_for(const array_file& file, const run_options& options) {
    fft_problem problem = options.fft.problem();
    const bool batch_is_open = problem.batch == 0;
    problem.batch = std::max<std::size_t>(problem.batch, 1);
    const file_layout first = layout_of(fft::checked_problem(problem), false);
    if (!file.type.empty() && file.type != first.type())
        refuse("{} holds NumPy's {} and this problem reads {}: see --precision and --transformType", options.input,
               file.type, first.type());
    require_matching_shape(file, first, options.input, problem.in_place);
    const std::size_t elements = file.data.size() / first.shape.element_bytes();
    if (batch_is_open && elements > first.least_elements())
        problem.batch += (elements - first.least_elements()) / first.shape.distance();

    const fft::checked_problem checked(problem);
    const file_layout input = layout_of(checked, false);
    if (file.data.size() % input.shape.element_bytes() != 0 || elements < input.least_elements() ||
        elements > input.padded_elements()) {
        const bool is_padded = problem.in_place && input.shape.real;
        refuse("{} has {} bytes, and {} transform(s) of this problem have {}{}", options.input,
               grouped(file.data.size()), problem.batch,
               grouped(input.padded_elements() * input.shape.element_bytes()),
               is_padded ? ": in place, real rows are padded, so try -o" : "");
    }
    return checked;
}

void run_fft(const run_options& options, const std::function<device()>& open_device) {
    if (options.input.empty() || options.output.empty()) refuse("give the files with --input and --output");
    require_writable(options.output);
    const array_file file = read_array(options.input);
    if (const auto request = options.fft.axes_request()) {
        write_array(options.output, transform_axes(file, options.input, *request, open_device()));
        return;
    }
    const fft::checked_problem problem = problem_for(file, options);
    const file_layout from = layout_of(problem, false);
    const file_layout to = layout_of(problem, true);
    const std::size_t input_bytes = file.data.size() / from.arrays();
    const std::size_t output_bytes = to.padded_elements() * to.shape.array_element_bytes();

    const device owner = open_device();
    const fft_plan plan(owner, *problem);
    const auto zeroed = [&](std::size_t count, std::size_t bytes) {
        std::vector<buffer> arrays;
        while (arrays.size() < count) arrays.emplace_back(owner, bytes).fill(0);
        return arrays;
    };
    const std::vector<buffer> inputs =
        zeroed(from.arrays(), std::max(input_bytes, problem->in_place ? output_bytes : 0));
    const std::vector<buffer> separate = zeroed(problem->in_place ? 0 : to.arrays(), output_bytes);
    const std::vector<buffer>& outputs = problem->in_place ? inputs : separate;
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i].upload(&file.data[i * input_bytes], input_bytes);
    plan.execute({inputs.front().data(), inputs.back().data()}, {outputs.front().data(), outputs.back().data()});

    array_file result{to.type(), to.numpy_shape(from.element_axes(file.shape)),
                      std::vector<std::byte>(outputs.size() * output_bytes)};
    for (std::size_t i = 0; i < outputs.size(); ++i)
        outputs[i].download(&result.data[i * output_bytes], output_bytes);
    write_array(options.output, result);
    fmt::print(stderr, "Transformed a batch of {} on {}, with the config from the {}\n", problem->batch,
               owner.info().name, to_string(plan.origin()));
}

} // namespace

run_action add_fft_run_flags(const flag_parser& flags) {
    const auto options = std::make_shared<run_options>();
    flags.text("--input", "FILE", "A .npy file or a raw little-endian array, in the problem's layout",
               options->input);
    flags.text("--output", "FILE", "The result: a .npy file if the name ends in .npy, and otherwise a raw array",
               options->output);
    options->fft.add_to(flags);
    return [options](const std::function<device()>& open_device) { run_fft(*options, open_device); };
}

} // namespace hiptune::algorithms

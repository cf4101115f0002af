#include "algorithms/fused/rows.hpp"

#include "algorithms/fft/dimension_flags.hpp"
#include "algorithms/fft/rows.hpp"
#include "base/choice.hpp"

namespace hiptune::algorithms {
namespace {

constexpr std::array<std::string_view, 2> value_names{"real", "complex"};
constexpr std::array<std::string_view, 2> operation_names{"convolve", "correlate"};

fused_column column_of(std::string name, decltype(workload_column::plain) plain, std::string placeholder,
                       std::string help, bool is_required = false) {
    return {{std::move(name), plain, is_required}, std::move(placeholder), std::move(help)};
}

template <const auto& Names>
fused_column choice_column(const std::string& name, std::string_view what, bool is_required = false) {
    return column_of(
        name, [](const workload_cell& cell) { return plain_choice(cell, Names); }, "NAME",
        fmt::format("{}: {}", what, join(Names, ", ")), is_required);
}

/// Other lists read 1,0 as a number with a decimal comma, but here it is as likely to be two axes.
std::string plain_axes(const workload_cell& cell) {
    if (cell.text.find(',') != std::string::npos && cell.text.find_first_of("[(") != 0)
        refuse("'{}' could be one number or several: put a list between brackets, as in [0 2]", cell.text);
    return plain_list(cell);
}

std::vector<fused_column> with_common_columns(std::vector<fused_column> own) {
    const std::vector<workload_column> of_fft = fft_columns();
    own.push_back(
        column_of("batch", plain_count, "N", "The number of signals or arrays (default: as many as fill --size)"));
    own.push_back(column_of("precision", std::ranges::find(of_fft, "precision", &workload_column::name)->plain,
                            "NAME", "single or double"));
    return own;
}

template <class Enum>
Enum choice_in(const value& row, const std::string& column, std::span<const std::string_view> names,
               Enum fallback) {
    return row.find(column) != nullptr ? parse_choice<Enum>(row.at(column).text(), names, column) : fallback;
}

fft_precision precision_in(const value& row) {
    return choice_in(row, "precision", fft::precision_names, fft_precision::single);
}

std::vector<std::size_t> shape_in(const value& row, std::string_view column) {
    std::vector<std::size_t> lengths;
    read_cell(row, column, [&](const std::string& shape) {
        for (const std::string& length : split(shape, 'x'))
            lengths.push_back(flag_parser::parse_count(length, 1, max_count));
    });
    return lengths;
}

} // namespace

bool is_fused(std::string_view algorithm) {
    return algorithm == "convolution" || algorithm == "stft" || algorithm == "dct";
}

const std::vector<fused_column>& fused_columns(std::string_view algorithm) {
    static const std::vector<fused_column> convolution = with_common_columns(
        {column_of("filter", plain_shape, "SHAPE", "The filter's lengths, such as 257 or 31x31", true),
         column_of("signal", plain_shape, "SHAPE", "The signal's lengths, such as 48000 or 1080x1920", true),
         choice_column<fft::convolution_mode_names>("mode", "Which results are kept (default: full)"),
         choice_column<value_names>("values", "The type of the signals and the filters (default: real)"),
         choice_column<operation_names>("operation", "What is computed (default: convolve)"),
         column_of("channels", plain_count, "N",
                   "The signals in each batch entry, each with its own filter (default: 1)")});
    static const std::vector<fused_column> stft = with_common_columns(
        {column_of("hop", plain_count, "N", "The samples from one frame to the next", true),
         column_of("frame", plain_count, "N", "The length of each FFT", true),
         column_of("samples", plain_count, "N", "The length of each signal", true),
         column_of("window", plain_count, "N", "The window's length, or 0 for none (default: that of the frame)"),
         choice_column<fft::stft_padding_names>("padding", "How the signal is extended (default: reflect)"),
         choice_column<fft::stft_output_names>("spectrum", "What is stored of each bin (default: complex)")});
    static const std::vector<fused_column> dct = with_common_columns(
        {choice_column<fft::dct_kind_names>("kind", "The transform (default for `run`: dct2)", true),
         column_of("array", plain_shape, "SHAPE", "The lengths of one array of the batch, such as 512x512", true),
         column_of("axes", plain_axes, "LIST", "The axes to transform, such as -1 or [0,2] (default: all)"),
         choice_column<fft::dct_norm_names>("norm", "SciPy's norm (default: backward)")});
    return algorithm == "convolution" ? convolution : algorithm == "stft" ? stft : dct;
}

convolution_problem convolution_in(const value& row) {
    return {.lengths = shape_in(row, "signal"),
            .filter_lengths = shape_in(row, "filter"),
            .batch = count_in(row, "batch", 1, 1, max_count),
            .channels = count_in(row, "channels", 1, 1),
            .mode = choice_in(row, "mode", fft::convolution_mode_names, convolution_mode::full),
            .is_complex = row.get("values", {}) == "complex",
            .correlates = row.get("operation", {}) == "correlate",
            .precision = precision_in(row)};
}

stft_problem stft_in(const value& row) {
    const std::size_t frame = count_in(row, "frame", 1, 0);
    return {.samples = count_in(row, "samples", 1, 0, max_count),
            .frame = frame,
            .hop = count_in(row, "hop", 1, 0),
            .window = count_in(row, "window", 0, frame),
            .batch = count_in(row, "batch", 1, 1, max_count),
            .padding = choice_in(row, "padding", fft::stft_padding_names, stft_padding::reflect),
            .output = choice_in(row, "spectrum", fft::stft_output_names, stft_output::complex),
            .precision = precision_in(row)};
}

dct_problem dct_of_array(const value& row, std::vector<std::size_t> shape) {
    dct_problem problem{.shape = std::move(shape),
                        .kind = choice_in(row, "kind", fft::dct_kind_names, dct_kind::dct2),
                        .norm = choice_in(row, "norm", fft::dct_norm_names, dct_norm::backward),
                        .precision = precision_in(row)};
    const std::size_t rank = problem.shape.size();
    // The axes are counted from the end, so that a batch can be put in front.
    const auto add_axis = [&](std::size_t axis) {
        const int from_end = static_cast<int>(axis) - static_cast<int>(rank);
        if (std::ranges::count(problem.axes, from_end) != 0) refuse("axis {} is named twice", axis);
        problem.axes.push_back(from_end);
    };
    read_cell(row, "axes", [&](const std::string& text) {
        for (const std::string& item : list_items(text)) {
            const std::optional<std::int64_t> axis = to_integer(item);
            if (!axis) refuse("'{}' is not a whole number", item);
            add_axis(axis_index(*axis, rank));
        }
    });
    if (problem.axes.empty())
        for (std::size_t axis = 0; axis < rank; ++axis) add_axis(axis);
    return problem;
}

dct_problem dct_in(const value& row) {
    dct_problem problem = dct_of_array(row, shape_in(row, "array"));
    // The array is checked before the batch is added, so that an error has the user's number for an axis.
    static_cast<void>(fft::checked_dct(problem));
    problem.shape.insert(problem.shape.begin(), count_in(row, "batch", 1, 1, max_count));
    return problem;
}

fft::fused_problem_ptr fused_problem_of(std::string_view algorithm, const value& row) {
    if (algorithm == "convolution") return std::make_shared<fft::checked_convolution>(convolution_in(row));
    if (algorithm == "stft") return std::make_shared<fft::checked_stft>(stft_in(row));
    return std::make_shared<fft::checked_dct>(dct_in(row));
}

fft::fused_problem_ptr sized_problem_of(std::string_view algorithm, const value& row,
                                        const autotune::problem_context& context) {
    fft::fused_problem_ptr stated = fused_problem_of(algorithm, row);
    if (row.find("batch") != nullptr) return stated;
    const fft::dense_array& input = stated->input;
    const std::uint64_t batch = context.elements(input.bytes() / input.elements()) / input.elements();
    return fused_problem_of(algorithm, value(row).set("batch", std::to_string(std::max<std::uint64_t>(batch, 1))));
}

} // namespace hiptune::algorithms

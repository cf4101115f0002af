#include "algorithms/array_file.hpp"
#include "algorithms/fused/module.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "fft/fused/loaded_fused.hpp"

namespace hiptune::algorithms {
namespace {

struct run_files {
    std::string input, operand, output;
};

std::shared_ptr<run_files> add_file_flags(const flag_parser& flags, const std::string& input_help) {
    const auto files = std::make_shared<run_files>();
    flags.text("--input", "FILE.npy", input_help, files->input);
    flags.text("--output", "FILE", "The result: a .npy file if the name ends in .npy, and otherwise a raw array",
               files->output);
    return files;
}

array_file read_floating(const std::string& path) {
    array_file array = read_array(path);
    if (array.type.empty()) refuse("{} is not a .npy file, so it does not state its shape and its type", path);
    if (array.type != "f4" && array.type != "f8" && array.type != "c8" && array.type != "c16")
        refuse("{} holds NumPy's {}, not single or double precision: convert it with astype('float32')", path,
               array.type);
    if (array.shape.empty()) refuse("{} holds a single number, not an array", path);
    return array;
}

array_file read_input(const run_files& files, bool may_be_complex) {
    if (files.input.empty() || files.output.empty()) refuse("give the files with --input and --output");
    require_writable(files.output);
    array_file input = read_floating(files.input);
    if (!may_be_complex && input.type.starts_with('c'))
        refuse("{} is complex, and this transform takes real values", files.input);
    return input;
}

array_file read_operand(const run_files& files, const array_file& input) {
    array_file operand = read_floating(files.operand);
    if (operand.type != input.type)
        refuse("{} holds NumPy's {} and {} holds {}: convert one with astype()", files.input, input.type,
               files.operand, operand.type);
    return operand;
}

fft_precision precision_of(const array_file& array) {
    return array.type == "f8" || array.type == "c16" ? fft_precision::double_ : fft_precision::single;
}

std::size_t product_of(std::span<const std::size_t> lengths) {
    return std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
}

/// The output has the input's `leading` first lengths, and then the `trailing` last ones of the problem's output.
void run_and_write(const device& owner, const fft::fused_problem_ptr& problem, const run_files& files,
                   const array_file& input, const array_file& operand, std::size_t leading, std::size_t trailing) {
    fft::plan_with_memory plan(owner, problem);
    const buffer from(owner, input.data), second(owner, operand.data), to(owner, problem->output.bytes());
    const bool convolves = plan.kernels().lowered.filter.has_value();
    if (convolves) plan.set_filter(second.data(), {}, nullptr);
    plan.execute(from.data(), convolves ? nullptr : second.data(), to.data(), {}, nullptr);
    const fft::dense_array& result = problem->output;
    std::vector<std::size_t> shape(input.shape.begin(), input.shape.begin() + static_cast<std::ptrdiff_t>(leading));
    std::ranges::copy(std::span(result.shape).last(trailing), std::back_inserter(shape));
    write_array(files.output, {result.is_complex ? fmt::format("c{}", 2 * result.scalar_bytes)
                                                 : fmt::format("f{}", result.scalar_bytes),
                               shape, to.to_vector<std::byte>()});
    fmt::print(stderr, "Computed an array of {} on {}, with the config from the {}\n", join(shape, " x "),
               owner.info().name, to_string(plan.kernels().chosen.origin));
}

} // namespace

run_action add_convolution_run_flags(const flag_parser& flags) {
    const auto files = add_file_flags(flags, "The signals. The axes before those of the filter are the batch");
    flags.text("--filter", "FILE.npy", "The filter, of the same type as the signals", files->operand);
    const auto per_channel = std::make_shared<bool>(false);
    flags.toggle("--per_channel", "The filter's first axis is that of the channels, which each have their own",
                 *per_channel);
    return [files, per_channel,
            row = add_column_flags(flags, "convolution", {"mode", "operation"})](const auto& open_device) {
        if (files->operand.empty()) refuse("give the filter's file with --filter");
        const array_file input = read_input(*files, true);
        const array_file filter = read_operand(*files, input);
        if (filter.shape.size() > input.shape.size())
            refuse("the filter of {} has more axes than the input of {}", join(filter.shape, " x "),
                   join(input.shape, " x "));
        const std::size_t rank = filter.shape.size() - (*per_channel ? 1 : 0);
        const std::span batch = std::span(input.shape).first(input.shape.size() - filter.shape.size());
        convolution_problem problem = convolution_in(*row);
        problem.lengths.assign(input.shape.end() - static_cast<std::ptrdiff_t>(rank), input.shape.end());
        problem.filter_lengths.assign(filter.shape.end() - static_cast<std::ptrdiff_t>(rank), filter.shape.end());
        problem.batch = product_of(batch);
        problem.channels = *per_channel ? filter.shape.front() : 1;
        if (*per_channel && input.shape[batch.size()] != problem.channels)
            refuse("the input has {} channels and the filter has {}", input.shape[batch.size()], problem.channels);
        problem.is_complex = input.type.starts_with('c');
        problem.precision = precision_of(input);
        const auto checked = std::make_shared<fft::checked_convolution>(problem);
        run_and_write(open_device(), checked, *files, input, filter, input.shape.size() - rank, rank);
    };
}

run_action add_stft_run_flags(const flag_parser& flags) {
    const auto files = add_file_flags(flags, "The real signals, along the last axis");
    flags.text("--window", "FILE.npy", "The window, of the same type as the signals (default: none)",
               files->operand);
    return [files, row = add_column_flags(flags, "stft", {"frame", "hop", "padding", "spectrum"})](
               const auto& open_device) {
        stft_problem problem = stft_in(*row);
        if (problem.frame == 0 || problem.hop == 0) refuse("give --frame and --hop");
        const array_file input = read_input(*files, false);
        const array_file window = files->operand.empty() ? array_file{.shape = {0}} : read_operand(*files, input);
        if (!files->operand.empty() && (window.shape.size() != 1 || window.data.empty()))
            refuse("{} has the shape {}, and a window has one axis and at least one value", files->operand,
                   join(window.shape, " x "));
        problem.samples = input.shape.back();
        problem.window = window.shape.front();
        problem.batch = product_of(std::span(input.shape).first(input.shape.size() - 1));
        problem.precision = precision_of(input);
        const auto checked = std::make_shared<fft::checked_stft>(problem);
        run_and_write(open_device(), checked, *files, input, window, input.shape.size() - 1, 2);
    };
}

run_action add_dct_run_flags(const flag_parser& flags) {
    const auto files = add_file_flags(flags, "The real array");
    return [files, row = add_column_flags(flags, "dct", {"kind", "axes", "norm"})](const auto& open_device) {
        const array_file input = read_input(*files, false);
        dct_problem problem = dct_of_array(*row, input.shape);
        problem.precision = precision_of(input);
        const auto checked = std::make_shared<fft::checked_dct>(problem);
        run_and_write(open_device(), checked, *files, input, {}, input.shape.size(), 0);
    };
}

} // namespace hiptune::algorithms

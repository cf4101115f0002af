#include "algorithms/fft/module.hpp"
#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace hiptune::algorithms {
namespace {

fft_precision precision_of(const array_file& array, const std::string& name) {
    const std::map<std::string, fft_precision> known{{"f2", fft_precision::half},
                                                     {"f4", fft_precision::single},
                                                     {"c8", fft_precision::single},
                                                     {"f8", fft_precision::double_},
                                                     {"c16", fft_precision::double_}};
    if (array.type.empty())
        refuse("--axes takes the shape from a .npy file, and {} is not one: describe it with --length", name);
    if (!known.contains(array.type))
        refuse("{} holds NumPy's {}, and an FFT takes floating-point values: convert it with astype('float32')",
               name, array.type);
    return known.at(array.type);
}

std::vector<std::byte> with_zero_imaginary_parts(const std::vector<std::byte>& real, std::size_t scalar_bytes) {
    std::vector<std::byte> complex(2 * real.size());
    for (std::size_t at = 0; at < real.size(); at += scalar_bytes)
        std::memcpy(&complex[2 * at], &real[at], scalar_bytes);
    return complex;
}

/// The shape in real space. A Hermitian axis of m values comes from a length of 2 (m - 1), unless --length says 2 m
/// - 1.
std::vector<std::size_t> real_space_shape(std::vector<std::size_t> shape, const fft_flags::array_request& request) {
    const std::vector<std::size_t>& given = request.problem.lengths;
    if (request.problem.transform == fft_transform::real_inverse) {
        std::size_t& length = shape[axis_index(request.axes.back(), shape.size())];
        if (length > 0)
            length = !given.empty() && given.back() / 2 + 1 == length ? given.back()
                                                                      : std::max<std::size_t>(1, 2 * (length - 1));
    }
    const auto lengths =
        mapped(request.axes, [&](std::int64_t axis) { return shape[axis_index(axis, shape.size())]; });
    if (!given.empty() && given != lengths)
        refuse("--length {} does not fit those axes of the file, which give {}", join(given, " "),
               join(lengths, " "));
    return shape;
}

} // namespace

array_file transform_axes(array_file array, const std::string& name, const fft_flags::array_request& request,
                          const device& owner) {
    fft_problem problem{.transform = request.problem.transform,
                        .precision = precision_of(array, name),
                        .scale = request.problem.scale};
    if (request.precision.value_or(problem.precision) != problem.precision)
        refuse("{} holds NumPy's {}, which sets the precision: leave out --precision", name, array.type);
    const bool from_real = problem.transform == fft_transform::real_forward;
    const bool is_half = problem.precision == fft_precision::half;
    // NumPy has no complex half, so that is an array whose last axis holds the two parts.
    const bool has_pairs = is_half && !from_real && array.shape.size() > 1 && array.shape.back() == 2;
    const bool is_complex = array.type.starts_with('c') || has_pairs;
    if (has_pairs) array.shape.pop_back();
    if (from_real && is_complex) refuse("{} is complex, and -t 2 transforms real values: use -t 0", name);

    std::vector<std::size_t> shape = real_space_shape(array.shape, request);
    set_axes(problem, shape, request.axes);
    const fft::checked_problem checked(problem);
    const fft::tensor& result = checked.output();
    if (!from_real && !is_complex) {
        warn(fmt::format(
            "{} is real, so its imaginary parts are taken as 0. For the half spectrum of real values, use -t 2",
            name));
        array.data = with_zero_imaginary_parts(array.data, result.scalar_bytes);
    }
    const fft_plan plan(owner, problem);
    const buffer input(owner, array.data);
    const buffer output(owner, checked.is_empty() ? 0 : result.data_bytes());
    plan.execute(input.data(), output.data());
    fmt::print(stderr, "Transformed a batch of {} on {}, with the config from the {}\n",
               checked.is_empty() ? 0 : checked->batch, owner.info().name, to_string(plan.origin()));

    if (std::size_t& last = shape[axis_index(request.axes.back(), shape.size())]; from_real) last = last / 2 + 1;
    if (is_half && !result.real) shape.push_back(2);
    return {result.real || is_half ? fmt::format("f{}", result.scalar_bytes)
                                   : fmt::format("c{}", result.element_bytes()),
            shape, output.to_vector<std::byte>()};
}

} // namespace hiptune::algorithms

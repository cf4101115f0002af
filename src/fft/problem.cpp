#include "fft/problem.hpp"

#include "tables/problem_key.hpp"
#include "text/fail.hpp"

#include <cmath>
#include <numeric>

namespace hiptune::fft {
namespace {

/// Far beyond any memory, and low enough that no byte offset overflows.
constexpr std::size_t max_elements = std::size_t{1} << 48;
constexpr std::size_t max_length = std::size_t{1} << 20;

void require_addressable(std::size_t count, std::size_t step, std::string_view what) {
    if (step > max_elements || count > max_elements / std::max<std::size_t>(step, 1))
        refuse("{} reaches past 2^48 elements", what);
}

void validate_lengths(const std::vector<std::size_t>& lengths) {
    if (lengths.size() != 1) refuse("a transform has one length, not {}", lengths.size());
    const std::size_t length = lengths.front();
    if (length == 0) refuse("the length must be at least 1");
    if (length > max_length)
        fail(error_kind::limits, "the length {} does not fit one block's shared memory", length);
    if (length > 1 && prime_factors(length).back() > max_prime_factor)
        refuse("the length {} has the prime factor {}, and the largest that is supported is {}", length,
               prime_factors(length).back(), max_prime_factor);
}

void fill_defaults(fft_layout& layout, std::size_t row_length, std::string_view name) {
    if (layout.strides.empty()) layout.strides = {1};
    if (layout.strides.size() != 1) refuse("the {} has {} strides for one length", name, layout.strides.size());
    if (layout.strides.front() == 0) refuse("the {} stride must be at least 1", name);
    require_addressable(row_length, layout.strides.front(), fmt::format("the {} stride", name));
    if (layout.distance == 0) layout.distance = row_length * layout.strides.front();
    if (!layout.planar) layout.imaginary_offset = 0;
}

void validate_side(const side& data, std::string_view name) {
    if (data.real && data.layout.planar) refuse("the {} is real, so it cannot be planar", name);
    require_addressable(data.batch, data.layout.distance, fmt::format("the batch, with the {} distance,", name));
    require_addressable(data.batch, data.length, "the batch");
    require_addressable(1, std::max(data.layout.offset, data.layout.imaginary_offset),
                        fmt::format("the {} offset", name));
    // The first common multiple of stride and distance is where two transforms would meet.
    const std::size_t divisor = std::gcd(data.stride(), data.layout.distance);
    if (data.layout.distance / divisor < data.length && data.stride() / divisor < data.batch)
        refuse("the {} overlaps itself: with stride {} and distance {}, transforms of {} elements share memory",
               name, data.stride(), data.layout.distance, data.length);
}

/// A block may overwrite only what it has read itself.
void validate_in_place(const side& input, const side& output) {
    const bool several = input.batch > 1;
    if (input.real == output.real) {
        const fft_layout& a = input.layout;
        const fft_layout& b = output.layout;
        if (a.strides != b.strides || (several && a.distance != b.distance) || a.offset != b.offset ||
            a.planar != b.planar || a.imaginary_offset != b.imaginary_offset)
            refuse("in place, the input and the output need the same array type, strides, distance and offsets");
        return;
    }
    const side& real = input.real ? input : output;
    const side& spectrum = input.real ? output : input;
    if (spectrum.layout.planar) refuse("in place, a real transform's complex side must be interleaved");
    if (real.layout.offset != 2 * spectrum.layout.offset ||
        (several && real.layout.distance != 2 * spectrum.layout.distance))
        refuse("in place, the real distance and offset must be twice the complex ones");
    const std::size_t row =
        std::max((real.length - 1) * real.stride() + 1, 2 * ((spectrum.length - 1) * spectrum.stride() + 1));
    if (several && real.layout.distance < row)
        refuse("in place, one transform's output overlaps another's input: the real distance must be at least {}",
               row);
}

std::string layout_kind(const side& data) {
    const std::string planar = data.layout.planar ? "planar_" : "";
    if (data.is_columns()) return planar + "columns";
    return planar + (data.stride() == 1 ? "rows" : "strided");
}

generator::buffer_layout kernel_layout(const side& data) {
    return {.planar = data.layout.planar,
            .paired = !data.real || data.layout.offset % 2 == 0,
            .stride = static_cast<std::int64_t>(data.stride()),
            .distance = static_cast<std::int64_t>(data.layout.distance)};
}

unsigned scalar_bytes(fft_precision precision) { return 2U << static_cast<unsigned>(precision); }

} // namespace

checked_problem::checked_problem(fft_problem problem) : problem_(std::move(problem)) {
    validate_lengths(problem_.lengths);
    if (problem_.batch == 0) refuse("the batch must be at least 1");
    if (!std::isfinite(problem_.scale)) refuse("the scale factor must be finite");
    const auto row_length = [&](const side& data) {
        return data.real && problem_.in_place ? 2 * (length() / 2 + 1) : data.length;
    };
    fill_defaults(problem_.input, row_length(input()), "input");
    fill_defaults(problem_.output, row_length(output()), "output");
    validate_side(input(), "input");
    validate_side(output(), "output");
    if (problem_.in_place) validate_in_place(input(), output());
}

bool checked_problem::is_real() const {
    return problem_.transform == fft_transform::real_forward || problem_.transform == fft_transform::real_inverse;
}

bool checked_problem::is_inverse() const {
    return problem_.transform == fft_transform::complex_inverse ||
           problem_.transform == fft_transform::real_inverse;
}

side checked_problem::input() const {
    const bool hermitian = problem_.transform == fft_transform::real_inverse;
    return {problem_.input, hermitian ? length() / 2 + 1 : length(), problem_.batch, is_real() && !hermitian,
            scalar_bytes(problem_.precision)};
}

side checked_problem::output() const {
    const bool hermitian = problem_.transform == fft_transform::real_forward;
    return {problem_.output, hermitian ? length() / 2 + 1 : length(), problem_.batch, is_real() && !hermitian,
            scalar_bytes(problem_.precision)};
}

value checked_problem::key() const {
    const std::string from = layout_kind(input());
    const std::string to = layout_kind(output());
    return value::record({{"lvl", "device"},
                          {"algo", "fft"},
                          {"shape", value::list_of(problem_.lengths)},
                          {"precision", precision_names.at(static_cast<std::size_t>(problem_.precision))},
                          {"transform", transform_names.at(static_cast<std::size_t>(problem_.transform))},
                          {"placement", problem_.in_place ? "in_place" : "out_of_place"},
                          {"layout", from == to ? from : from + "_to_" + to},
                          {"size_class", size_class(input().data_bytes())}});
}

generator::kernel_spec checked_problem::kernel_spec() const {
    using generator::tiling;
    const bool from_columns = !is_real() && input().is_columns();
    const bool to_columns = !is_real() && output().is_columns();
    const tiling after_columns = to_columns ? tiling::sbcc : tiling::sbcr;
    const tiling after_rows = to_columns ? tiling::sbrc : tiling::sbrr;
    return {.length = static_cast<unsigned>(length()),
            .storage = static_cast<generator::precision>(problem_.precision),
            .real = is_real(),
            .inverse = is_inverse(),
            .tiles = from_columns ? after_columns : after_rows,
            .input = kernel_layout(input()),
            .output = kernel_layout(output()),
            .scaled = problem_.scale != 1,
            .large_twiddle = 0,
            .load_callback = problem_.load_callback,
            .store_callback = problem_.store_callback};
}

std::vector<std::size_t> prime_factors(std::size_t number) {
    std::vector<std::size_t> primes;
    for (std::size_t prime = 2; prime * prime <= number; ++prime)
        for (; number % prime == 0; number /= prime) primes.push_back(prime);
    if (number > 1) primes.push_back(number);
    return primes;
}

} // namespace hiptune::fft

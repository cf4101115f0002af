#include "test/support/fft_oracle.hpp"

#include <hiptune/kernels/half_conversion.hpp>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <random>

#include <fftw3.h>

namespace hiptune::test {
namespace {

constexpr std::size_t margin = 64;
constexpr std::byte untouched{0xFF};
constexpr int load_shift = 1;
constexpr int store_shift = 2;

long double callback_weight(std::size_t offset, int shift) {
    return (offset + static_cast<std::size_t>(shift)) % 3 == 0 ? -2 : 1;
}

std::string weighted(const std::string& name, bool real) {
    return "    const real weight = (offset + *static_cast<const int*>(user)) % 3 == 0 ? -2 : 1;\n    " +
           (real ? name + " *= weight;\n" : name + " = {" + name + ".x * weight, " + name + ".y * weight};\n");
}

/// One side's arrays on the host.
class host_side {
public:
    host_side(const fft::side& shape, std::size_t least_bytes, unsigned misalignment)
        : shape_(shape), start_(margin + std::size_t{misalignment} * shape.scalar_bytes) {
        arrays.assign(shape.layout.planar ? 2 : 1,
                      std::vector(start_ + std::max(bytes_of(shape), least_bytes), untouched));
    }

    static std::size_t bytes_of(const fft::side& shape) {
        return (std::max(shape.layout.offset, shape.layout.imaginary_offset) + shape.span()) *
               shape.array_element_bytes();
    }

    [[nodiscard]] std::size_t offset(std::size_t c, std::size_t n) const {
        return c * shape_.layout.distance + n * shape_.stride();
    }

    std::complex<long double> get(std::size_t c, std::size_t n) {
        return {read(place(c, n, 0)), shape_.real ? 0 : read(place(c, n, 1))};
    }

    void set(std::size_t c, std::size_t n, std::complex<long double> z) {
        write(place(c, n, 0), z.real());
        if (!shape_.real) write(place(c, n, 1), z.imag());
    }

    void erase_all() {
        for (std::size_t c = 0; c < shape_.batch; ++c)
            for (std::size_t n = 0; n < shape_.length * (shape_.real ? 1 : 2); ++n)
                std::fill_n(place(c, n % shape_.length, n / shape_.length), shape_.scalar_bytes, untouched);
    }

    [[nodiscard]] bool is_untouched() const {
        return std::ranges::all_of(arrays, [](const std::vector<std::byte>& array) {
            return std::ranges::count(array, untouched) == std::ssize(array);
        });
    }

    [[nodiscard]] std::vector<buffer> upload(const device& owner) const {
        std::vector<buffer> all;
        all.reserve(arrays.size());
        for (const std::vector<std::byte>& array : arrays) all.emplace_back(owner, array);
        return all;
    }

    void download(const std::vector<buffer>& from) {
        std::ranges::transform(from, arrays.begin(),
                               [](const buffer& each) { return each.to_vector<std::byte>(); });
    }

    [[nodiscard]] fft_array pointers(const std::vector<buffer>& in) const {
        return {in.front().data<std::byte>() + start_, in.back().data<std::byte>() + start_};
    }

    std::vector<std::vector<std::byte>> arrays;

private:
    std::byte* place(std::size_t c, std::size_t n, std::size_t part) {
        const fft_layout& layout = shape_.layout;
        if (layout.planar)
            return &arrays[part][start_ + ((part == 0 ? layout.offset : layout.imaginary_offset) + offset(c, n)) *
                                              shape_.scalar_bytes];
        return &arrays[0][start_ + (layout.offset + offset(c, n)) * shape_.element_bytes() +
                          part * shape_.scalar_bytes];
    }

    template <class T>
    static T load(const std::byte* from) {
        T stored{};
        std::memcpy(&stored, from, sizeof stored);
        return stored;
    }

    [[nodiscard]] long double read(const std::byte* from) const {
        if (shape_.scalar_bytes == 2) return host::to_float(load<gpu::half>(from));
        return shape_.scalar_bytes == 4 ? load<float>(from) : load<double>(from);
    }

    void write(std::byte* to, long double x) const {
        const auto store = [&](auto stored) { std::memcpy(to, &stored, sizeof stored); };
        if (shape_.scalar_bytes == 2) store(host::to_half(static_cast<float>(x)));
        if (shape_.scalar_bytes == 4) store(static_cast<float>(x));
        if (shape_.scalar_bytes == 8) store(static_cast<double>(x));
    }

    fft::side shape_;
    std::size_t start_;
};

signal expected_output(const fft::checked_problem& problem, host_side& input, const host_side& output,
                       std::uint64_t large_twiddle) {
    const std::size_t length = problem.length();
    const std::size_t stored = problem.input().length;
    signal all;
    for (std::size_t c = 0; c < problem->batch; ++c) {
        signal x(length);
        for (std::size_t n = 0; n < length; ++n)
            x[n] = n < stored
                       ? input.get(c, n) *
                             (problem->load_callback.empty() ? 1 : callback_weight(input.offset(c, n), load_shift))
                       : std::conj(x[length - n]);
        x = fftw_transform(x, problem.is_inverse());
        for (std::size_t n = 0; n < problem.output().length; ++n) {
            const long double turns =
                large_twiddle == 0 ? 0 : static_cast<long double>(n * c) / static_cast<long double>(large_twiddle);
            const long double weight =
                problem->scale *
                (problem->store_callback.empty() ? 1 : callback_weight(output.offset(c, n), store_shift));
            const std::complex<long double> z =
                x[n] * weight *
                std::polar(1.0L, (problem.is_inverse() ? 2 : -2) * std::numbers::pi_v<long double> * turns);
            // Taking the real part also drops the imaginary parts of the first and last bins, as the plan must.
            all.push_back(problem.output().real ? z.real() : z);
        }
    }
    return all;
}

} // namespace

signal fftw_transform(signal input, bool inverse) {
    auto* data = reinterpret_cast<fftwl_complex*>(input.data());
    fftwl_plan plan = fftwl_plan_dft_1d(static_cast<int>(input.size()), data, data,
                                        inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
    fftwl_execute(plan);
    fftwl_destroy_plan(plan);
    return input;
}

long double relative_error(const signal& found, const signal& expected) {
    long double error = 0;
    long double norm = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        error += std::norm(found.at(i) - expected[i]);
        norm += std::norm(expected[i]);
    }
    return std::sqrt(error / norm);
}

std::string sample_load_callback(bool real) {
    return "__device__ input_value load_callback(input_buffer in, u64 offset, void* user) {\n    input_value z = "
           "in.get(offset);\n" +
           weighted("z", real) + "    return z;\n}";
}

std::string sample_store_callback(bool real) {
    return "__device__ void store_callback(output_buffer out, u64 offset, output_value z, void* user) {\n" +
           weighted("z", real) + "    out.set(offset, z);\n}";
}

testing::AssertionResult agrees_with_fftw(const device& owner, const fft_problem& given, const fft_runner& run,
                                          const fft_check_options& options) {
    const fft::checked_problem problem(given);
    const fft::side from = problem.input();
    const fft::side to = problem.output();
    host_side input(from, given.in_place ? host_side::bytes_of(to) : 0, options.misalignment);
    host_side output(to, given.in_place ? host_side::bytes_of(from) : 0, options.misalignment);
    std::mt19937_64 random(options.seed);
    std::uniform_real_distribution<double> uniform(-1, 1);
    for (std::size_t c = 0; c < from.batch; ++c)
        for (std::size_t n = 0; n < from.length; ++n) input.set(c, n, {uniform(random), uniform(random)});
    const signal expected = expected_output(problem, input, output, options.large_twiddle);

    const std::vector<std::vector<std::byte>> before = input.arrays;
    const std::vector<buffer> inputs = input.upload(owner);
    const std::vector<buffer> separate = output.upload(owner);
    const std::vector<buffer>& outputs = given.in_place ? inputs : separate;
    const buffer shifts(owner, std::vector{load_shift, store_shift});
    run(input.pointers(inputs), output.pointers(outputs), {shifts.data<int>(), shifts.data<int>() + 1});
    input.download(inputs);
    output.download(outputs);

    signal found;
    for (std::size_t c = 0; c < to.batch; ++c)
        for (std::size_t n = 0; n < to.length; ++n) found.push_back(output.get(c, n));
    const long double roundoff =
        std::array{0x1p-11L, 0x1p-24L, 0x1p-53L}.at(static_cast<std::size_t>(given.precision));
    const long double gate = 3 * roundoff * std::sqrt(std::max(1.0, std::log2(problem.length())));
    if (const long double error = relative_error(found, expected); !(error <= gate))
        return testing::AssertionFailure() << "the error is " << error << " and the gate " << gate;
    if (!given.in_place && input.arrays != before) return testing::AssertionFailure() << "the input was changed";
    if (given.in_place) {
        input.erase_all();
        output.arrays = input.arrays;
    }
    output.erase_all();
    return output.is_untouched() ? testing::AssertionSuccess()
                                 : testing::AssertionFailure() << "memory outside the output was written";
}

testing::AssertionResult agrees_with_fftw(const device& owner, const fft_problem& problem, const fft_plan& plan,
                                          const fft_check_options& options) {
    return agrees_with_fftw(
        owner, problem,
        [&](fft_array input, fft_array output, fft_callback_data data) { plan.execute(input, output, {}, data); },
        options);
}

} // namespace hiptune::test

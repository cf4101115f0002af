#pragma once

// Tunes one kernel that one function describes. examples/transpose.cpp is a whole example. For work that takes
// several launches, or that needs a check of its own, implement the classes of benchmark.hpp instead.

#include <hiptune/autotune/benchmark.hpp>

#include <cstring>
#include <span>
#include <type_traits>

namespace hiptune::autotune {

/// A tuning parameter and its values, which may be numbers, Booleans or text. The first value is the default.
struct parameter {
    std::string name;
    std::vector<value> values;
};

/// One argument of a kernel. A number converts to it, and input(), output(), in_place() and constant() make arrays.
/// The members are for hiptune's own use.
struct kernel_argument {
    enum class role { scalar, input, output, scratch };
    using filler = std::function<void(std::span<std::byte>)>;

    /// A value passes if |found - expected| <= absolute + relative * |expected| + of_typical * (the median
    /// |expected|).
    struct tolerance {
        double absolute = 0;
        double relative = 0;
        double of_typical = 0;
        std::optional<double> total =
            {}; ///< If it is set, it replaces the others, and limits the sum of all differences.
    };

    kernel_argument() = default;

    /// The number's type must be that of the kernel's parameter. The tuner refuses one of another size or kind.
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    kernel_argument(T number) : kernel_argument("", 1, role::scalar, [number](std::size_t) { return number; }) {}

    template <class Make, class T = std::invoke_result_t<Make, std::size_t>>
    kernel_argument(std::string label, std::size_t values, role purpose, Make make)
        : name(std::move(label)), use(purpose), kind(std::is_floating_point_v<T> ? 'f'
                                                     : std::is_signed_v<T>       ? 'i'
                                                                                 : 'u'),
          value_bytes(sizeof(T)), count(values), fill(filler_of(make)) {
        static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8,
                      "an array holds numbers: give a float4 as four floats");
    }

    template <class Make>
    static filler filler_of(Make make) {
        return [make](std::span<std::byte> bytes) {
            for (std::size_t at = 0, size = sizeof(make(at)); at < bytes.size(); at += size) {
                const auto number = make(at / size);
                std::memcpy(&bytes[at], &number, size);
            }
        };
    }

    [[nodiscard]] std::size_t bytes() const { return count * value_bytes; }

    std::string name;
    role use = role::scalar;
    char kind = 'u'; ///< As in NumPy: 'f' is floating point, 'i' is signed and 'u' is unsigned.
    unsigned value_bytes = 1;
    std::size_t count = 1;
    bool is_passed = true;  ///< The kernel has a parameter for it.
    bool is_symbol = false; ///< It fills the __constant__ or __device__ variable of its name.
    filler fill;            ///< If it is empty, every bit is set.
    filler expect;          ///< If it is empty, an output is compared with that of the reference launch.
    std::string expect_source = "its expected values";
    std::optional<tolerance> allowed;
};

/// An array of `count` numbers that the kernel only reads. Number i is `make(i)`, which also gives the type. The
/// function is called later and in another process, so it must own what it captures and give the same values each
/// time.
template <class Make>
kernel_argument input(std::string name, std::size_t count, Make make) {
    return {std::move(name), count, kernel_argument::role::input, make};
}

/// An array that starts as `make(i)` before every run, and must end as `expected(i)`. A value passes if it is
/// within `tolerance` times the sum of its expected magnitude and the array's median one. By default that is 1e-4
/// for float and 1e-10 for double, and integers must be equal.
template <class Make, class Expected>
kernel_argument in_place(std::string name, std::size_t count, Make make, Expected expected,
                         std::optional<double> tolerance = {}) {
    static_assert(std::is_same_v<decltype(make(count)), decltype(expected(count))>, "both must give the same type");
    kernel_argument array(std::move(name), count, kernel_argument::role::output, make);
    array.expect = kernel_argument::filler_of(expected);
    if (tolerance) array.allowed = {0, *tolerance, *tolerance};
    return array;
}

/// The same, for an array that the kernel only writes. It starts with every bit set, so a missing write is
/// detected.
template <class Expected>
kernel_argument output(std::string name, std::size_t count, Expected expected,
                       std::optional<double> tolerance = {}) {
    kernel_argument array = in_place(std::move(name), count, expected, expected, tolerance);
    array.fill = nullptr;
    return array;
}

/// Fills the __constant__ or __device__ variable of this name. It is not passed as an argument.
template <class Make>
kernel_argument constant(std::string name, std::size_t count, Make make) {
    kernel_argument array = input(std::move(name), count, make);
    array.is_passed = false;
    array.is_symbol = true;
    return array;
}

struct kernel_launch {
    kernel_source source;
    launch_shape shape;
    /// In the order of the kernel's parameters. Every config must have the same arrays, but its scalars may differ.
    std::vector<kernel_argument> arguments;
};

/// Returns a config's launch, or nothing if the config is not valid. It is called for every combination of the
/// parameters' values, so it must be cheap and must not use a device.
using launch_function =
    std::function<std::optional<kernel_launch>(const value& config, const problem_context& context)>;

/// Runs a whole benchmark program, as benchmark_main() does and with its rules. Each parameter is defined as a
/// macro in the kernel's source. The arrays have guard bytes on both sides, and those that a kernel changes are
/// restored before each run. The winner's key is {"lvl": "device", "algo": name, "size_class": the size class of
/// the largest array}.
int tune_kernel_main(int argc, const char* const* argv, const std::string& name,
                     const std::vector<parameter>& parameters, const launch_function& launch);

} // namespace hiptune::autotune

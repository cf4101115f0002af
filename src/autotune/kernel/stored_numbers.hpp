#pragma once

// Converts between numbers and the bytes of an argument's type.

#include <hiptune/autotune/tune_kernel.hpp>
#include <hiptune/kernels/half_conversion.hpp>

namespace hiptune::autotune {

/// Calls `visit` with a zero of the argument's type.
template <class Visit>
decltype(auto) with_type_of(const kernel_argument& argument, const Visit& visit) {
    const auto pick = [&](auto floating, auto whole, auto natural) {
        return argument.kind == 'f' ? visit(floating) : argument.kind == 'i' ? visit(whole) : visit(natural);
    };
    if (argument.value_bytes == 1) return pick(std::int8_t{}, std::int8_t{}, std::uint8_t{});
    if (argument.value_bytes == 2) return pick(gpu::half{}, std::int16_t{}, std::uint16_t{});
    if (argument.value_bytes == 4) return pick(float{}, std::int32_t{}, std::uint32_t{});
    return pick(double{}, std::int64_t{}, std::uint64_t{});
}

inline double load_number(const kernel_argument& argument, const std::byte* from) {
    return with_type_of(argument, [from]<class T>(T number) {
        std::memcpy(&number, from, sizeof number);
        if constexpr (std::is_same_v<T, gpu::half>)
            return static_cast<double>(host::to_float(number));
        else
            return static_cast<double>(number);
    });
}

/// For an integer type, the number must be in its range, and its fraction is dropped.
template <class Number>
void store_number(const kernel_argument& argument, Number number, std::byte* to) {
    with_type_of(argument, [=]<class T>(T stored) {
        if constexpr (std::is_same_v<T, gpu::half>)
            stored = host::to_half(static_cast<float>(number));
        else
            stored = static_cast<T>(number);
        std::memcpy(to, &stored, sizeof stored);
    });
}

} // namespace hiptune::autotune

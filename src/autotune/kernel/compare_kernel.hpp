#ifndef HIPTUNE_AUTOTUNE_KERNEL_COMPARE_KERNEL_HPP
#define HIPTUNE_AUTOTUNE_KERNEL_COMPARE_KERNEL_HPP

// Compares two arrays on the device, because copying a large output to the host takes longer than timing a config.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "autotune/kernel/compare_arguments.hpp"

#include <hiptune/kernels/prelude.hpp>
#endif

namespace hiptune::gpu::compare {

template <class T>
HIPTUNE_DEVICE double number_of(T number) {
    return static_cast<double>(number);
}
HIPTUNE_DEVICE double number_of(half number) { return to_float(number); }

HIPTUNE_DEVICE double magnitude(double x) { return x < 0 ? -x : x; }

template <class T, class Bits>
HIPTUNE_DEVICE void elements(const arguments& job) {
    outcome own{};
    const u64 step = static_cast<u64>(gridDim.x) * blockDim.x;
    for (u64 i = static_cast<u64>(blockIdx.x) * blockDim.x + threadIdx.x; i < job.count; i += step) {
        const Bits found_bits = static_cast<const Bits*>(job.found)[i];
        if (job.wanted == nullptr) {
            own.checksum += found_bits * (2 * i + 1);
            continue;
        }
        const Bits wanted_bits = static_cast<const Bits*>(job.wanted)[i];
        if (found_bits == wanted_bits) continue;
        const double found = number_of(bit_cast<T>(found_bits));
        const double wanted = number_of(bit_cast<T>(wanted_bits));
        if (found != found && wanted != wanted) continue;
        // Two 64-bit integers that differ can be the same double.
        const double least = job.kind == 'f' ? 0 : 1;
        double gap = magnitude(found - wanted);
        if (gap < least) gap = least;
        const bool is_finite = gap - gap == 0;
        if (!is_finite || gap > job.absolute + job.relative * magnitude(wanted)) {
            if (own.wrong++ == 0) own.inverted_first = ~i;
        } else if (gap > 0) {
            own.total += gap;
            const u64 error = bit_cast<u64>(gap / (magnitude(wanted) + job.typical + 1e-300));
            if (error > own.worst_error_bits) own.worst_error_bits = error;
        }
    }
    if (own.checksum != 0) atomicAdd(&job.result->checksum, own.checksum);
    if (own.wrong != 0) atomicAdd(&job.result->wrong, own.wrong);
    if (own.wrong != 0) atomicMax(&job.result->inverted_first, own.inverted_first);
    if (own.total != 0) atomicAdd(&job.result->total, own.total);
    if (own.total != 0) atomicMax(&job.result->worst_error_bits, own.worst_error_bits);
}

template <class Floating, class Signed, class Unsigned>
HIPTUNE_DEVICE void of_kind(const arguments& job) {
    if (job.kind == 'f') return elements<Floating, Unsigned>(job);
    if (job.kind == 'i') return elements<Signed, Unsigned>(job);
    elements<Unsigned, Unsigned>(job);
}

} // namespace hiptune::gpu::compare

HIPTUNE_KERNEL(256, 1) hiptune_compare(const hiptune::gpu::compare::arguments job) {
    using namespace hiptune::gpu;
    if (job.value_bytes == 1) compare::of_kind<signed char, signed char, unsigned char>(job);
    if (job.value_bytes == 2) compare::of_kind<half, short, unsigned short>(job);
    if (job.value_bytes == 4) compare::of_kind<float, int, u32>(job);
    if (job.value_bytes == 8) compare::of_kind<double, i64, u64>(job);
}

#endif

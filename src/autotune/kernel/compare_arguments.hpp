#ifndef HIPTUNE_AUTOTUNE_KERNEL_COMPARE_ARGUMENTS_HPP
#define HIPTUNE_AUTOTUNE_KERNEL_COMPARE_ARGUMENTS_HPP

#ifndef HIPTUNE_RUNTIME_COMPILED
#include <hiptune/kernels/prelude_types.hpp>
#endif

namespace hiptune::gpu::compare {

/// It starts as zeros.
struct outcome {
    u64 wrong;            ///< The number of values outside the tolerance. A NaN equals only another NaN.
    u64 inverted_first;   ///< The index of the first of them, with every bit flipped.
    double total;         ///< The sum of the other values' differences.
    u64 worst_error_bits; ///< The largest of those differences divided by |wanted| + typical, as the bits of a
                          ///< double.
    u64 checksum;
};

struct arguments {
    const void* found;
    const void* wanted; ///< If it is null, only the checksum of `found` is computed.
    u64 count;
    char kind;
    u32 value_bytes;
    double absolute;
    double relative;
    double typical;
    outcome* result;
};

} // namespace hiptune::gpu::compare

#endif

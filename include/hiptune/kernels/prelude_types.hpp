#ifndef HIPTUNE_KERNELS_PRELUDE_TYPES_HPP
#define HIPTUNE_KERNELS_PRELUDE_TYPES_HPP

// Types that host and device share. Run-time compilers have no standard headers, so none is included.

namespace hiptune::gpu {

using u32 = unsigned int;
using u64 = unsigned long long;
using i64 = long long;

/// IEEE binary16, for storage only.
struct half {
    unsigned short bits;
};

/// Aligned so that both halves move in one access.
template <class T>
struct alignas(2 * sizeof(T)) pair {
    T x, y;
};

template <bool Condition, class IfTrue, class IfFalse>
struct choose {
    using type = IfTrue;
};
template <class IfTrue, class IfFalse>
struct choose<false, IfTrue, IfFalse> {
    using type = IfFalse;
};

/// The unsigned integer that holds 1, 2 or 4 bytes; a 32-bit word for anything larger.
template <unsigned Bytes>
using word_for =
    typename choose<Bytes == 1, unsigned char, typename choose<Bytes == 2, unsigned short, u32>::type>::type;

} // namespace hiptune::gpu

#endif

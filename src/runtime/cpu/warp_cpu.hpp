#ifndef HIPTUNE_RUNTIME_CPU_WARP_CPU_HPP
#define HIPTUNE_RUNTIME_CPU_WARP_CPU_HPP

// Shuffles and votes, in CUDA's form with a mask and in HIP's without one. They are always inlined, because the
// scheduler tells calls without a mask apart by their addresses.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "runtime/cpu/language_cpu.hpp"
#endif

namespace hiptune::runtime::cpu {

using lane_mask = unsigned long long;

/// CUDA source spells "every lane" with 32 bits, which must hold for a warp of 64 too.
inline lane_mask widened(lane_mask members) { return members == 0xffffffffU ? ~0ULL : members; }

inline int own_lane() {
    return static_cast<int>((threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize);
}

/// Returns the value of the lane `from`, or the thread's own if that is outside its group of `width` lanes. A lane
/// that did not take part gives all ones, which is NaN as a floating-point number, because a GPU gives an undefined
/// value.
template <class T>
HIPTUNE_ALWAYS_INLINE T shuffle(lane_mask members, T value, int from, int width,
                                bool may_read_earlier_groups = false) {
    static_assert(sizeof value <= sizeof(lane_mask));
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    const lane_mask present = hiptune_context->meet(bits, widened(members));
    const int first = own_lane() / width * width;
    if (from >= first + width || from < (may_read_earlier_groups ? 0 : first)) return value;
    bits = (present >> from & 1) != 0 ? hiptune_context->offer_of(from) : ~0ULL;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

HIPTUNE_ALWAYS_INLINE lane_mask ballot(lane_mask members, bool vote) {
    const lane_mask present = hiptune_context->meet(vote ? 1 : 0, widened(members));
    lane_mask votes = 0;
    for (int lane = 0; lane < warpSize; ++lane)
        if ((present >> lane & 1) != 0) votes |= hiptune_context->offer_of(lane) << lane;
    return votes;
}

} // namespace hiptune::runtime::cpu

#define HIPTUNE_SHUFFLE(name, from, may_read_earlier_groups)                                                       \
    template <class T>                                                                                             \
    HIPTUNE_ALWAYS_INLINE T name##_sync(unsigned long long members, T value, int operand, int width = warpSize) {  \
        const int lane = hiptune::runtime::cpu::own_lane();                                                        \
        return hiptune::runtime::cpu::shuffle(members, value, from, width, may_read_earlier_groups);               \
    }                                                                                                              \
    template <class T>                                                                                             \
    HIPTUNE_ALWAYS_INLINE T name(T value, int operand, int width = warpSize) {                                     \
        return name##_sync(0, value, operand, width);                                                              \
    }
HIPTUNE_SHUFFLE(__shfl, lane / width * width + (operand & (width - 1)), false)
HIPTUNE_SHUFFLE(__shfl_up, lane - operand, false)
HIPTUNE_SHUFFLE(__shfl_down, lane + operand, false)
HIPTUNE_SHUFFLE(__shfl_xor, lane ^ operand, true)

HIPTUNE_ALWAYS_INLINE unsigned long long __ballot_sync(unsigned long long members, int vote) {
    return hiptune::runtime::cpu::ballot(members, vote != 0);
}
HIPTUNE_ALWAYS_INLINE int __any_sync(unsigned long long members, int vote) {
    return __ballot_sync(members, vote) != 0;
}
HIPTUNE_ALWAYS_INLINE int __all_sync(unsigned long long members, int vote) {
    return __ballot_sync(members, !vote) == 0;
}
HIPTUNE_ALWAYS_INLINE void __syncwarp(unsigned long long members = ~0ULL) { __ballot_sync(members, 0); }
HIPTUNE_ALWAYS_INLINE unsigned long long __ballot(int vote) { return __ballot_sync(0, vote); }
HIPTUNE_ALWAYS_INLINE int __any(int vote) { return __any_sync(0, vote); }
HIPTUNE_ALWAYS_INLINE int __all(int vote) { return __all_sync(0, vote); }
HIPTUNE_ALWAYS_INLINE unsigned long long __activemask() { return __ballot(1); }

#endif

#ifndef HIPTUNE_KERNELS_HISTOGRAM_LANES_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_LANES_HPP

// Cooperation among the lanes of a warp. It changes only the speed, and is left out except on NVIDIA GPUs.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "prelude.hpp"
#endif

namespace hiptune::gpu::histogram {

/// Waits for the other lanes, which must all call it.
///
/// NVIDIA's assembler treats a loop around an atomic as a possible spin lock, and lets the other lanes go on
/// without one that enters it. The parts of the warp then run one after the other until they are made to wait.
/// Waiting for only the lanes of an earlier __activemask() does not rejoin them, and can hang.
HIPTUNE_DEVICE void reconverge() {
#ifdef __CUDA_ARCH__
    __syncwarp();
#endif
}

/// Works like reconverge(), and tells whether the lanes may call that in a branch on the condition. On NVIDIA GPUs,
/// the condition must hold for all of them.
HIPTUNE_DEVICE bool holds_for_warp(bool condition) {
#ifdef __CUDA_ARCH__
    return __all_sync(0xffffffffU, condition);
#else
    return condition;
#endif
}

/// If neighbouring active lanes have the same key and the same amount, the first of them gets the sum and the
/// others get 0.
HIPTUNE_DEVICE int merged_with_neighbours([[maybe_unused]] u32 key, int amount) {
#ifdef __CUDA_ARCH__
    const u32 active = __activemask();
    const u32 lane = threadIdx.x % 32;
    const bool has_same_key = __shfl_up_sync(active, key, 1) == key;
    const bool has_same_amount = __shfl_up_sync(active, amount, 1) == amount;
    const bool follows = (active << 1 >> lane & 1) != 0 && has_same_key && has_same_amount;
    const u32 later_followers = __ballot_sync(active, follows) >> 1 >> lane;
    return follows ? 0 : amount * __ffs(static_cast<int>(~later_followers));
#else
    return amount;
#endif
}

} // namespace hiptune::gpu::histogram

#endif

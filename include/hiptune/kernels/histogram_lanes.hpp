#ifndef HIPTUNE_KERNELS_HISTOGRAM_LANES_HPP
#define HIPTUNE_KERNELS_HISTOGRAM_LANES_HPP

// Cooperation among the lanes of a warp. It changes only the speed, and is left out except on NVIDIA GPUs.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "prelude.hpp"
#endif

namespace hiptune::gpu::histogram {

/// Rejoins the lanes of a warp, which must all call it.
///
/// NVIDIA's assembler treats a loop around an atomic as a possible spin lock, and lets the other lanes go on
/// without one that enters it. The parts of the warp then run one after the other, which halves the speed.
/// __syncwarp() can make them wait for each other and still leave them apart. An aligned instruction cannot, so
/// this is one whose result is unused. The assembler keeps only its WARPSYNC.
HIPTUNE_DEVICE void reconverge() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750 && __CUDACC_VER_MAJOR__ >= 12
    asm volatile("{.reg .b32 a; mov.b32 a, 0; movmatrix.sync.aligned.m8n8.trans.b16 a, a;}" ::: "memory");
#elif defined(__CUDA_ARCH__)
    __syncwarp();
#endif
}

/// Tells whether a lane may take a branch that calls reconverge(). On NVIDIA GPUs, the condition must hold for the
/// whole warp. All lanes must call this.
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

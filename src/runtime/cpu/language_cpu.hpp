#ifndef HIPTUNE_RUNTIME_CPU_LANGUAGE_CPU_HPP
#define HIPTUNE_RUNTIME_CPU_LANGUAGE_CPU_HPP

// The qualifiers, indices, vector types and atomics of CUDA and HIP, for a host compiler. Threads are fibers that
// switch only where they wait, so plain updates are atomic. shared_variables.cpp deals with __shared__.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "runtime/cpu/thread_context.hpp"
#endif

// With g++, this harmless attribute lets the entry point check that the kernel was declared as one. The attribute
// of a template's instance can be read only from a copy.
#if defined(__clang__)
#define __global__
#define HIPTUNE_REQUIRE_KERNEL(...)
#else
#define __global__ __attribute__((no_icf))
#define HIPTUNE_REQUIRE_KERNEL(...)                                                                                \
    __attribute__((copy(+__VA_ARGS__))) void hiptune_copy();                                                       \
    static_assert(__builtin_has_attribute(hiptune_copy, no_icf), "the kernel is not declared __global__");
#endif
#define HIPTUNE_EXPORTED extern "C" __attribute__((visibility("default")))
#define __device__
#define __host__
#define __constant__
#define __forceinline__
#define __noinline__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define HIPTUNE_ALWAYS_INLINE inline __attribute__((always_inline))

typedef unsigned long size_t;

static const hiptune::runtime::cpu::thread_context* hiptune_context;
static int warpSize;

using uint3 = hiptune::runtime::cpu::index3;

// The macros name no member, because a tuning parameter such as block_size is a macro too.
HIPTUNE_ALWAYS_INLINE const uint3& hiptune_thread() { return hiptune_context->thread; }
HIPTUNE_ALWAYS_INLINE const uint3& hiptune_block() { return hiptune_context->block; }
HIPTUNE_ALWAYS_INLINE const uint3& hiptune_block_size() { return hiptune_context->block_size; }
HIPTUNE_ALWAYS_INLINE const uint3& hiptune_grid_size() { return hiptune_context->grid_size; }
#define threadIdx hiptune_thread()
#define blockIdx hiptune_block()
#define blockDim hiptune_block_size()
#define gridDim hiptune_grid_size()

struct dim3 {
    constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
        : x(along_x), y(along_y), z(along_z) {}
    constexpr dim3(uint3 size) : dim3(size.x, size.y, size.z) {}
    unsigned x, y, z;
};

// The alignments are CUDA's, so a misaligned vector access traps here too. As in CUDA, there are no operators.
#define HIPTUNE_VECTORS(name, T)                                                                                   \
    struct name##1 { T x; };                                                                                       \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                                             \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                                  \
    inline name##1 make_##name##1(T x) { return {x}; }                                                             \
    inline name##2 make_##name##2(T x, T y) { return {x, y}; }                                                     \
    inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                                             \
    inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
#define HIPTUNE_VECTORS_WITH_3(name, T)                                                                            \
    struct name##3 { T x, y, z; };                                                                                 \
    HIPTUNE_VECTORS(name, T)
HIPTUNE_VECTORS(uint, unsigned)
HIPTUNE_VECTORS_WITH_3(char, signed char)
HIPTUNE_VECTORS_WITH_3(uchar, unsigned char)
HIPTUNE_VECTORS_WITH_3(short, short)
HIPTUNE_VECTORS_WITH_3(ushort, unsigned short)
HIPTUNE_VECTORS_WITH_3(int, int)
HIPTUNE_VECTORS_WITH_3(long, long)
HIPTUNE_VECTORS_WITH_3(ulong, unsigned long)
HIPTUNE_VECTORS_WITH_3(longlong, long long)
HIPTUNE_VECTORS_WITH_3(ulonglong, unsigned long long)
HIPTUNE_VECTORS_WITH_3(float, float)
HIPTUNE_VECTORS_WITH_3(double, double)

inline void __syncthreads() { hiptune_context->barrier(false); }
inline int __syncthreads_count(int vote) { return hiptune_context->barrier(vote != 0); }
inline int __syncthreads_or(int vote) { return hiptune_context->barrier(vote != 0) != 0; }
inline int __syncthreads_and(int vote) { return hiptune_context->barrier(vote == 0) == 0; }

// A loop that waits for another thread has a fence or an atomic in it, and that thread needs a turn.
inline void __threadfence() { hiptune_context->pause(); }
inline void __threadfence_block() { hiptune_context->pause(); }
inline void __threadfence_system() { hiptune_context->pause(); }
[[noreturn]] inline void __trap() { __builtin_trap(); }
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())

extern "C" {
int printf(const char* format, ...);
void* memcpy(void* destination, const void* source, size_t bytes);
void* memset(void* destination, int byte, size_t bytes);
}

template <class T>
T __ldg(const T* address) {
    return *address;
}

#define HIPTUNE_ATOMIC(name, result)                                                                               \
    template <class T, class Operand>                                                                              \
    T name(T* address, Operand operand) {                                                                          \
        const T old = *address;                                                                                    \
        const T given = static_cast<T>(operand);                                                                   \
        *address = result;                                                                                         \
        return old;                                                                                                \
    }
HIPTUNE_ATOMIC(atomicAdd, old + given)
HIPTUNE_ATOMIC(atomicSub, old - given)
HIPTUNE_ATOMIC(atomicMin, given < old ? given : old)
HIPTUNE_ATOMIC(atomicMax, given > old ? given : old)
HIPTUNE_ATOMIC(atomicAnd, (old & given))
HIPTUNE_ATOMIC(atomicOr, old | given)
HIPTUNE_ATOMIC(atomicXor, old ^ given)
HIPTUNE_ATOMIC(atomicInc, old >= given ? 0 : old + 1)
HIPTUNE_ATOMIC(atomicDec, old == 0 || old > given ? given : old - 1)

/// An exchange that changes nothing may be a thread that spins on a lock, so the holder gets a turn.
template <class T, class Operand>
T atomicExch(T* address, Operand operand) {
    const T old = *address;
    *address = static_cast<T>(operand);
    if (old == *address) hiptune_context->pause();
    return old;
}

template <class T, class Expected, class Replacement>
T atomicCAS(T* address, Expected expected, Replacement replacement) {
    const T old = *address;
    if (old == static_cast<T>(expected))
        *address = static_cast<T>(replacement);
    else
        hiptune_context->pause();
    return old;
}

#endif

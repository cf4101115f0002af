#ifndef HIPTUNE_RUNTIME_CPU_PRELUDE_CPU_HPP
#define HIPTUNE_RUNTIME_CPU_PRELUDE_CPU_HPP

// The prelude for the cpu backend (hiptune/kernels/prelude.hpp describes it). The part of the HIP language that a
// host compiler lacks comes before it, from language_cpu.hpp, warp_cpu.hpp and maths_cpu.hpp.

#ifndef HIPTUNE_RUNTIME_COMPILED
#include "runtime/cpu/warp_cpu.hpp"

#include <hiptune/kernels/half_conversion.hpp>
#endif

#define HIPTUNE_DEVICE inline
#define HIPTUNE_BOUNDS(threads, blocks)
#define HIPTUNE_KERNEL(threads, blocks) extern "C" __global__ void
#define HIPTUNE_UNROLL

namespace hiptune::gpu {

template <class T>
T* shared_memory() {
    return static_cast<T*>(hiptune_context->shared);
}

inline unsigned warp_size() { return hiptune_context->warp_size; }

template <class T>
T shuffle_xor(T value, unsigned mask) {
    return __shfl_xor_sync(~0ULL, value, static_cast<int>(mask));
}

inline void fence() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void pause() { hiptune_context->pause(); }
inline void add_release(u32* counter, u32 amount) { *counter += amount; }
inline void wait_acquire(const u32* counter, u32 count) {
    while (*static_cast<const volatile u32*>(counter) < count) pause();
}

inline void assume(bool condition) {
    if (!condition) __builtin_trap();
}

template <class To, class From>
To bit_cast(const From& from) {
    return __builtin_bit_cast(To, from);
}

/// Traps on an access that is not aligned to its size, as a GPU does. The host would allow it.
template <class T>
T* aligned(T* address) {
    if (reinterpret_cast<u64>(address) % sizeof(T) != 0) __builtin_trap();
    return address;
}

template <class T>
T load_streaming(const T* address) {
    return *aligned(address);
}

template <class T>
T load_constant(const T* address) {
    return *aligned(address);
}

template <class T>
void store_streaming(T* address, T value) {
    *aligned(address) = value;
}

/// This reads the address, so that a prefetch outside its buffer hits a guard page.
inline void prefetch(const void* address) { static_cast<void>(*static_cast<const volatile char*>(address)); }

/// This overwrites the line, so that discarding data that is still needed corrupts the result.
inline void discard(void* line) { __builtin_memset(line, 0xFF, 128); }

inline void issue_loads() {}
inline void let_next_start() {}
inline void wait_for_previous() {}

using host::to_float;
using host::to_half;
inline pair<float> to_float(pair<half> value) { return {to_float(value.x), to_float(value.y)}; }
inline pair<half> to_half(pair<float> value) { return {to_half(value.x), to_half(value.y)}; }

/// Casting a value that is out of range is undefined, so such a value is replaced by 0.
inline u32 to_index(double position) { return static_cast<u32>(position >= 0 && position < 0x1p32 ? position : 0); }

inline u64 multiply_high(u64 a, u64 b) { return static_cast<u64>(static_cast<__uint128_t>(a) * b >> 64); }

} // namespace hiptune::gpu

namespace hiptune::runtime::cpu {

/// Takes one argument after another from a launch's array, each with the type of the kernel's parameter.
template <class Kernel, class... Taken>
void call_with(Kernel kernel, void (* /*rest*/)(), void** /*arguments*/, const Taken&... taken) {
    kernel(taken...);
}

template <class Kernel, class Next, class... Rest, class... Taken>
void call_with(Kernel kernel, void (* /*rest*/)(Next, Rest...), void** arguments, const Taken&... taken) {
    call_with(kernel, static_cast<void (*)(Rest...)>(nullptr), arguments + 1, taken...,
              *static_cast<const Next*>(*arguments));
}

/// The stand-in for a symbol that the source does not declare has this member, and gets the size 0.
template <class T>
auto symbol_bytes(const volatile T* absent, int /*preferred*/) -> decltype(absent->hiptune_none * 0UL) {
    return 0;
}
template <class T>
unsigned long symbol_bytes(const volatile T* /*address*/, long /*fallback*/) {
    return sizeof(T);
}

/// Each `extern __shared__` array becomes a static pointer, which is registered here when it is first reached.
static void** dynamic_arrays[256];
static int dynamic_array_count;

template <class T>
T* dynamic_array(T*& pointer) {
    if (dynamic_array_count == 256) __builtin_trap();
    dynamic_arrays[dynamic_array_count++] = (void**)&pointer;
    return static_cast<T*>(hiptune_context != nullptr ? hiptune_context->shared : nullptr);
}

template <class Kernel>
void enter(Kernel kernel, const thread_context* context, void** arguments) {
    hiptune_context = context;
    warpSize = static_cast<int>(context->warp_size);
    for (int i = 0; i < dynamic_array_count; ++i) *dynamic_arrays[i] = context->shared;
    call_with(kernel, kernel, arguments);
}

} // namespace hiptune::runtime::cpu

#endif

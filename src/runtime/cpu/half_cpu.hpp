#ifndef HIPTUNE_RUNTIME_CPU_HALF_CPU_HPP
#define HIPTUNE_RUNTIME_CPU_HALF_CPU_HPP

// What <cuda_fp16.h> and <hip/hip_fp16.h> give on the cpu backend: the types, their conversions and their
// arithmetic.

struct __half {
    __half() = default;
    __half(float value) : bits(hiptune::host::to_half(value).bits) {}
    operator float() const { return hiptune::host::to_float({bits}); }

    __half& operator+=(__half other) { return *this = *this + other; }
    __half& operator-=(__half other) { return *this = *this - other; }
    __half& operator*=(__half other) { return *this = *this * other; }
    __half& operator/=(__half other) { return *this = *this / other; }

    unsigned short bits;
};

struct alignas(4) __half2 {
    __half x, y;
};

using half = __half;
using half2 = __half2;

inline __half __float2half(float x) { return x; }
inline __half __float2half_rn(float x) { return x; }
inline float __half2float(__half x) { return x; }
inline __half __hadd(__half a, __half b) { return a + b; }
inline __half __hsub(__half a, __half b) { return a - b; }
inline __half __hmul(__half a, __half b) { return a * b; }
inline __half __hfma(__half a, __half b, __half c) { return fmaf(a, b, c); }
inline __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
inline __half2 __float2half2_rn(float x) { return {x, x}; }
inline __half2 __float22half2_rn(float2 both) { return {both.x, both.y}; }
inline float2 __half22float2(__half2 both) { return {both.x, both.y}; }
inline float __low2float(__half2 both) { return both.x; }
inline float __high2float(__half2 both) { return both.y; }
inline __half2 __hadd2(__half2 a, __half2 b) { return {a.x + b.x, a.y + b.y}; }
inline __half2 __hsub2(__half2 a, __half2 b) { return {a.x - b.x, a.y - b.y}; }
inline __half2 __hmul2(__half2 a, __half2 b) { return {a.x * b.x, a.y * b.y}; }
inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }

#endif

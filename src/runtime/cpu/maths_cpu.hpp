#ifndef HIPTUNE_RUNTIME_CPU_MATHS_CPU_HPP
#define HIPTUNE_RUNTIME_CPU_MATHS_CPU_HPP

// The maths functions and the arithmetic intrinsics that both CUDA and HIP have. The host's C library computes
// them, so the fast intrinsics are more accurate here than on a GPU.

// Each function has a double and a float form with C's names, and a float overload as in C++. An integer argument
// would be ambiguous between those, so the template takes it as a double.
#define HIPTUNE_MATHS_1(name)                                                                                      \
    extern "C" double name(double) noexcept;                                                                       \
    extern "C" float name##f(float) noexcept;                                                                      \
    inline float name(float x) { return name##f(x); }                                                              \
    template <class T, class = decltype(T() % 2)>                                                                  \
    double name(T x) {                                                                                             \
        return name(static_cast<double>(x));                                                                       \
    }
#define HIPTUNE_MATHS_2(name)                                                                                      \
    extern "C" double name(double, double) noexcept;                                                               \
    extern "C" float name##f(float, float) noexcept;                                                               \
    template <class A, class B, class Sum = decltype(A() + B())>                                                   \
    auto name(A x, B y) -> decltype(static_cast<double>(x), Sum() / 1.0F) {                                        \
        return name(static_cast<double>(x), static_cast<double>(y));                                               \
    }

HIPTUNE_MATHS_1(acos)
HIPTUNE_MATHS_1(acosh)
HIPTUNE_MATHS_1(asin)
HIPTUNE_MATHS_1(asinh)
HIPTUNE_MATHS_1(atan)
HIPTUNE_MATHS_1(atanh)
HIPTUNE_MATHS_1(cbrt)
HIPTUNE_MATHS_1(ceil)
HIPTUNE_MATHS_1(cos)
HIPTUNE_MATHS_1(cosh)
HIPTUNE_MATHS_1(erf)
HIPTUNE_MATHS_1(erfc)
HIPTUNE_MATHS_1(exp)
HIPTUNE_MATHS_1(exp10)
HIPTUNE_MATHS_1(exp2)
HIPTUNE_MATHS_1(expm1)
HIPTUNE_MATHS_1(fabs)
HIPTUNE_MATHS_1(floor)
HIPTUNE_MATHS_1(lgamma)
HIPTUNE_MATHS_1(log)
HIPTUNE_MATHS_1(log10)
HIPTUNE_MATHS_1(log1p)
HIPTUNE_MATHS_1(log2)
HIPTUNE_MATHS_1(nearbyint)
HIPTUNE_MATHS_1(rint)
HIPTUNE_MATHS_1(round)
HIPTUNE_MATHS_1(sin)
HIPTUNE_MATHS_1(sinh)
HIPTUNE_MATHS_1(sqrt)
HIPTUNE_MATHS_1(tan)
HIPTUNE_MATHS_1(tanh)
HIPTUNE_MATHS_1(tgamma)
HIPTUNE_MATHS_1(trunc)
HIPTUNE_MATHS_2(atan2)
HIPTUNE_MATHS_2(copysign)
HIPTUNE_MATHS_2(fdim)
HIPTUNE_MATHS_2(fmax)
HIPTUNE_MATHS_2(fmin)
HIPTUNE_MATHS_2(fmod)
HIPTUNE_MATHS_2(hypot)
HIPTUNE_MATHS_2(nextafter)
HIPTUNE_MATHS_2(pow)
HIPTUNE_MATHS_2(remainder)

#define HIPTUNE_DERIVED_1(name, formula)                                                                           \
    inline double name(double x) { return formula; }                                                               \
    inline float name##f(float x) { return static_cast<float>(formula); }                                          \
    inline float name(float x) { return name##f(x); }
HIPTUNE_DERIVED_1(rsqrt, 1 / sqrt(x))
HIPTUNE_DERIVED_1(rcbrt, 1 / cbrt(x))
HIPTUNE_DERIVED_1(sinpi, sin(3.14159265358979323846 * fmod(x, 2)))
HIPTUNE_DERIVED_1(cospi, cos(3.14159265358979323846 * fmod(x, 2)))
HIPTUNE_DERIVED_1(normcdf, erfc(-0.70710678118654752440 * x) / 2)

extern "C" {
double fma(double, double, double) noexcept;
float fmaf(float, float, float) noexcept;
void sincos(double, double*, double*) noexcept;
void sincosf(float, float*, float*) noexcept;
double ldexp(double, int) noexcept;
float ldexpf(float, int) noexcept;
double frexp(double, int*) noexcept;
float frexpf(float, int*) noexcept;
double modf(double, double*) noexcept;
float modff(float, float*) noexcept;
long lrint(double) noexcept;
long lrintf(float) noexcept;
long lround(double) noexcept;
long lroundf(float) noexcept;
}
inline float fma(float a, float b, float c) { return fmaf(a, b, c); }
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
inline void sincospi(double x, double* sine, double* cosine) { *sine = sinpi(x), *cosine = cospi(x); }
inline void sincospif(float x, float* sine, float* cosine) { *sine = sinpif(x), *cosine = cospif(x); }
inline bool isnan(double x) { return __builtin_isnan(x); }
inline bool isinf(double x) { return __builtin_isinf(x); }
inline bool isfinite(double x) { return __builtin_isfinite(x); }
inline bool signbit(double x) { return __builtin_signbit(x); }

inline int abs(int x) { return x < 0 ? -x : x; }
inline long abs(long x) { return x < 0 ? -x : x; }
inline long long abs(long long x) { return x < 0 ? -x : x; }
inline float abs(float x) { return fabsf(x); }
inline double abs(double x) { return fabs(x); }
inline long labs(long x) { return abs(x); }
inline long long llabs(long long x) { return abs(x); }

// As on a GPU, the arguments may have different types, and a NaN loses to a number.
template <class A, class B, class Common = decltype(A() + B()), class = decltype(static_cast<double>(A()))>
Common min(A a, B b) {
    return static_cast<Common>(b) < static_cast<Common>(a) || a != a ? b : a;
}
template <class A, class B, class Common = decltype(A() + B()), class = decltype(static_cast<double>(A()))>
Common max(A a, B b) {
    return static_cast<Common>(b) > static_cast<Common>(a) || a != a ? b : a;
}

#define HIPTUNE_INTRINSIC(Result, name, parameters, formula)                                                       \
    inline Result name parameters { return formula; }
HIPTUNE_INTRINSIC(float, __fdividef, (float a, float b), a / b)
HIPTUNE_INTRINSIC(float, fdividef, (float a, float b), a / b)
HIPTUNE_INTRINSIC(float, __saturatef, (float x), fminf(fmaxf(x, 0), 1))
HIPTUNE_INTRINSIC(float, __fadd_rn, (float a, float b), a + b)
HIPTUNE_INTRINSIC(float, __fsub_rn, (float a, float b), a - b)
HIPTUNE_INTRINSIC(float, __fmul_rn, (float a, float b), (a * b))
HIPTUNE_INTRINSIC(float, __fdiv_rn, (float a, float b), a / b)
HIPTUNE_INTRINSIC(float, __fmaf_rn, (float a, float b, float c), fmaf(a, b, c))
HIPTUNE_INTRINSIC(float, __frcp_rn, (float x), 1 / x)
HIPTUNE_INTRINSIC(float, __fsqrt_rn, (float x), sqrtf(x))
HIPTUNE_INTRINSIC(float, __frsqrt_rn, (float x), rsqrtf(x))
HIPTUNE_INTRINSIC(double, __dadd_rn, (double a, double b), a + b)
HIPTUNE_INTRINSIC(double, __dmul_rn, (double a, double b), (a * b))
HIPTUNE_INTRINSIC(double, __fma_rn, (double a, double b, double c), fma(a, b, c))
HIPTUNE_INTRINSIC(int, __float2int_rn, (float x), static_cast<int>(rintf(x)))
HIPTUNE_INTRINSIC(int, __float2int_rz, (float x), static_cast<int>(x))
HIPTUNE_INTRINSIC(int, __float2int_rd, (float x), static_cast<int>(floorf(x)))
HIPTUNE_INTRINSIC(int, __float2int_ru, (float x), static_cast<int>(ceilf(x)))
HIPTUNE_INTRINSIC(unsigned, __float2uint_rn, (float x), static_cast<unsigned>(rintf(x)))
HIPTUNE_INTRINSIC(unsigned, __float2uint_rz, (float x), static_cast<unsigned>(x))
HIPTUNE_INTRINSIC(int, __double2int_rn, (double x), static_cast<int>(rint(x)))
HIPTUNE_INTRINSIC(float, __int2float_rn, (int x), static_cast<float>(x))
HIPTUNE_INTRINSIC(float, __uint2float_rn, (unsigned x), static_cast<float>(x))
HIPTUNE_INTRINSIC(int, __float_as_int, (float x), __builtin_bit_cast(int, x))
HIPTUNE_INTRINSIC(unsigned, __float_as_uint, (float x), __builtin_bit_cast(unsigned, x))
HIPTUNE_INTRINSIC(float, __int_as_float, (int x), __builtin_bit_cast(float, x))
HIPTUNE_INTRINSIC(float, __uint_as_float, (unsigned x), __builtin_bit_cast(float, x))
HIPTUNE_INTRINSIC(long long, __double_as_longlong, (double x), __builtin_bit_cast(long long, x))
HIPTUNE_INTRINSIC(double, __longlong_as_double, (long long x), __builtin_bit_cast(double, x))
HIPTUNE_INTRINSIC(int, __popc, (unsigned x), __builtin_popcount(x))
HIPTUNE_INTRINSIC(int, __popcll, (unsigned long long x), __builtin_popcountll(x))
HIPTUNE_INTRINSIC(int, __clz, (int x), x == 0 ? 32 : __builtin_clz(x))
HIPTUNE_INTRINSIC(int, __clzll, (long long x), x == 0 ? 64 : __builtin_clzll(x))
HIPTUNE_INTRINSIC(int, __ffs, (int x), __builtin_ffs(x))
HIPTUNE_INTRINSIC(int, __ffsll, (long long x), __builtin_ffsll(x))
HIPTUNE_INTRINSIC(int, __mul24, (int a, int b), (a << 8 >> 8) * (b << 8 >> 8))
HIPTUNE_INTRINSIC(unsigned, __umul24, (unsigned a, unsigned b), (a & 0xffffff) * (b & 0xffffff))
HIPTUNE_INTRINSIC(int, __mulhi, (int a, int b), static_cast<long long>(a) * b >> 32)
HIPTUNE_INTRINSIC(unsigned, __umulhi, (unsigned a, unsigned b), static_cast<unsigned long long>(a) * b >> 32)
HIPTUNE_INTRINSIC(unsigned long long, __umul64hi, (unsigned long long a, unsigned long long b),
                  static_cast<__uint128_t>(a) * b >> 64)
HIPTUNE_INTRINSIC(unsigned, __funnelshift_l, (unsigned low, unsigned high, unsigned n),
                  (static_cast<unsigned long long>(high) << 32 | low) << (n & 31) >> 32)
HIPTUNE_INTRINSIC(unsigned, __funnelshift_r, (unsigned low, unsigned high, unsigned n),
                  (static_cast<unsigned long long>(high) << 32 | low) >> (n & 31))

inline unsigned long long __brevll(unsigned long long x) {
    unsigned long long reversed = 0;
    for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (x >> bit & 1);
    return reversed;
}
inline unsigned __brev(unsigned x) { return static_cast<unsigned>(__brevll(x) >> 32); }

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    const unsigned long long bytes = static_cast<unsigned long long>(high) << 32 | low;
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf

#endif

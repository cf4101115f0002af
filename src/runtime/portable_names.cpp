#include "runtime/portable_names.hpp"

#include "base/digest.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace hiptune::runtime {
namespace {

// Each line is a name and its type. The 64-bit types are those of NVIDIA's and AMD's own run-time headers.
constexpr std::string_view types = R"(int8_t signed char
uint8_t unsigned char
int16_t short
uint16_t unsigned short
int32_t int
uint32_t unsigned
int64_t long long
uint64_t unsigned long long
intptr_t long
uintptr_t unsigned long
ptrdiff_t long
size_t unsigned long
uint unsigned
ushort unsigned short
uchar unsigned char)";

// Each line is a macro's name and its text. The other two lists give one vendor the other's warp functions.
constexpr std::string_view constants = R"(NULL nullptr
CHAR_BIT 8
SHRT_MAX 32767
USHRT_MAX 65535
INT_MAX 2147483647
INT_MIN (-2147483647 - 1)
UINT_MAX 4294967295U
LLONG_MAX 9223372036854775807LL
LLONG_MIN (-9223372036854775807LL - 1)
ULLONG_MAX 18446744073709551615ULL
INT32_MAX 2147483647
INT32_MIN (-2147483647 - 1)
UINT32_MAX 4294967295U
INT64_MAX 9223372036854775807LL
UINT64_MAX 18446744073709551615ULL
FLT_MAX 0x1.fffffep127F
FLT_MIN 0x1p-126F
FLT_EPSILON 0x1p-23F
DBL_MAX 0x1.fffffffffffffp1023
DBL_MIN 0x1p-1022
DBL_EPSILON 0x1p-52
INFINITY __int_as_float(0x7f800000)
HUGE_VALF __int_as_float(0x7f800000)
NAN __int_as_float(0x7fc00000)
CUDART_INF_F __int_as_float(0x7f800000)
CUDART_NAN_F __int_as_float(0x7fc00000)
CUDART_PI_F 3.14159265358979323846F
M_PI 3.14159265358979323846
M_PI_2 1.57079632679489661923
M_E 2.71828182845904523536
M_LN2 0.69314718055994530942
M_SQRT2 1.41421356237309504880
M_SQRT1_2 0.70710678118654752440
hipThreadIdx_x threadIdx.x
hipThreadIdx_y threadIdx.y
hipThreadIdx_z threadIdx.z
hipBlockIdx_x blockIdx.x
hipBlockIdx_y blockIdx.y
hipBlockIdx_z blockIdx.z
hipBlockDim_x blockDim.x
hipBlockDim_y blockDim.y
hipBlockDim_z blockDim.z
hipGridDim_x gridDim.x
hipGridDim_y gridDim.y
hipGridDim_z gridDim.z
HIP_DYNAMIC_SHARED(type,name) extern __shared__ type name[];)";

constexpr std::string_view hip_functions_on_cuda = R"(__shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
__shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
__shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
__shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
__ballot(...) __ballot_sync(__activemask(), __VA_ARGS__)
__any(...) __any_sync(__activemask(), __VA_ARGS__)
__all(...) __all_sync(__activemask(), __VA_ARGS__))";

// An AMD wavefront runs in lockstep, so the mask adds nothing. ROCm has these functions only from 6.2 on, and then
// refuses the 32-bit mask of CUDA source.
constexpr std::string_view cuda_functions_on_hip = R"(__shfl_sync(mask,...) __shfl(__VA_ARGS__)
__shfl_up_sync(mask,...) __shfl_up(__VA_ARGS__)
__shfl_down_sync(mask,...) __shfl_down(__VA_ARGS__)
__shfl_xor_sync(mask,...) __shfl_xor(__VA_ARGS__)
__ballot_sync(mask,...) __ballot(__VA_ARGS__)
__any_sync(mask,...) __any(__VA_ARGS__)
__all_sync(mask,...) __all(__VA_ARGS__)
__activemask() __ballot(1)
__syncwarp(...) (__builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront"), __builtin_amdgcn_wave_barrier())
__trap() __builtin_trap()
__align__(bytes) __attribute__((aligned(bytes)))
assert(condition) ((condition) ? (void)0 : __builtin_trap()))";

constexpr std::string_view empty_headers =
    "assert.h cassert cfloat climits cstddef cstdint cstdio cstdlib cstring float.h inttypes.h limits.h math.h "
    "stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h cmath cuda.h cuda_runtime.h cuda_runtime_api.h "
    "device_functions.h device_launch_parameters.h math_constants.h vector_functions.h vector_types.h "
    "hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_vector_types.h hip/math_functions.h hip/hip_math_constants.h";

/// <cmath> puts these into namespace std.
constexpr std::string_view standard_functions =
    "abs acos asin atan atan2 cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 fabs floor fma fmax fmin fmod "
    "hypot "
    "isfinite isinf isnan log log10 log1p log2 pow rint round sin sinh sqrt tan tanh trunc";

} // namespace

std::string missing_definitions(const scanned_source& source, std::string_view backend) {
    std::string text;
    const auto add = [&](std::string_view table, std::string_view format) {
        for (const std::string& line : split(table, '\n')) {
            const std::string name = line.substr(0, line.find_first_of(" ("));
            if (source.mentions(name) && !source.declares(name))
                text += fmt::format(fmt::runtime(format), name, line, line.substr(name.size()));
        }
    };
    constexpr std::string_view macro = "#ifndef {0}\n#define {1}\n#endif\n";
    add(types, "typedef{2} {0}; namespace std {{ using ::{0}; }}\n");
    add(constants, macro);
    if (backend != "cpu") add(backend == "hip" ? cuda_functions_on_hip : hip_functions_on_cuda, macro);
    return text;
}

std::map<std::string, std::string> stand_in_headers(const scanned_source& source, std::string_view backend) {
    std::map<std::string, std::string> known;
    for (const std::string& name : split(empty_headers, ' ')) known[name] = "\n";
    for (const std::string& name : split(standard_functions, ' '))
        if (source.mentions(name)) known["cmath"] += fmt::format("namespace std {{ using ::{}; }}\n", name);
    // hipRTC has half precision built in, the cpu backend adds its own text, and NVRTC finds it among the toolkit's
    // headers.
    known["hip/hip_fp16.h"] = backend == "cuda" ? "#include <cuda_fp16.h>\n" : "\n";
    if (backend != "cuda") known["cuda_fp16.h"] = "\n";
    std::erase_if(known, [&](const auto& entry) { return !source.system_headers().contains(entry.first); });
    return known;
}

const std::string& portable_names_digest() {
    static const std::string hash =
        digest({types, constants, hip_functions_on_cuda, cuda_functions_on_hip, empty_headers, standard_functions});
    return hash;
}

} // namespace hiptune::runtime

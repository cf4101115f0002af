#pragma once

// Kernels in everyday CUDA and HIP. Each checks its own results, and stores the line of a check that fails.

#include <hiptune/kernel.hpp>

namespace hiptune::test {

/// Each is launched as one block of 64 threads with 256 bytes of dynamic shared memory. `data` starts as zeros.
inline std::vector<kernel_source> everyday_kernels() {
    const auto kernel_with = [](const std::string& name, const std::string& preamble, const std::string& body) {
        return kernel_source{name, preamble +
                                       "\n#define CHECK(...) if (!(__VA_ARGS__)) atomicMax(data, __LINE__)\n"
                                       "__global__ void " +
                                       name +
                                       "(int* data) {\n"
                                       "const int i = threadIdx.x, zero = data[63]; (void)i;\n" +
                                       body + "}"};
    };
    return {kernel_with("maths", "#include <math.h>\n#include <cfloat>\n#include <cmath>", R"(
            const float two = 2 + zero;
            CHECK(fabsf(sqrtf(two) * rsqrtf(two) - 1) < 1e-6f && fabs(std::sqrt(2.0 * two) - 2) < 1e-15);
            CHECK(fabsf(__expf(logf(two)) - 2) < 1e-5f && fabsf(powf(two, 3) - 8) < 1e-5f);
            CHECK(sizeof(sin(two)) == 4 && sizeof(fmax(two, two)) == 4 && sizeof(pow(two, two)) == 4);
            CHECK(sizeof(fmax(2.0, 1.0)) == 8 && sizeof(cos(1.0)) == 8);
            float sine, cosine;
            sincosf(two * float(M_PI) / 12, &sine, &cosine);
            CHECK(fabsf(sine - 0.5f) < 1e-6f && fmaf(two, 3, 1) == 7 && floorf(-two / 4) == -1);
            CHECK(min(zero, 3) == 0 && max(zero + 5u, 3u) == 5 && min(two, FLT_MAX) == 2 && abs(zero - 3) == 3);
            CHECK(isnan(NAN + two) && isinf(INFINITY + two) && fminf(NAN, two) == 2 && __saturatef(two) == 1);
            CHECK(__popc(zero + 7) == 3 && __clz(zero + 1) == 31 && __ffs(zero + 8) == 4 && __brev(1) == 1u << 31);
            CHECK(__float_as_int(two) == 0x40000000 && __umulhi(1u << 31, 6) == 3 && __float2int_rn(2.5f) == 2);)"),
            kernel_with("types", "#include <stdint.h>\n#include <cstdint>\n#include <cuda_runtime.h>", R"(
            CHECK(sizeof(uint8_t) == 1 && sizeof(std::int16_t) == 2 && sizeof(uint64_t) == 8 && sizeof(size_t) == 8);
            CHECK(alignof(float4) == 16 && sizeof(float3) == 12 && alignof(double2) == 16 && sizeof(uchar4) == 4);
            if (i == 0) reinterpret_cast<int4*>(data)[1] = make_int4(1, 2, 3, 4);
            __syncthreads();
            CHECK(data[6] == 3 && make_float2(1, 2).y == 2 && __ldg(data + 62) == zero);
            const dim3 size = blockDim;
            CHECK(size.x == 64 && size.y == 1);)"),
            kernel_with("shared",
                        "#include <hip/hip_runtime.h>\n__constant__ int offsets[2] = {3, 4};\n"
                        "extern __shared__ int outer[];",
                        R"(
            extern __shared__ int inner[];
            __shared__ int fixed[64];
            inner[i] = i, fixed[i] = 2 * i;
            CHECK(__syncthreads_count(i < 5) == 5);
            CHECK(outer[63 - i] == 63 - i && fixed[63 - i] == 2 * (63 - i) && offsets[i % 2] == 3 + i % 2);
            const int any = __syncthreads_or(i == 9), all = __syncthreads_and(i != 9);
            CHECK(any && !all);)"),
            kernel_with("warps", "", R"(
            const int lane = i % warpSize, first = i - lane;
            int sum = i;
            for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
            CHECK(lane != 0 || sum == warpSize * first + warpSize * (warpSize - 1) / 2);
            const int third = __shfl_sync(0xffffffff, i, 3), before = __shfl_up_sync(0xffffffff, i, 1, 8);
            CHECK(third == first + 3 && before == (i % 8 == 0 ? i : i - 1));
            const double other = __shfl_xor(i + 0.5, 1);
            CHECK(other == (i ^ 1) + 0.5);
            const unsigned long long votes = __ballot_sync(0xffffffff, lane % 16 == 1);
            CHECK(__popcll(votes) == warpSize / 16 && (votes & 2) != 0);
            const int any = __any_sync(0xffffffff, lane == 5), all = __all(lane != 5);
            CHECK(any && !all);
            __syncwarp();)"),
            kernel_with("atomics", "", R"(
            unsigned* const words = reinterpret_cast<unsigned*>(data);
            atomicSub(data + 1, 2), atomicMin(data + 2, -i), atomicOr(words + 3, 1u << i % 8);
            atomicXor(data + 4, i == 3 ? 5 : 0), atomicInc(words + 5, 9), atomicDec(words + 6, 99);
            atomicExch(data + 7, 4), atomicAdd(reinterpret_cast<float*>(data + 8), 0.5f);
            __syncthreads();
            CHECK(data[1] == -128 && data[2] == -63 && data[3] == 255 && data[4] == 5 && data[5] == 4);
            CHECK(data[6] == 36 && data[7] == 4 && __int_as_float(data[8]) == 32);
            __syncthreads();
            atomicAnd(words + 3, 15u);
            __syncthreads();
            CHECK(data[3] == 15);)"),
            kernel_with("halves", "#include <cuda_fp16.h>", R"(
            const __half third = __float2half((1 + zero) / 3.0f);
            CHECK(__half2float(third) == 0.333251953125f && __half2float(__hadd(third, third)) == 0.66650390625f);
            CHECK(__high2float(__hmul2(__floats2half2_rn(1, 2), __float2half2_rn(3))) == 6);)")};
}

} // namespace hiptune::test

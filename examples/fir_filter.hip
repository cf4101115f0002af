// A finite impulse response filter: out[i] is the sum of weights[k] * in[i + k]. fir_filter.json tunes it.

#include <hip/hip_runtime.h>

__constant__ float weights[TAPS];

// Each thread computes PerThread outputs, a block apart. With Staged, the block first copies its input to shared
// memory.
template <int PerThread, bool Staged>
__global__ void fir_filter(float* out, const float* __restrict__ in, unsigned count) {
    extern __shared__ float staged[];
    const unsigned outputs = PerThread * blockDim.x;
    const unsigned first = blockIdx.x * outputs;
    if (Staged) {
        for (unsigned i = threadIdx.x; i < min(outputs, count - first) + TAPS - 1; i += blockDim.x)
            staged[i] = in[first + i];
        __syncthreads();
    }
#pragma unroll
    for (unsigned n = 0; n < PerThread; ++n) {
        const unsigned i = n * blockDim.x + threadIdx.x;
        if (first + i >= count) return;
        float sum = 0;
#pragma unroll
        for (unsigned k = 0; k < TAPS; ++k)
            sum = fmaf(weights[k], Staged ? staged[i + k] : __ldg(&in[first + i + k]), sum);
        out[first + i] = sum;
    }
}

// Every config's output is compared with this kernel's.
__global__ void fir_filter_reference(float* out, const float* in, unsigned count) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    double sum = 0;
    for (unsigned k = 0; k < TAPS; ++k) sum += static_cast<double>(weights[k]) * in[i + k];
    out[i] = static_cast<float>(sum);
}

#include "runtime/gpu/lowered_names.hpp"
#include "runtime/kernel_cache.hpp"
#include "test/runtime/everyday_kernels.hpp"
#include "test/support/described_gpu.hpp"
#include "test/support/test_device.hpp"

#include <hiptune/fft.hpp>

#include <complex>

namespace hiptune::test {
namespace {

class kernel_language : public device_test {};
HIPTUNE_TEST_ON(kernel_language, "warp32", "warp64", "gpu");

TEST_P(kernel_language, everyday_cuda_and_hip_give_the_right_values) {
    for (const kernel_source& source : everyday_kernels()) {
        const buffer data(owner(), std::vector(64, 0));
        kernel(owner(), source).launch({1, 64, 256}, {}, data.data());
        EXPECT_EQ(data.to_vector<int>().front(), 0) << "that line of " << source.name << " does not hold";
    }
}

TEST_P(kernel_language, what_a_gpu_would_refuse_for_its_name_or_linkage_is_refused) {
    for (const kernel_source& source :
         {kernel_source{"plain", "__device__ void plain(int* data) { *data = 1; }"},
          kernel_source{"typed<int>", "template <class T> __device__ void typed(T* data) { *data = 1; }"},
          kernel_source{"hidden", "namespace inner { __global__ void hidden(int*) {} }"},
          kernel_source{"lacks",
                        "__device__ int missing();\n__global__ void lacks(int* data) { *data = missing(); }"}})
        EXPECT_THROW(kernel(owner(), source), error) << source.name;
}

TEST_P(kernel_language, a_kernel_can_test_an_argument_for_null) {
    const buffer data(owner(), std::vector{0});
    kernel(owner(), {"either", "__global__ void either(int* data, int* other) { *data = other ? *other : 7; }"})
        .launch({1, 1}, {}, data.data(), nullptr);
    EXPECT_EQ(data.to_vector<int>().front(), 7);
}

TEST_P(kernel_language, kernels_from_one_template_share_no_variables) {
    const std::string text = "template <int N> __global__ void store(int* data) {\n"
                             "extern __shared__ int staged[]; *staged = N * FACTOR; *data = *staged; }";
    const buffer data(owner(), std::vector{0});
    for (const int factor : {1, 1, 2, 3}) {
        kernel(owner(), {"store<5>", text, {"-DFACTOR=" + std::to_string(factor)}})
            .launch({1, 1, 4}, {}, data.data());
        EXPECT_EQ(data.to_vector<int>().front(), 5 * factor);
    }
}

TEST_P(kernel_language, an_fft_callback_can_use_it) {
    const fft_problem problem{.lengths = {4}, .load_callback = R"(
        __device__ input_value load_callback(input_buffer in, u64 offset, void*) {
            const float2 both = make_float2(sqrtf(in.get(offset).x), min(in.get(offset).y, 0.0f));
            return {both.x, both.y};
        })"};
    const buffer input(owner(), std::vector<std::complex<float>>(4, {9, 1}));
    const buffer output(owner(), 4 * sizeof(std::complex<float>));
    fft_plan(owner(), problem).execute(input.data(), output.data());
    EXPECT_LT(std::abs(output.to_vector<std::complex<float>>().front() - 12.0F), 1e-5);
}

class vendor_language : public testing::TestWithParam<const char*> {};
HIPTUNE_TEST_ON(vendor_language, "hip", "cuda");

TEST_P(vendor_language, what_runs_on_the_cpu_backend_compiles) {
    if (!runtime::backend_is_built(GetParam())) GTEST_SKIP() << "this build has no " << GetParam() << " backend";
    const device_info target = described_gpu(GetParam());
    for (const kernel_source& source : everyday_kernels())
        EXPECT_NO_THROW(static_cast<void>(runtime::cached_kernel(target.backend, target.target, source).binary()))
            << source.name;
}

TEST_P(vendor_language, the_mangled_names_of_a_template_and_its_symbols_are_found) {
    if (!runtime::backend_is_built(GetParam())) GTEST_SKIP() << "this build has no " << GetParam() << " backend";
    const device_info target = described_gpu(GetParam());
    const kernel_source source{"image::scale<float, 1>",
                               "__constant__ float factor;\nnamespace image { __device__ float offset;\n"
                               "template <class T, bool Adds> __global__ void scale(T* data) {\n"
                               "*data = *data * factor * EXTRA + Adds * offset; } }",
                               {"-std=c++11", "-DEXTRA=2", "--use_fast_math"},
                               "scale.cu",
                               {"factor", "image::offset", "absent"}};
    EXPECT_EQ(runtime::lowered_names_in(runtime::cached_kernel(target.backend, target.target, source).binary()),
              (runtime::lowered_names{{source.name, "_ZN5image5scaleIfLb1EEEvPT_"},
                                      {"factor", "factor"},
                                      {"image::offset", "_ZN5image6offsetE"}}));
}

} // namespace
} // namespace hiptune::test

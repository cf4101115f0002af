// The cpu backend is the test bench, so it must show the faults that a GPU would hide or punish.

#include "test/support/test_device.hpp"

#include <hiptune/kernel.hpp>

namespace hiptune::test {
namespace {

class cpu_backend : public device_test {
protected:
    /// Two blocks of 64 threads, with 64 ints of shared memory and 127 of data.
    static std::vector<int> run_body(const device& on, const std::string& body) {
        const buffer data(on, std::vector<int>(127));
        const kernel code(on, {"body", "using namespace hiptune::gpu;\nHIPTUNE_KERNEL(64, 1) body(int* data) "
                                       "{\nint* tile = shared_memory<int>();\nconst int t = threadIdx.x;\n" +
                                           body + "\n}"});
        code.launch({2, 64, 64 * sizeof(int)}, {}, data.data());
        return data.to_vector<int>();
    }

    testing::AssertionResult faults(const std::string& body, std::string_view message) {
        return fails_with([&] { run_body(owner(), body); }, message);
    }
};
HIPTUNE_TEST_ON(cpu_backend, "warp32", "warp64");

TEST_P(cpu_backend, a_missing_barrier_shows_whichever_way_the_data_flows) {
    const auto total = [](const char* order, const std::string& reader, const std::string& barrier) {
        const scoped_variable profile("HIPTUNE_CPU_PROFILE", order);
        return run_body(device::open("cpu"),
                        "tile[t] = 1;" + barrier + "if (t == " + reader + ") atomicAdd(data, tile[63 - t]);")
            .front();
    };
    EXPECT_EQ(total("ascending", "63", ""), 2);
    EXPECT_NE(total("descending", "63", ""), 2);
    for (const std::string reader : {"0", "63"}) {
        EXPECT_NE(total("", reader, ""), 2);
        EXPECT_EQ(total("", reader, "__syncthreads();"), 2);
    }
}

TEST_P(cpu_backend, stray_accesses_are_named_and_the_device_goes_on) {
    EXPECT_TRUE(faults("data[127] = 1;", "0 bytes past the end of a buffer of 508 bytes"));
    EXPECT_TRUE(faults("data[-1] = 1;", "4 bytes before the start of a buffer"));
    EXPECT_TRUE(faults("__syncthreads(); data[0] = data[128 + t];", "past the end of a buffer"));
    EXPECT_TRUE(faults("tile[t + 1] = 1;", "past the end of its 256 bytes of shared memory"));
    EXPECT_TRUE(faults("*reinterpret_cast<pair<int>*>(data + 1) = {1, 2};", "misaligned"));
    EXPECT_TRUE(faults("if (t % 2) shuffle_xor(t, 1); else __syncthreads();", "can never finish"));
    EXPECT_EQ(
        run_body(owner(),
                 "__shared__ int one; if (t == 5) one = blockIdx.x + 1; __syncthreads(); atomicAdd(data, one);")
            .front(),
        3 * 64);
}

TEST_P(cpu_backend, a_variable_that_was_never_set_is_not_zero) {
    EXPECT_NE(run_body(owner(), "int held[2]; held[data[1]] = 0; if (t == 0) data[0] = held[1];").front(), 0);
}

TEST_P(cpu_backend, a_profile_sets_the_warp_the_shared_memory_and_the_devices) {
    EXPECT_EQ(owner().info().shared_bytes_per_block, owner().info().warp_size == 32 ? 227U << 10 : 64U << 10);
    EXPECT_EQ(owner().info().arch(), "cpu");
    const scoped_variable several("HIPTUNE_CPU_PROFILE", "devices=3");
    EXPECT_EQ(device::open("cpu", 2).info().index, 2);
    const scoped_variable wrong("HIPTUNE_CPU_PROFILE", "warp48");
    EXPECT_TRUE(fails_with([] { static_cast<void>(device::open("cpu")); }, "has 'warp48'"));
}

} // namespace
} // namespace hiptune::test

#include "base/files.hpp"
#include "test/support/test_device.hpp"

#include <hiptune/kernel.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace hiptune::test {
namespace {

class ordinary_source : public device_test {
protected:
    [[nodiscard]] int result_of(const kernel& code) const {
        const buffer data(owner(), std::vector{0});
        code.launch({1, 1}, {}, data.data());
        return data.to_vector<int>().front();
    }
    [[nodiscard]] int result_of(const kernel_source& source) const { return result_of(kernel(owner(), source)); }

    temporary_folder folder;
};
HIPTUNE_TEST_ON(ordinary_source, "warp32", "gpu");

TEST_P(ordinary_source, templates_namespaces_and_options_work) {
    const std::string text = "namespace image { template <class T, int N>\n"
                             "__global__ void fill(T* data) { *data = N * (FACTOR); } }";
    EXPECT_EQ(result_of({"image::fill<int, 3>", text, {"-DFACTOR=2"}}), 6);
    EXPECT_EQ(result_of({"image::fill<int, 5>", text, {"-std=c++11 -D FACTOR=8 - 1"}}), 35);
}

TEST_P(ordinary_source, the_contents_of_included_files_are_in_the_cache_key) {
    std::filesystem::create_directory(folder / "headers");
    write_file(folder / "answer.cu", "#include \"near.h\"\n__global__ void answer(int* data) { *data = near; }");
    write_file(folder / "near.h", "#pragma once\n#include <far.h>\nconstexpr int near = far + 1;");
    kernel_source source = kernel_source::from_file("answer", folder / "answer.cu");
    source.options = {"-I" + (folder / "headers")};
    for (const int far : {41, 6}) {
        write_file(folder / "headers/far.h", fmt::format("constexpr int far = {};", far));
        EXPECT_EQ(result_of(source), far + 1);
    }
}

TEST_P(ordinary_source, a_compile_error_names_the_file_and_line) {
    write_file(folder / "broken.h", "\n\nint wrong = ;");
    const bool is_nvrtc = owner().info().backend == "cuda";
    kernel_source source{"k", "\n__global__ void k(int* data) { *data = unknown; }", {}, folder / "k.cu"};
    EXPECT_TRUE(fails_with([&] { kernel(owner(), source); }, is_nvrtc ? "k.cu(2)" : "k.cu:2"));
    source.text = "#include \"broken.h\"";
    EXPECT_TRUE(fails_with([&] { kernel(owner(), source); }, is_nvrtc ? "broken.h(3)" : "broken.h:3"));
}

TEST_P(ordinary_source, symbols_can_be_filled) {
    const kernel code(owner(),
                      {.name = "add",
                       .text = "__constant__ int terms[2];\nnamespace more { __device__ int term; }\n"
                               "__global__ void add(int* sum) { *sum = terms[0] + terms[1] + more::term; }",
                       .symbols = {"terms", "more::term"}});
    const std::array numbers{1, 20, 300};
    const auto bytes = std::as_bytes(std::span(numbers));
    code.set_symbol("terms", bytes.first(8));
    code.set_symbol("more::term", bytes.last(4));
    EXPECT_EQ(result_of(code), 321);
    EXPECT_TRUE(fails_with([&] { code.set_symbol("terms", bytes); }, "terms"));
    EXPECT_TRUE(fails_with([&] { code.set_symbol("other", bytes); }, "other"));
}

TEST_P(ordinary_source, a_name_or_an_option_cannot_add_source_text) {
    const std::string text = "__global__ void k(int*) {}";
    EXPECT_TRUE(fails_with([&] { kernel(owner(), {"k; int x", text}); }, "cannot be the name of a kernel"));
    EXPECT_TRUE(fails_with([&] { kernel(owner(), {"k", text, {"-DA=1\n#error"}}); }, "line break"));
}

} // namespace
} // namespace hiptune::test

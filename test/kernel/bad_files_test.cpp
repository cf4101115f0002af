#include "test/kernel/kernel_files.hpp"

namespace hiptune::test {
namespace {

class bad_kernel_file : public kernel_files {};
HIPTUNE_TEST_ON(bad_kernel_file, "warp32", "gpu");

TEST_P(bad_kernel_file, is_refused_with_the_json_path_and_the_cause) {
    const std::string good = spec;
    for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
             {R"("X": 64)", R"("X": "blok")", "KernelSpecification.LocalSize.X: 'blok' is not known here"},
             {R"("X": 64)", R"("X": "64 / 5")", "KernelSpecification.LocalSize.X"},
             {"twice.cu", "thrice.cu", "KernelSpecification.KernelFile: there is no file"},
             {R"("KernelName": "twice",)", "", "KernelName"},
             {"range(2)", "range(2", "ConfigurationSpace.TuningParameters[0].Values: it ends too early"},
             {"range(2)", "[0.5]", "0.5 is not of the type int"},
             {R"("variant")", R"("a;b")", "must be an identifier"},
             {"}]},", R"(}], "Conditions": [{"Expression": "variant > 5"}]},)",
              "ConfigurationSpace.Conditions[0].Expression (variant > 5) leaves no config"},
             {"int32", "int33", "KernelSpecification.Arguments[2].Type: 'int33' is not a type"},
             {R"("FillValue": 1000)", R"("FillValue": 3e9)", "Arguments[2].FillValue"},
             {"Generator", "BinaryRaw", "Arguments[1].DataSource: there is no file"},
             {"WriteOnly", "Sometimes", "Arguments[0].AccessType"},
             {R"("KernelFile")", R"("Language": "OpenCL", "KernelFile")", "KernelSpecification.Language"},
             {R"("KernelFile")", R"("ReferenceArguments": [{"TargetName": "result"}], "KernelFile")",
              "ReferenceArguments[0].TargetName: no Vector argument is named 'result'"},
             {"]}}", "]}", "spec.json"}}) {
        spec = good;
        edit(from, to);
        EXPECT_TRUE(is_refused_with(cause)) << to;
    }
}

TEST_P(bad_kernel_file, arguments_that_do_not_fit_the_kernel_are_named) {
    const std::string good = spec;
    edit("1000}]", R"(1000}, {"Type": "int32", "FillValue": 1}])");
    EXPECT_TRUE(
        is_refused_with("KernelSpecification.Arguments: 4 arguments are given, but twice has 3 parameters"));
    spec = good;
    edit("int32", "float");
    EXPECT_TRUE(is_refused_with("argument 3 (count) is a floating-point number of 4 bytes, but that parameter"));
}

TEST_P(bad_kernel_file, a_compile_error_points_at_the_users_file_and_line) {
    body = "\nout[i] = undeclared;";
    const process_result result = tune();
    EXPECT_NE(result.status, 0);
    EXPECT_TRUE(contains(result.err, is_gpu() && owner().info().backend == "cuda" ? "twice.cu(5)" : "twice.cu:5"));
    EXPECT_TRUE(contains(result.err, "undeclared"));
}

TEST_P(bad_kernel_file, a_misspelled_kernel_or_symbol_is_named) {
    const std::string good = spec;
    edit(R"("KernelName": "twice")", R"("KernelName": "twise")");
    EXPECT_TRUE(is_refused_with("twise"));
    spec = good;
    edit("1000}]", R"(1000}, {"Name": "wieghts", "Type": "float", "Size": 4, "MemoryType": "Symbol"}])");
    EXPECT_TRUE(is_refused_with("Arguments[3].Name: the kernel's source has no symbol wieghts"));
}

TEST_P(bad_kernel_file, a_default_config_that_cannot_be_the_reference_ends_the_sweep) {
    body = "if (i < count) out[i] = in[i + 1] + variant;";
    EXPECT_TRUE(is_refused_with("reads past the end of in, which has 1,000 values"));
    body = "out[i] = variant + 1;";
    EXPECT_TRUE(is_refused_with("past the end of out"));
    body = "if (i > 2 * count) out[i] = variant;";
    EXPECT_TRUE(is_refused_with("it changes no output"));
}

TEST_P(bad_kernel_file, an_unknown_key_gets_a_warning) {
    specify(R"("SharedMemmory": 64)");
    const process_result result = tune("--budget 1");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(contains(result.err, "SharedMemmory"));
}

} // namespace
} // namespace hiptune::test

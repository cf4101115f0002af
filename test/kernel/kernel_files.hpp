#pragma once

#include "base/files.hpp"
#include "base/strings.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <map>

namespace hiptune::test {

/// Runs `hiptune tune kernel` on a small T1 file in KTT's dialect, which a test changes before it calls tune().
/// The kernel's parameter is `variant`, and its body sees `out`, `in`, `count` and the index `i`.
class kernel_files : public device_test {
protected:
    /// Replaces a part of the file's text.
    void edit(const std::string& from, const std::string& to) {
        ASSERT_TRUE(contains(spec, from));
        spec = replaced(spec, from, to);
    }

    /// Adds keys to the KernelSpecification.
    void specify(const std::string& keys) { edit(R"("KernelFile")", keys + R"(, "KernelFile")"); }

    /// Adds keys to the top of the file.
    void add(const std::string& keys) { spec.insert(1, keys + ","); }

    void write_files() {
        write_file(folder / "spec.json", spec);
        write_file(folder / "twice.cu", preamble +
                                            "\n__global__ void twice(float* out, float* in, int count) {\n"
                                            "const int i = blockIdx.x * blockDim.x + threadIdx.x;\n" +
                                            body + "\n}\n");
    }

    process_result tune(const std::string& flags = "") {
        write_files();
        return run("hiptune tune kernel" + (flags.empty() ? "" : " " + flags),
                   {folder / "spec.json", "--benchmark_out=" + out()});
    }

    /// Passes if tuning fails with this in its message.
    testing::AssertionResult is_refused_with(const std::string& part, const std::string& flags = "") {
        const process_result result = tune(flags);
        return result.status == 0 ? testing::AssertionFailure() << "it passed:\n"
                                                                << result.out
                                  : contains(result.err, part);
    }

    /// For each variant, "ok" or the message of its failure.
    [[nodiscard]] std::map<std::int64_t, std::string> outcomes() const {
        std::map<std::int64_t, std::string> all;
        for (const value& row : rows_in(out())) {
            const std::string name = row.at("name").text();
            const value config = value::parse(name.substr(0, name.rfind('}') + 1)).at("cfg");
            all[config.at("variant").integer()] = row.get("error_message", "ok").text();
        }
        return all;
    }

    [[nodiscard]] std::string out() const { return folder / "results.json"; }

    temporary_folder folder;
    scoped_variable tuned{"HIPTUNE_TUNED_DIR", folder / "tuned"};
    std::string preamble;
    std::string body = "if (i < count) out[i] = 2 * in[i] + 0 * variant;";
    std::string spec = R"t1({
"ConfigurationSpace": {"TuningParameters": [{"Name": "variant", "Type": "int", "Values": "range(2)"}]},
"KernelSpecification": {
  "KernelFile": "twice.cu", "KernelName": "twice", "GlobalSize": {"X": 16}, "LocalSize": {"X": 64},
  "Arguments": [
    {"Name": "out", "Type": "float", "Size": 1000, "AccessType": "WriteOnly"},
    {"Name": "in", "Type": "float", "Size": 1000, "AccessType": "ReadOnly", "FillType": "Generator", "DataSource": "i"},
    {"Name": "count", "Type": "int32", "FillValue": 1000}]}})t1";
};

} // namespace hiptune::test

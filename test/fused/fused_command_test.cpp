#include "algorithms/array_file.hpp"
#include "base/csv.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "test/fused/fused_oracle.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <cstring>
#include <numeric>

namespace hiptune::test {
namespace {

class fused_commands : public device_test {
protected:
    /// Writes random doubles, and returns them.
    scalars write_random(const std::string& name, const std::vector<std::size_t>& shape) {
        scalars values =
            random_scalars(std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()), random);
        const std::span bytes = std::as_bytes(std::span(values));
        algorithms::write_array(folder / name, {"f8", shape, {bytes.begin(), bytes.end()}});
        return values;
    }

    /// Each word of the command that ends in .npy is a file in the test's folder.
    [[nodiscard]] process_result run_in_folder(const std::string& command) const {
        std::vector<std::string> words = split(command + " --input x.npy --output y.npy", ' ');
        for (std::string& word : words)
            if (word.ends_with(".npy")) word = folder / word;
        return run("hiptune run", words);
    }

    void expect_result(const std::string& command, const std::vector<std::size_t>& shape,
                       const scalars& expected) const {
        const process_result result = run_in_folder(command);
        ASSERT_EQ(result.status, 0) << result.err;
        const algorithms::array_file file = algorithms::read_array(folder / "y.npy");
        scalars found(file.data.size() / sizeof(double));
        std::memcpy(found.data(), file.data.data(), file.data.size());
        EXPECT_EQ(file.shape, shape);
        EXPECT_TRUE(is_close(found, expected, fft_precision::double_, 20)) << command;
    }

    temporary_folder folder;
    scoped_variable tuned{"HIPTUNE_TUNED_DIR", folder / "tuned"};
    std::mt19937_64 random{7};
};
HIPTUNE_TEST_ON(fused_commands, "warp32", "gpu");

TEST_P(fused_commands, run_takes_its_shapes_from_the_files) {
    const scalars input = write_random("x.npy", {2, 3, 50});
    const scalars filters = write_random("h.npy", {3, 4});
    const scalars window = write_random("w.npy", {12});
    expect_result("convolution --filter h.npy --per_channel --mode Same --operation correlate", {2, 3, 50},
                  direct_convolution({{50}, {4}, 2, 3, convolution_mode::same, false, true}, input, filters));
    expect_result("convolution --filter h.npy --mode valid", {2, 1, 47},
                  direct_convolution({{3, 50}, {3, 4}, 2, 1, convolution_mode::valid}, input, filters));
    expect_result("stft --frame 16 --hop 5 --window w.npy", {2, 3, 11, 9},
                  direct_stft({50, 16, 5, 12, 6}, input, window));
    for (const std::string axes : {"[0,-1]", "2,0", "0 -1", "0 --axes 2"})
        expect_result("dct --kind dst4 --axes " + axes + " --norm ortho", {2, 3, 50},
                      fftw_dct({{2, 3, 50}, {0, 2}, dct_kind::dst4, dct_norm::ortho}, input));

    write_random("four.npy", {4, 4});
    for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
             {"convolution", "--filter"},
             {"convolution --filter four.npy --per_channel", "has 3 channels and the filter has 4"},
             {"convolution --filter four.npy --mode valid", "4 x 4 must not be longer than the signal of 3 x 50"},
             {"stft --frame 8 --hop 2 --window w.npy", "window of 12 is longer than its frame of 8"},
             {"stft --frame 8 --hop 2 --window h.npy", "one axis"},
             {"dct --axes 0,-3", "axis 0 is named twice"},
             {"dct --axes 3", "3"}}) {
        const process_result result = run_in_folder(command);
        EXPECT_EQ(result.status, 2) << command;
        EXPECT_TRUE(contains(result.err, cause));
    }
}

TEST_P(fused_commands, plans_are_recorded_and_tuned_and_then_get_the_winner) {
    const convolution_problem convolution{.lengths = {12, 20}, .filter_lengths = {3, 5}, .batch = 2, .channels = 2};
    const stft_problem stft{.samples = 300, .frame = 32, .hop = 8, .batch = 2, .output = stft_output::magnitude};
    const dct_problem dct{.shape = {3, 2, 24, 5}, .axes = {2}, .kind = dct_kind::dct3, .norm = dct_norm::ortho};
    const auto origins = [&] {
        return std::vector{convolution_plan(owner(), convolution).origin(), stft_plan(owner(), stft).origin(),
                           dct_plan(owner(), dct).origin()};
    };
    {
        const scoped_variable recording("HIPTUNE_RECORD", folder / "used.csv");
        EXPECT_EQ(origins(), std::vector(3, config_origin::computed_default));
    }
    const process_result tuning = run("hiptune tune --max_configs 2 --workload", {folder / "used.csv"});
    ASSERT_EQ(tuning.status, 0) << tuning.err;
    EXPECT_FALSE(contains(tuning.err, "warning")) << tuning.err;
    EXPECT_EQ(origins(), std::vector(3, config_origin::user_table));
    EXPECT_TRUE(contains(run("hiptune explain dct --kind dct3 --array 24x5 --axes 0 --norm ortho -b 6").out,
                         "exactly this problem"));
    EXPECT_TRUE(contains(run("hiptune tune stft --frame 32 --hop 8").err, "give --samples"));
}

TEST_P(fused_commands, the_axes_of_a_row_are_never_misread_or_renumbered) {
    EXPECT_TRUE(contains(run("hiptune explain dct --kind dct1 --array 1x4").err, "axis 0 has 1"));
    write_file(folder / "rows.csv", "kind;array;axes\ndct2;4x4;1,0\n");
    const process_result result = run("hiptune tune --workload", {folder / "rows.csv"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(contains(result.err, "'1,0' could be one number or several"));
}

TEST_P(fused_commands, the_comparisons_baselines_compute_the_same_results) {
    write_file(folder / "rows.csv", "filter,signal,mode,values,hop,frame,samples,kind,array,batch\n"
                                    "16,16,circular,complex,,,,,,2\n5,17000,same,,,,,,,2\n3x2,6x5,full,,,,,,,2\n"
                                    ",,,,4,16,50,,,2\n,,,,,,,dct2,6x5,2\n,,,,,,,dct3,5x6,2\n,,,,,,,dct2,12,2\n");
    const process_result result =
        run("versus --unfused --workload", {folder / "rows.csv", "--out", folder / "times.csv"});
    ASSERT_EQ(result.status, 0) << result.err;
    const std::vector<csv_row> table = parse_csv(read_file(folder / "times.csv"));
    ASSERT_EQ(table.size(), 8U);
    EXPECT_EQ(table.front().cells.back(), "unfused_ms");
    for (const csv_row& row : table) EXPECT_NE(row.cells.back(), "");
}

} // namespace
} // namespace hiptune::test

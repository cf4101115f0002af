#include "base/files.hpp"
#include "base/strings.hpp"
#include "fft/exact_problem.hpp"
#include "histogram/recording.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <set>
#include <thread>

namespace hiptune::test {
namespace {

class recording : public device_test {
protected:
    static void record_fft(std::size_t length, std::size_t batch = 1) {
        fft::record_plan(fft::checked_problem({.lengths = {length}, .batch = batch}));
    }

    temporary_folder folder;
    std::string path = folder / "used.csv";
    scoped_variable record{"HIPTUNE_RECORD", path};
};
HIPTUNE_TEST_ON(recording, "warp32");

TEST_P(recording, ffts_and_histograms_share_one_table) {
    record_fft(8, 3);
    histogram::record_plan(
        histogram::checked_problem({.levels = {histogram_levels::even(11, 0, 10)}, .expected_pixels = 50}));
    record_fft(8, 3);
    record_fft(8, 0);
    EXPECT_EQ(read_file(path),
              "shape,precision,transform,placement,batch,value_type,channels,active_channels,bins,size\n"
              "8,single,complex_forward,out_of_place,3,,,,,\n"
              ",,,,,int,1,1,10,50\n");
    EXPECT_EQ(list_folder(folder.path()), std::vector<std::string>{"used.csv"});
}

TEST_P(recording, a_users_own_workload_keeps_its_text_and_gets_no_duplicate) {
    write_file(path, "# Mine, by hand\r\nclass,Batch,Shape\r\nradar,3,8");
    record_fft(8, 3);
    record_fft(16, 2);
    EXPECT_EQ(read_file(path), "# Mine, by hand\nclass,Batch,Shape,precision,transform,placement\nradar,3,8,,,\n"
                               ",2,16,single,complex_forward,out_of_place\n");
}

TEST_P(recording, headings_are_told_from_rows_and_comments) {
    const std::string added = "precision,transform,placement";
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"class,batch,shape\nfilter,1,32\n", "class,batch,shape," + added + "\nfilter,1,32,,,\n,2,16,"},
             {"# batch,shape\n1,32\n# shape\n", "# batch,shape," + added + "\n1,32,,,\n# shape\n2,16,"},
             {"# shape\nbatch,shape\n# shape\n1,32\n",
              "# shape\nbatch,shape," + added + "\n# shape\n1,32,,,\n2,16,"},
             {"# my \"own\n", "# my \"own\nshape," + added + ",batch\n16,"}}) {
        const temporary_folder own;
        const scoped_variable file("HIPTUNE_RECORD", own / "rows.csv");
        write_file(own / "rows.csv", before);
        record_fft(16, 2);
        EXPECT_EQ(read_file(own / "rows.csv").substr(0, after.size()), after);
    }
}

TEST_P(recording, exec_refuses_a_file_that_cannot_be_used_before_the_program_runs) {
    write_file(path, "shape;batch\n8;2\n");
    const process_result result = run("hiptune exec --record " + path + " -- echo started");
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_TRUE(contains(result.err, "not a workload with commas"));
}

TEST_P(recording, threads_and_processes_lose_no_row_and_repeat_none) {
    {
        std::vector<std::jthread> writers;
        for (int i = 0; i < 3; ++i) {
            writers.emplace_back([] { EXPECT_EQ(run("example_library").status, 0); });
            writers.emplace_back([] {
                for (std::size_t batch = 1; batch <= 40; ++batch) record_fft(8, batch);
            });
        }
    }
    const std::vector<std::string> lines = lines_of(read_file(path));
    EXPECT_EQ(lines.size(), 1 + 40 + 2U);
    EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), lines.size());
}

TEST_P(recording, a_file_that_cannot_be_used_gives_one_warning_and_stays_as_it_is) {
    write_file(path, "Dear diary\n");
    for (const std::string& file : {path, folder / "missing/used.csv", folder.path()}) {
        const scoped_variable other("HIPTUNE_RECORD", file);
        const process_result result = run("example_library");
        EXPECT_EQ(result.status, 0) << result.err;
        const std::string warning = "plans are not recorded in HIPTUNE_RECORD=" + file;
        EXPECT_TRUE(contains(result.err, warning));
        EXPECT_EQ(result.err.find(warning), result.err.rfind(warning));
    }
    EXPECT_EQ(read_file(path), "Dear diary\n");
}

TEST_P(recording, what_a_row_cannot_state_is_named_and_the_rest_is_recorded) {
    testing::internal::CaptureStderr();
    fft::record_plan(fft::checked_problem({.lengths = {77}, .load_callback = "any"}));
    histogram::record_plan(histogram::checked_problem(
        {.channels = 2,
         .levels = {histogram_levels::even(11, 0, 10), histogram_levels::even(21, 0, 20)},
         .data_tag = "=scans"}));
    const std::string warnings = testing::internal::GetCapturedStderr();
    for (const char* part :
         {"cannot state callbacks", "10 and 20 bins is recorded with generated levels", "data_tag '=scans'"})
        EXPECT_TRUE(contains(warnings, part));
    EXPECT_EQ(lines_of(read_file(path)).size(), 3U);
}

} // namespace
} // namespace hiptune::test

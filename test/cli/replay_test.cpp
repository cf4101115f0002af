#include "base/files.hpp"
#include "base/strings.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <gmock/gmock.h>

namespace hiptune::test {
namespace {

class replay_command : public testing::Test {
protected:
    process_result replay(const std::string& text, const std::string& flags) {
        write_file(folder / "space.csv", text);
        return run("hiptune replay --json " + flags, {folder / "space.csv"});
    }

    std::vector<double> fractions(const std::string& text, const std::string& flags) {
        const process_result result = replay(text, flags);
        EXPECT_EQ(result.status, 0) << result.err;
        const value rows = value::parse(result.out);
        return mapped(rows.items(), [](const value& row) { return row.at("fraction_of_best").number(); });
    }

    temporary_folder folder;
    const std::string space = "block,type,time_ms\n32,half,\n32,float,4.0\n64,half,2.5\n64,float,1.0\n";
};

TEST_F(replay_command, a_failed_config_counts_as_an_evaluation) {
    EXPECT_THAT(fractions(space, "--search exhaustive --budget 1,2,3,9"),
                testing::Pointwise(testing::DoubleNear(1e-9), {0.0, 0.25, 0.4, 1.0}));
    EXPECT_NEAR(fractions(space, "--search random --budget 1 --runs 2000").front(), 1.65 / 4, 0.03);
    const value row = value::parse(replay(space, "--budget 4").out).items().at(0);
    EXPECT_EQ(row,
              value::record(
                  {{"file", folder / "space.csv"}, {"search", "guided"}, {"budget", 4}, {"fraction_of_best", 1}}));
}

TEST_F(replay_command, a_spreadsheets_file_gives_the_same_figures) {
    const std::string saved =
        "\xEF\xBB\xBFMy sweep\r\n\r\n" +
        replaced(replaced(replaced(replaced(space, ",", ";"), ".", ","), "\n", "\r\n"), "time_ms", "Time_MS");
    const std::string flags = "--search exhaustive --budget 1,2,3,4";
    EXPECT_EQ(fractions(saved, flags), fractions(space, flags));
}

TEST_F(replay_command, a_bad_file_is_refused_with_its_line) {
    EXPECT_TRUE(contains(replay(space + "128,half,fast\n", "--budget 1").err, "line 6: the time 'fast'"));
    EXPECT_TRUE(contains(replay("block,seconds\n32,1\n", "--budget 1").err, "time_ms"));
    EXPECT_TRUE(contains(replay("block,time_ms\n32,\n", "--budget 1").err, "no config with a time"));
}

} // namespace
} // namespace hiptune::test

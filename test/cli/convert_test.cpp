#include "base/files.hpp"
#include "base/strings.hpp"
#include "results/result_file.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <random>

namespace hiptune::test {
namespace {

class convert_command : public testing::Test {
protected:
    /// Returns the converted text.
    std::string converted(const std::string& text, const std::string& format) {
        write_file(folder / "in.json", text);
        last = run("hiptune convert --to " + format, {folder / "in.json", "--out", folder / "out.json"});
        return last.status == 0 ? read_file(folder / "out.json") : "";
    }

    value picked(const std::string& text) {
        write_file(folder / "pick.json", text);
        last = run("hiptune pick --json", {folder / "pick.json"});
        return value::parse(last.out).items().at(0);
    }

    static std::string sweep_of(const std::vector<value>& rows) {
        return value::record({{"context", value::record({{"hdp_gcn_arch_name", "gfx90a"}})},
                              {"benchmarks", value::list(rows)}})
            .json();
    }

    /// A time of 0 is a failure.
    static value row_of(const std::string& type, int block, double ms) {
        const value name = value::record({{"lvl", "device"},
                                          {"algo", "scan"},
                                          {"value_type", type},
                                          {"cfg", value::record({{"bs", block}, {"ipt", 4}})}});
        value row = value::record({{"name", name.json()}, {"real_time", ms}, {"time_unit", "ms"}});
        return ms > 0 ? row : row.set("error_occurred", true).set("error_message", "wrong result: at 3");
    }

    temporary_folder folder;
    process_result last;
};

TEST_F(convert_command, times_and_failures_survive_a_trip_through_every_format) {
    std::mt19937_64 random(3);
    std::vector<value> rows;
    for (int i = 1; i <= 40; ++i)
        rows.push_back(row_of("int", i, i % 7 == 0 ? 0 : 1 + static_cast<double>(random() % 9999) / 64));
    std::string text = sweep_of(rows);
    const results::result_file original = results::parse_results(text, "original");
    for (const char* format : {"t4", "kernel-tuner", "benchmark", "kernel-tuner", "t4"}) {
        text = converted(text, format);
        const results::result_file read = results::parse_results(text, format);
        ASSERT_EQ(read.benchmarks.size(), rows.size()) << last.err;
        EXPECT_EQ(read.arch, "gfx90a");
        for (std::size_t i = 0; i < rows.size(); ++i) {
            EXPECT_EQ(read.benchmarks[i].name, original.benchmarks[i].name);
            EXPECT_NEAR(read.benchmarks[i].time().value_or(0), original.benchmarks[i].time().value_or(0), 1e-9);
        }
    }
}

TEST_F(convert_command, t4_and_the_cache_have_the_fields_that_their_readers_need) {
    const std::string sweep = sweep_of({row_of("int", 64, 2), row_of("int", 128, 0)});
    const value t4 = value::parse(converted(sweep, "t4"));
    EXPECT_EQ(t4.at("schema_version"), "1.0.0");
    const auto& entries = t4.at("results").items();
    EXPECT_EQ(entries.at(0).at("measurements").json(), R"([{"name":"time","value":2,"unit":"ms"}])");
    EXPECT_EQ(entries.at(1).at("invalidity"), "correctness");
    EXPECT_EQ(entries.at(1).at("correctness"), 0);

    const value cache = value::parse(converted(sweep, "kernel-tuner"));
    EXPECT_EQ(cache.at("algo_name"), "device_scan");
    EXPECT_EQ(cache.at("arch_name"), "gfx90a");
    EXPECT_EQ(cache.at("value_type"), "int");
    EXPECT_EQ(cache.at("cache").at("64,4").at("block_size_x"), 64);
    EXPECT_EQ(cache.at("cache").at("128,4").at("time").number(), 1e20);
}

TEST_F(convert_command, several_problems_need_a_choice) {
    const std::string sweep = sweep_of({row_of("int", 64, 2), row_of("float", 64, 3)});
    EXPECT_EQ(converted(sweep, "t4"), "");
    EXPECT_TRUE(contains(last.err, "choose one with --where"));
    EXPECT_EQ(picked(converted(sweep, "t4 --where value_type=float")).at("time_ms").number(), 3);
    EXPECT_EQ(picked(converted(sweep, "t4 --where value_type=float,binning=")).at("time_ms").number(), 3);
    EXPECT_EQ(converted(sweep, "t4 --where value_type="), "");
}

TEST_F(convert_command, t4_is_read_as_published_files_spell_it) {
    const value best = picked(R"({"schema_version": "1.0.0", "metadata": {"timeunit": "miliseconds"}, "results": [
        {"configuration": {"x": 1}, "times": {"compilation": 3}, "invalidity": "compile", "correctness": 0,
         "measurements": [{"name": "time", "value": "CompilationFailedConfig", "unit": ""}]},
        {"configuration": {"x": 2}, "times": {"runtimes": [1]}, "invalidity": "correctness", "correctness": 0,
         "measurements": [{"name": "time", "value": 1, "unit": ""}]},
        {"configuration": {"x": 3}, "times": {"runtimes": [4, 4.1]}, "invalidity": "correct", "correctness": 1,
         "measurements": [{"name": "time", "value": 4.05, "unit": ""}]},
        {"configuration": {"x": 4}, "times": {}, "invalidity": "correct", "correctness": 1,
         "measurements": [{"name": "time", "value": 0.005, "unit": "s"}]}]})");
    EXPECT_EQ(best.at("cfg").at("x"), 3);
    EXPECT_NEAR(best.at("time_ms").number(), 4.05, 1e-9);
}

TEST_F(convert_command, a_cache_that_kernel_tuner_has_not_closed_is_read) {
    const std::string open = R"({"device_name": "A100", "kernel_name": "add", "tune_params_keys": ["block_size_x"],
        "tune_params": {"block_size_x": [32, 64, 128]}, "objective": "time", "cache": {
        "32": {"block_size_x": 32, "time": "RuntimeFailedConfig"},
        "64": {"block_size_x": 64, "time": 0.5, "times": [0.5, 0.5]},
        "128": {"block_size_x": 128, "time": 1e20},)";
    EXPECT_EQ(picked(open).at("cfg").at("block_size_x"), 64);
}

} // namespace
} // namespace hiptune::test

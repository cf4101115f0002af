#include "base/strings.hpp"
#include "results/result_file.hpp"
#include "test/support/test_device.hpp"

#include <fmt/format.h>

#include <ctime>

namespace hiptune::test {
namespace {

using results::result_file;

/// Laid out as Google Benchmark does it.
const std::string clean = R"({
  "context": {
    "executable": "./bench",
    "load_avg": [0.05,1.5],
    "hdp_gcn_arch_name": "gfx90a:sramecc+:xnack-"
  },
  "benchmarks": [
    {
      "name": "copy/8",
      "iterations": 1234567,
      "real_time": 2.5000000000000000e+03,
      "time_unit": "ns",
      "ratio": 1.0
    },
    {
      "name": "fill/{8}",
      "iterations": 10,
      "real_time": 4.0000000000000000e+00,
      "time_unit": "ms"
    }
  ]
}
)";
const std::string clean_rows = "copy/8=2.5e-06 fill/{8}=0.004";

result_file read(const std::string& text) { return results::parse_results(text, "f.json"); }

std::string rows_of(const std::string& text) {
    std::vector<std::string> rows;
    for (const results::series& row : read(text).benchmarks)
        rows.push_back(row.name + "=" + (row.time() ? fmt::format("{:g}", *row.time()) : "none"));
    return join(rows, " ");
}

std::string replaced_once(std::string text, std::string_view from, std::string_view to) {
    EXPECT_TRUE(contains(text, from));
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string with_rows(const std::string& rows) { return R"({"context":{},"benchmarks":[)" + rows + "]}"; }

std::string from_hiptune(const std::string& rows) {
    return R"({"context":{"hiptune_format_version":"1"},"benchmarks":[)" + rows + "]}";
}

/// Rows as they were in 2018: a name and a time.
std::string old_rows(std::initializer_list<std::pair<const char*, int>> rows) {
    std::vector<std::string> all;
    for (const auto& [name, time] : rows)
        all.push_back(value::record({{"name", name}, {"real_time", time}, {"time_unit", "s"}}).json());
    return with_rows(join(all, ","));
}

testing::AssertionResult refused(const std::string& text, std::string_view reason) {
    return fails_with([&] { read(text); }, reason);
}

TEST(result_file, windows_encodings_and_line_ends_change_nothing) {
    EXPECT_EQ(rows_of(clean), clean_rows);
    EXPECT_EQ(read(clean).arch, "gfx90a");
    const std::string crlf = replaced_once(clean, "\n", "\r\n");
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : crlf) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    for (const std::string& text : {crlf, "\xEF\xBB\xBF" + clean, little, big, little.substr(0, little.size() - 1)})
        EXPECT_EQ(rows_of(text), clean_rows);
    EXPECT_TRUE(refused(little.substr(2), "save it as UTF-8"));
}

TEST(result_file, a_null_device_or_architecture_is_unknown) {
    const auto file = read(R"({"context":{"hdp_name":null,"hdp_gcn_arch_name":null},"benchmarks":[]})");
    EXPECT_EQ(file.device, "");
    EXPECT_EQ(file.arch, "");
}

TEST(result_file, log_lines_around_the_json_and_between_its_rows_are_passed_over) {
    const std::string log = "Running ./bench {\"context\": 1\n{\"level\":\"info\"}\n[HIP] it's \"here\n";
    EXPECT_EQ(rows_of(log + clean + log), clean_rows);
    EXPECT_TRUE(read(log + clean + log).warnings.empty());
    const std::string chatty = replaced_once(clean, "1.0\n    },", "1.0\n    }[note] filling {8}\n,");
    EXPECT_EQ(rows_of(chatty), clean_rows);
    EXPECT_TRUE(contains(read(chatty).warnings.at(0), "from line 14"));
    EXPECT_TRUE(refused(clean + clean, "f.json: line 23: a second run starts here"));
}

TEST(result_file, a_bare_nan_or_infinity_is_read_and_is_no_time) {
    for (const std::string word : {"NaN", "-NaN", "Infinity", "-Infinity", "nan", "inf", "-nan(ind)", "1.#INF"}) {
        EXPECT_EQ(rows_of(replaced_once(clean, "1.0\n", word + "\n")), clean_rows) << word;
        EXPECT_EQ(rows_of(replaced_once(clean, "2.5000000000000000e+03", word)), "copy/8=none fill/{8}=0.004")
            << word;
    }
    EXPECT_EQ(rows_of(replaced_once(clean, "copy/8", ": NaN, ")), ": NaN, =2.5e-06 fill/{8}=0.004");
}

TEST(result_file, a_file_cut_off_anywhere_gives_its_whole_rows_and_a_warning) {
    const std::size_t first_end = clean.find("1.0\n    }") + 9;
    const std::size_t second_end = clean.rfind("    }") + 5;
    for (std::size_t length = clean.find("\"executable"); length < clean.size() - 1; ++length) {
        const std::string text = clean.substr(0, length);
        if (length <= clean.find("[\n")) {
            ASSERT_TRUE(refused(text, "before its first whole row")) << length;
        } else {
            ASSERT_EQ(rows_of(text), length < first_end ? "" : length < second_end ? "copy/8=2.5e-06" : clean_rows);
            ASSERT_TRUE(contains(read(text).incomplete, "cut off"));
            ASSERT_TRUE(contains(read(text).warnings.at(0), "f.json: it is cut off"));
        }
    }
    EXPECT_EQ(rows_of(clean.substr(0, second_end) + "Segmentation fault (core dumped)\n"), clean_rows);
    EXPECT_TRUE(refused("", "f.json: the file is empty"));
    EXPECT_EQ(rows_of(with_rows("")), "");
}

TEST(result_file, damage_in_the_middle_is_named_by_its_line_and_never_taken_for_the_end) {
    EXPECT_TRUE(refused("log\n" + replaced_once(clean, "1.0\n    },", "1.0\n    ,"), "line 16"));
    EXPECT_TRUE(refused(replaced_once(clean, "\"ns\",", "\"ns\""), "line 13"));
    EXPECT_TRUE(refused(replaced_once(clean, "},\n    {", "},\n"), "line 16"));
    EXPECT_TRUE(refused(replaced_once(clean, "\"ms\"", "\"min\""), "row 2 (fill/{8}): 'min' is not a time unit"));
    EXPECT_TRUE(refused(with_rows(R"({"name":"a"})"), "row 1 (a): the key \"real_time\" is missing"));
    EXPECT_TRUE(refused("name,iterations\ncopy,1\n", "--benchmark_out_format=json"));
    EXPECT_TRUE(refused(R"({"format":"other"})", "no list of \"benchmarks\""));
    EXPECT_TRUE(refused(R"({"context":{"hiptune_format_version":"2"},"benchmarks":[]})", "upgrade hiptune"));
}

TEST(result_file, a_locales_digit_groups_and_decimal_comma_change_nothing) {
    for (const char* grouped : {"1,234,567", "1.234.567", "1 234 567", "1'234'567"})
        EXPECT_EQ(rows_of(replaced_once(clean, "1234567", grouped)), clean_rows) << grouped;
    for (const char* time : {"2,5000000000000000e+03", "2,500.0", "2.500,0", "2500,00"})
        EXPECT_EQ(
            rows_of(replaced_once(replaced_once(clean, "2.5000000000000000e+03", time), "0.05,1.5", "0,05,1,5")),
            clean_rows)
            << time;
    EXPECT_TRUE(refused(replaced_once(clean, "2.5000000000000000e+03", "2,500"), "line 11: the comma of 2,500"));
}

TEST(result_file, text_that_was_not_escaped_is_kept) {
    const result_file file =
        read(replaced_once(replaced_once(clean, "./bench", R"(C:\Users\user\x.exe)"), "\"ratio\": 1.0",
                           "\"error_occurred\": true,\n\"error_message\": \"\x1b[31mno \"x\" in\n\xC3\xA9\xFF\","));
    EXPECT_EQ(file.context.at("executable"), R"(C:\Users\user\x.exe)");
    EXPECT_EQ(file.benchmarks.at(0).message, "\x1b[31mno \"x\" in\n\xC3\xA9\xEF\xBF\xBD");
}

TEST(result_file, aggregates_of_2018_are_known_by_their_suffix) {
    EXPECT_EQ(rows_of(old_rows(
                  {{"a", 1}, {"a", 2}, {"a", 9}, {"a_mean", 4}, {"a_median", 2}, {"a_stddev", 4}, {"a_max", 9}})),
              "a=2");
    EXPECT_EQ(rows_of(old_rows({{"a_mean", 4}, {"a_median", 3}, {"a_stddev", 1}, {"b_mean", 5}, {"b_stddev", 1}})),
              "a=3 b=5");
    EXPECT_EQ(rows_of(old_rows({{"roll", 1}, {"roll_mean", 2}, {"roll_median", 3}})),
              "roll=1 roll_mean=2 roll_median=3");
}

TEST(result_file, aggregates_alone_give_the_time_and_the_noise_that_the_repetitions_would) {
    std::string rows;
    for (const auto& [statistic, time] : {std::pair("mean", 101.0), {"median", 100}, {"stddev", 2}, {"cv", 0.02}})
        rows += fmt::format(R"({{"name":"a_{0}","run_name":"a","run_type":"aggregate","aggregate_name":"{0}",
                                 "repetitions":3,"real_time":{1},"time_unit":"s"}},)",
                            statistic, time);
    rows += R"({"name":"a_BigO","run_name":"a","big_o":"N"},{"name":"a_RMS","rms":0.1})";
    EXPECT_EQ(rows_of(with_rows(rows)), "a=100");
    EXPECT_DOUBLE_EQ(
        read(with_rows(rows)).benchmarks.at(0).uncertainty().value_or(0),
        read(old_rows({{"a", 98}, {"a", 100}, {"a", 102}})).benchmarks.at(0).uncertainty().value_or(1));
}

TEST(result_file, a_row_keeps_its_label_its_message_and_its_own_fields) {
    const result_file file = read(from_hiptune(R"(
        {"name":"a","real_time":1,"iterations":9,"label":"two words","noise":0.01,"cfg":{"bs":64}},
        {"name":"b","real_time":0,"skipped":true,"skip_message":"no GPU"},
        {"name":"c","real_time":1},{"name":"c","real_time":0,"error_occurred":true,"error_message":"fault"},
        {"name":"d","real_time":1,"iterations":1,"noise":0})"));
    EXPECT_EQ(file.benchmarks.at(0).label, "two words");
    EXPECT_EQ(file.benchmarks.at(0).extra.json(), R"({"cfg":{"bs":64}})");
    EXPECT_EQ(file.benchmarks.at(0).uncertainty(), 0.01);
    EXPECT_TRUE(file.benchmarks.at(1).skipped);
    EXPECT_EQ(file.benchmarks.at(1).message, "no GPU");
    EXPECT_FALSE(file.benchmarks.at(2).time() || file.benchmarks.at(2).skipped);
    EXPECT_EQ(file.benchmarks.at(2).message, "fault");
    EXPECT_FALSE(file.benchmarks.at(3).uncertainty());
}

TEST(result_file, benchmarks_that_share_a_name_are_not_taken_for_repetitions) {
    const auto rows = [](const std::string& key, std::initializer_list<std::pair<int, int>> indices_and_times) {
        std::vector<std::string> all;
        for (const auto& [index, time] : indices_and_times)
            all.push_back(fmt::format(R"({{"name":"a",{}:{},"real_time":{},"time_unit":"s"}})", key, index, time));
        return rows_of(with_rows(join(all, ",")));
    };
    EXPECT_EQ(rows(R"("family_index")", {{0, 1}, {1, 9}}), "a=1 a=9");
    // Random interleaving reports them in any order.
    EXPECT_EQ(rows(R"("family_index")", {{1, 8}, {0, 1}, {1, 10}, {0, 3}}), "a=2 a=9");
    EXPECT_EQ(rows(R"("family_index":4,"per_family_instance_index")", {{0, 1}, {1, 9}}), "a=1 a=9");
    EXPECT_EQ(rows(R"("repetition_index")", {{0, 1}, {1, 3}, {0, 8}, {1, 10}}), "a=2 a=9");
}

TEST(result_file, a_counter_may_have_any_name) {
    for (const std::string& name : split(
             "skipped error_occurred name run_name run_type label real_time cpu_time time_unit iterations threads "
             "big_o rms aggregate_name family_index repetition_index error_message cfg peers benchmarks noise",
             ' ')) {
        const result_file file = read(with_rows(fmt::format(
            R"({{"name":"a","family_index":0,"run_name":"a","run_type":"iteration","repetition_index":0,"threads":1,
                 "iterations":9,"real_time":2,"cpu_time":1,"time_unit":"s","{}":0.5,"label":"mine"}})",
            name)));
        ASSERT_EQ(file.benchmarks.size(), 1U) << name;
        const results::series& row = file.benchmarks.front();
        EXPECT_EQ(row.time(), 2) << name;
        EXPECT_EQ(row.cpu_seconds.centre(), 1) << name;
        EXPECT_EQ(row.label, "mine") << name;
        EXPECT_FALSE(row.uncertainty()) << name;
        ASSERT_EQ(row.counters.size(), 1U) << name;
        EXPECT_EQ(row.counters.at(name).centre(), 0.5) << name;
    }
}

TEST(result_file, a_counter_has_its_median_and_noise_from_repetitions_or_from_aggregates) {
    std::vector<std::string> repetitions;
    std::vector<std::string> aggregates;
    for (const int count : {98, 102, 100})
        repetitions.push_back(fmt::format(R"({{"name":"a","real_time":1,"calls":{}}})", count));
    for (const auto& [statistic, count] : {std::pair("mean", 101), {"median", 100}, {"stddev", 2}})
        aggregates.push_back(fmt::format(R"({{"name":"a_{}","real_time":1,"calls":{}}})", statistic, count));
    for (const auto& rows : {repetitions, aggregates}) {
        const results::measurement calls = read(with_rows(join(rows, ","))).benchmarks.at(0).counters.at("calls");
        EXPECT_EQ(calls.centre(), 100);
        EXPECT_NEAR(calls.uncertainty().value_or(0), 0.0217, 1e-4);
    }
}

TEST(result_file, ten_times_the_rows_cost_about_ten_times_the_time) {
    const auto cost = [](std::size_t count) {
        std::vector<std::string> rows;
        rows.reserve(count);
        for (std::size_t i = 0; i < count; ++i)
            rows.push_back(fmt::format(R"({{"name":"a_{}","real_time":NaN}})", i));
        const std::string text = with_rows(join(rows, ","));
        const std::clock_t start = std::clock();
        EXPECT_EQ(read(text).benchmarks.size(), count);
        return std::clock() - start;
    };
    // A hundred is what a quadratic reader would take.
    EXPECT_LT(cost(100000), 40 * cost(10000));
}

} // namespace
} // namespace hiptune::test

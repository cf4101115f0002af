#include "test/dashboard/made_up_nights.hpp"

#include "autotune/program/report.hpp"
#include "base/files.hpp"
#include "dashboard/site.hpp"
#include "results/result_file.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <chrono>

namespace hiptune::test {

value night_row(const std::string& name, double ms, int block_size) {
    return value::record({{"name", name},
                          {"real_time", ms},
                          {"time_unit", "ms"},
                          {"bytes_per_second", 1e12 / ms},
                          {"ceiling_fraction", 0.5 / ms},
                          {"noise", 0.001},
                          {"cfg", value::record({{"bs", block_size}, {"ipt", 8}})},
                          {"cfg_origin", "shipped table"},
                          {"peers", value::record({{"CUB", value::record({{"time_ms", 2}})}})}});
}

value failed_row(const std::string& name, const std::string& message) {
    return value::record({{"name", name}, {"real_time", 0}, {"error_occurred", true}, {"error_message", message}});
}

std::string histogram_name(const std::string& type, int bins) {
    return fmt::format(
        R"({{"lvl":"device","algo":"histogram","value_type":"{}","channels":1,"bins":{}}}/manual_time)", type,
        bins);
}

value night_context(int day) {
    using namespace std::chrono;
    const year_month_day date = sys_days(2025y / 1 / 1) + days(day);
    return value::record(
        {{"date", fmt::format("{}-{:02}-{:02}T02:00:00+00:00", static_cast<int>(date.year()),
                              static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()))},
         {"executable", "versus"},
         {"commit", fmt::format("c{}", day)},
         {"hdp_name", "Made-up GPU"},
         {"hiptune_format_version", "1"},
         {"hiptune_night_version", "1"}});
}

void write_results(const std::string& path, const value& context, const std::vector<value>& rows) {
    make_folders(path.substr(0, path.rfind('/')));
    write_file(path, results::format_results(context, rows), durability::unsynced);
}

void write_week(const std::string& folder) {
    for (int day = 0; day < 8; ++day)
        write_results(fmt::format("{}/day{}.json", folder, day), night_context(day),
                      {night_row(histogram_name("int", 10), 1),
                       night_row(histogram_name("int", 100), day >= 3 ? 0.8 : 1, day >= 3 ? 512 : 256),
                       night_row(histogram_name("int", 1000), day == 7 ? 1.03 : 1),
                       night_row(histogram_name("float", 10), day == 4 ? 1.2 : 1),
                       night_row(histogram_name("float", 100), day == 7 ? 1.1 : 1),
                       day == 7 ? failed_row(histogram_name("float", 1000), "wrong_result: bin 3 has 7, not 8")
                                : night_row(histogram_name("float", 1000), 1)});
}

std::vector<value> sweep_rows() {
    const auto name = [](int block_size, int items) {
        return fmt::format(R"({{"algo":"scan","value_type":"int","cfg":{{"bs":{},"ipt":{},"fixed":1}}}})",
                           block_size, items);
    };
    std::vector<value> rows;
    for (const int block_size : {64, 128, 256})
        for (const int items : {1, 2, 3, 4})
            rows.push_back(value::record({{"name", name(block_size, items)},
                                          {"real_time", 256.0 / block_size * (0.99 + 0.01 * items)},
                                          {"time_unit", "ms"},
                                          {"label", block_size == 128 && items == 1 ? "default_config" : ""}}));
    rows.push_back(failed_row(name(2048, 1), "limits: too many threads"));
    return rows;
}

bool lacks_charts() {
    try {
        dashboard::find_chart_library();
        return false;
    } catch (const error& cause) {
        EXPECT_EQ(environment("HIPTUNE_TEST_REQUIRE_BROWSER"), "") << cause.what();
        return true;
    }
}

} // namespace hiptune::test

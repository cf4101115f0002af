#include "dashboard/site.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "dashboard/page_data.hpp"
#include "embedded/dashboard_page.hpp"
#include "embedded/dashboard_script.hpp"
#include "embedded/dashboard_style.hpp"
#include "results/night_format.hpp"
#include "results/noise_model.hpp"

#include <algorithm>

namespace hiptune::dashboard {
namespace {

constexpr int data_version = 2;
static_assert(embedded::dashboard_page.find(results::site_mark) != std::string_view::npos);

} // namespace

value site_data(const std::string& path, const results::gate_options& gate) {
    results::result_folder folder = results::read_result_folder(path);
    const auto has_results = [](const results::result_file& file) {
        return !file.benchmarks.empty() || !file.incomplete.empty();
    };
    if (std::ranges::none_of(folder.files, has_results))
        refuse("{} has no Google Benchmark JSON file with results{}", path,
               folder.warnings.empty() ? ": hiptune nightly or --benchmark_out writes one"
                                       : "; " + folder.warnings.front());
    std::vector<results::history> histories = results::take_histories(folder);
    std::vector<const results::result_file*> files;
    for (const results::history& each : histories)
        for (const results::result_file& file : each.files)
            if (has_results(file)) files.push_back(&file);
    results::require_gated_figures(files, gate);

    value suites = value::list();
    value sweeps = value::list();
    for (results::history& each : histories) {
        for (value& sweep : sweeps_of(each)) sweeps.push_back(std::move(sweep));
        if (value suite = suite_of(std::move(each), gate); !suite.is_null()) suites.push_back(std::move(suite));
    }
    value data = value::record({{"version", data_version},
                                {"threshold", gate.threshold},
                                {"noiseMultiple", results::min_noise_multiple},
                                {"nights", gate.nights},
                                {"usesCpuTime", gate.uses_cpu_time},
                                {"warnings", value::list_of(folder.warnings)}});
    data.set("suites", std::move(suites)).set("sweeps", std::move(sweeps));
    return data;
}

void require_site_folder(const std::string& path) {
    if (is_plain_file(path)) refuse("{} is a file, and the site needs a folder", path);
    const std::string page = path + "/index.html";
    if (is_plain_file(page) && read_file(page).find(results::site_mark) == std::string::npos)
        refuse("{} is not a dashboard and would be overwritten: give the site a folder of its own", page);
}

std::string write_site(const std::string& results_folder, const std::string& path,
                       const results::gate_options& gate) {
    require_site_folder(path);
    const chart_library charts = find_chart_library();
    const value data = site_data(results_folder, gate);
    make_folders(path);
    write_file(path + "/chart.js", charts.script);
    write_file(path + "/chart.js.LICENSE.txt", charts.licence);
    write_file(path + "/dashboard.css", embedded::dashboard_style);
    write_file(path + "/dashboard.js", embedded::dashboard_script);
    // A page that was opened from a file may load scripts but may not call fetch(), so the JSON is written as a
    // script. It has a file of its own, so that a name containing "</script>" cannot break the page.
    write_file(path + "/results.js", "const rawData = " + data.json() + ";\n");
    write_file(path + "/index.html", embedded::dashboard_page);
    return path + "/index.html";
}

} // namespace hiptune::dashboard

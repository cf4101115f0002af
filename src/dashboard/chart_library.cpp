#include "base/fail.hpp"
#include "base/files.hpp"
#include "dashboard/site.hpp"

#include <filesystem>

namespace hiptune::dashboard {
namespace {

constexpr const char* packaged_script = "/usr/share/javascript/chart.js/chart.min.js";
constexpr const char* packaged_licence = "/usr/share/doc/libjs-chart.js/copyright";
constexpr std::string_view remedy =
    "install the package libjs-chart.js, or set HIPTUNE_CHART_JS to the browser build of Chart.js 3 or 4";

/// The licence is beside the script, or one folder up as in Chart.js's own releases.
std::string licence_for(const std::string& script) {
    const std::filesystem::path folder = std::filesystem::path(script).parent_path();
    for (const std::filesystem::path& place : {folder / "LICENSE.md", folder / "../LICENSE.md"})
        if (is_plain_file(place)) return read_file(place);
    if (is_same_path(script, packaged_script) && is_plain_file(packaged_licence))
        return read_file(packaged_licence);
    refuse("the site must carry the licence of Chart.js: put its LICENSE.md beside {}", script);
}

} // namespace

chart_library find_chart_library() {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    constexpr std::size_t banner_bytes = 1000;
    const std::string named = environment("HIPTUNE_CHART_JS");
    const std::string path = named.empty() ? packaged_script : named;
    if (!is_plain_file(path)) refuse("the charts need Chart.js, and there is no {}: {}", path, remedy);
    std::string script = read_file(path, max_bytes);
    const std::string banner = script.substr(0, banner_bytes);
    const auto has = [&](std::string_view words) { return banner.find(words) != std::string::npos; };
    // The builds for bundlers have the same banner, but only the browser (UMD) build contains "define.amd".
    if (!(has("Chart.js v3.") || has("Chart.js v4.")) || !has("define.amd"))
        refuse("{} is not a Chart.js that the page can load: {}", path, remedy);
    return {std::move(script), licence_for(path)};
}

} // namespace hiptune::dashboard

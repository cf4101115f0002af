#pragma once

#include "results/comparison.hpp"

namespace hiptune::dashboard {

/// Returns the page's data for the results in a folder (RawData in page/data.d.ts), and prints the folder's
/// warnings.
value site_data(const std::string& path, const results::gate_options& gate);

/// Fails if writing a site here would replace a page that is not an earlier dashboard.
void require_site_folder(const std::string& path);

/// Writes index.html and the files that it loads into `path`, and returns the page's path. Other files stay.
std::string write_site(const std::string& results_folder, const std::string& path,
                       const results::gate_options& gate);

struct chart_library {
    std::string script;
    std::string licence;
};

/// Loads Chart.js from the file that HIPTUNE_CHART_JS names, or otherwise from the system's package. This happens
/// only when a site is written, so hiptune builds and tunes without Chart.js.
chart_library find_chart_library();

} // namespace hiptune::dashboard

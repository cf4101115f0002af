#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hiptune::results {

struct repaired_json {
    std::string text;
    std::vector<std::string> warnings; ///< One for each repair that may have lost something.
    std::string cut_off = {};          ///< Where the text ends early; empty if it does not.
};

/// Turns what benchmark programs really write into strict JSON. It handles log lines around the document and
/// between its rows, a file that was cut off, NaN and infinities (which become null), numbers in a locale's format,
/// unescaped text, and trailing commas. It turns the "cache" object of Kernel Tuner into a list. Any other error is
/// left on its line, for the JSON parser to report.
repaired_json repair_json(std::string_view text);

} // namespace hiptune::results

#pragma once

#include "results/result_file.hpp"

namespace hiptune::nightly {

/// What one program wrote in one night, as JSON values, so that fields which hiptune does not know are kept.
struct night_file {
    value context = value::record();
    std::vector<value> rows = {};

    /// Takes what can be saved of a program's output. `failure` says why the run is not whole, if that is known.
    static night_file of_output(const std::string& path, std::string failure);

    [[nodiscard]] std::string text() const { return results::format_results(context, rows); }
};

/// One file with the rows of all programs, except the failed ones, whose time of 0 other tools take for a speed-up.
/// A name that an earlier program has too gets its program's name in front.
night_file merged_results(const std::vector<night_file>& nights);

} // namespace hiptune::nightly

#pragma once

#include "results/comparison.hpp"

namespace hiptune::nightly {

struct options {
    std::string history;
    std::vector<std::string> workloads;
    std::vector<std::string> programs;
    std::vector<std::string> flags; ///< For each program.
    std::optional<double> timeout;  ///< In seconds.
    std::string commit;
    std::string site;
    bool has_no_site = false;
    results::gate_options gate;
};

/// The numbers are the exit statuses of `hiptune nightly`.
enum class outcome {
    passed = 0,
    failed = 1,  ///< A regression, or a program that did not finish.
    not_run = 2, ///< Part of the work could not be done. The cause has been printed.
    interrupted = 130,
};

/// Runs the programs, stores their nights, prints and stores the report, and rebuilds the site.
outcome run(const options& given);

} // namespace hiptune::nightly

#include "benchmark/fixed_sweep.hpp"

#include "autotune/program/benchmark_program.hpp"
#include "autotune/program/report.hpp"
#include "autotune/program/sweep_flags.hpp"
#include "base/files.hpp"

namespace hiptune::benchmarks {

fixed_sweep::fixed_sweep() {
    // The timeouts are long, because the first round also computes the reference and no other config is waiting.
    options.timeout_seconds = options.compile_timeout_seconds = 3600;
}

void fixed_sweep::add_flags(const flag_parser& flags) {
    add_device_flags(flags, options.backend, options.devices.front());
    autotune::add_hot_flag(flags, options);
    flags.text("--benchmark_out", "FILE", "Also write the results as Google Benchmark JSON", out_);
}

autotune::sweep_results fixed_sweep::run(const autotune::problem_source& source,
                                         autotune::sweep_observer observer) {
    observer.on_result = [](const value&, const autotune::config_result&) {};
    autotune::plan_output(out_, options);
    autotune::sweep_results results = autotune::run_sweep(options, source, observer);
    // These programs have no --resume, so the journal is removed even after an interruption.
    autotune::remove_journal(results.journal);
    if (results.interrupted) return results;
    for (const autotune::config_result& each : results.problems.at(0).configs)
        if (each.failed && each.failed->kind == error_kind::usage) each.failed->raise();
    if (!out_.empty()) write_file(out_, autotune::json_report(results, options, {}));
    return results;
}

} // namespace hiptune::benchmarks

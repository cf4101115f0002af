// A replacement for rocfft-bench, with the same flags and the same output lines.

#include "algorithms/fft/flags.hpp"
#include "autotune/worker/serve.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "benchmark/fft_bench/bench_problem.hpp"
#include "benchmark/fixed_sweep.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::benchmarks {
namespace {

using distributed::side_kind;

/// Formats a number with at least four significant digits and at least `decimals` decimals. The scripts that read
/// it do not accept an exponent.
std::string plain_number(double number, int decimals) {
    const int wanted = number > 0 ? 3 - static_cast<int>(std::floor(std::log10(number))) : 0;
    return fmt::format("{:.{}f}", number, std::clamp(wanted, decimals, 12));
}

void print_times(const fft::checked_problem& problem, const autotune::config_result& result) {
    const auto points = static_cast<double>(problem.points());
    const double operations =
        static_cast<double>(problem->batch) * (problem.is_real() ? 2.5 : 5) * points * std::log2(points);
    std::string times;
    std::string rates;
    for (const autotune::repetition& each : result.repetitions) {
        times += " " + plain_number(each.seconds * 1e3, 4);
        rates += " " + plain_number(each.seconds > 0 ? operations / (1e9 * each.seconds) : 0, 1);
    }
    fmt::print("Verified: the relative L2 error is {:.2g}\n", result.verified_error);
    fmt::print("Execution gpu time:{} ms\nExecution gflops:  {}\n", times, rates);
}

/// rocfft-perf builds the command line itself and cannot add --hot, so a variable sets that flag's default.
bool is_hot_by_default() {
    const std::string setting = environment("HIPTUNE_FFT_BENCH_HOT");
    if (!setting.empty() && setting != "0" && setting != "1")
        refuse("HIPTUNE_FFT_BENCH_HOT is '{}': set it to 1 for a warm L2, or to 0 for a cold one", setting);
    return setting == "1";
}

class bench_program {
public:
    bench_program() {
        // The sweep keeps one time for each repetition, and checks the result before each.
        sweep_.options.timing.trials = 1;
        sweep_.options.timing.hot = is_hot_by_default();
    }

    int run(int argc, const char* const* argv) {
        const flag_parser flags("hiptune-fft-bench",
                                "Checks and times one FFT. It takes the flags of rocfft-bench.",
                                "hiptune-fft-bench --length 64 128 -o -b 100 -N 10");
        sweep_.add_flags(flags);
        flags.count("-N,--ntrial", "The number of timed runs (default: 1)", sweep_.options.timing.repetitions, 1,
                    1000000);
        flags.count("--verbose", "1 prints the parameters, 2 the input too, 3 the output too", verbosity_, 0, 9);
        flags.count("-g,--inputGen",
                    "The input: 0 random values made on the device (default), 1 random values made on the host, 2 "
                    "a ramp made on the device, 3 a ramp made on the host",
                    generator_, 0, 3);
        flags.trigger("--ignore_runtime_failures", "If the device fails, print SKIPPED and exit 0",
                      [this] { ignores_failures_ = true; });
        flags.trigger("--no-ignore_runtime_failures,--no_ignore_runtime_failures",
                      "If the device fails, exit 1 (default)", [this] { ignores_failures_ = false; });
        problem_.add_to(flags);
        flags.action([this] { return measure_or_skip(); });
        return flags.run(argc, argv);
    }

private:
    [[nodiscard]] algorithms::fft_input input() const {
        return {.ramp = generator_ >= 2, .on_device = generator_ % 2 == 0};
    }

    int measure_or_skip() {
        try {
            return measure(problem_.request());
        } catch (const error& cause) {
            const bool is_ignored = ignores_failures_ && cause.kind() == error_kind::launch;
            if (cause.kind() != error_kind::limits && !is_ignored) throw;
            fmt::print("SKIPPED: {}\n", printable(cause.what()));
            return 0;
        }
    }

    int measure(const distributed::request& asked) {
        const distributed::split_problem problem(asked, sweep_.options.devices.front());
        const autotune::sweep_results results = sweep_.run(
            [&](const autotune::problem_context&) { return autotune::problem_list{bench_problem(asked, input())}; },
            {.on_start = [&](const autotune::problem_context& context, const autotune::problem_list&) {
                fmt::print("Token: {}\n", algorithms::to_token(asked));
                if (verbosity_ > 0) print_parameters(asked, context.target);
                std::fflush(stdout);
            }});
        if (results.interrupted) return exit_interrupted;
        const autotune::config_result& result = results.problems.at(0).configs.at(0);
        if (verbosity_ > 1 && (!result.failed || result.failed->kind == error_kind::wrong_result))
            print_data(asked, results.context.target);
        if (result.failed) result.failed->raise();
        print_times(problem.whole(), result);
        return 0;
    }

    /// A worker's output does not reach stdout, so this process runs the transform again on the same input to print
    /// the data.
    void print_data(const distributed::request& asked, const device_info& target) const {
        const device home = device::open(target.backend, target.index);
        const bench_run again(home, {}, asked, input());
        print_values(again, side_kind::input);
        if (verbosity_ < 3) return;
        again.trial().run();
        home.synchronize();
        print_values(again, side_kind::output);
    }

    algorithms::fft_flags problem_;
    fixed_sweep sweep_;
    unsigned verbosity_ = 0;
    unsigned generator_ = 0;
    bool ignores_failures_ = false;
};

} // namespace
} // namespace hiptune::benchmarks

int main(int argc, char** argv) {
    return hiptune::autotune::run_tuner_program(
        [&] { return hiptune::benchmarks::bench_program().run(argc, argv); });
}

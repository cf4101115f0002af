#include "autotune/worker/timed_round.hpp"

#include "base/process.hpp"

#include <benchmark/benchmark.h>

#include <exception>

#include <unistd.h>

namespace hiptune::autotune {
namespace {

class collector final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            round.seconds.push_back(run.real_accumulated_time);
            round.cpu_seconds +=
                (run.cpu_accumulated_time - round.cpu_seconds) / static_cast<double>(round.seconds.size());
            for (const auto& [name, counter] : run.counters) round.counters.set(name, counter.value);
        }
    }

    timed_round round;
};

/// The function that the one registered benchmark calls. It is global because Google Benchmark's registry is global
/// and takes plain functions.
const std::function<double()>* current_sample = nullptr;
std::exception_ptr thrown;

void take_sample(benchmark::State& state) {
    while (state.KeepRunning()) {
        try {
            if (!thrown) state.SetIterationTime((*current_sample)());
        } catch (...) {
            thrown = std::current_exception();
        }
    }
}

} // namespace

void start_google_benchmark(const std::string& perf_counters) {
    // Google Benchmark takes its defaults from BENCHMARK_* environment variables. These flags keep those from
    // making a worker write a file or skip a round.
    static const std::vector<std::string> arguments{"hiptune",
                                                    "--benchmark_out=",
                                                    "--benchmark_list_tests=false",
                                                    "--benchmark_report_aggregates_only=false",
                                                    "--benchmark_display_aggregates_only=false",
                                                    "--benchmark_min_warmup_time=0",
                                                    "--benchmark_perf_counters=" + perf_counters};
    static std::vector<char*> pointers = c_strings(arguments);
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, pointers.data());
}

timed_round run_round(std::size_t samples, const std::function<double()>& sample) {
    current_sample = &sample;
    thrown = nullptr;
    benchmark::ClearRegisteredBenchmarks();
    // Each repetition has one iteration, so that every sample is reported and the supervisor can take their median.
    benchmark::RegisterBenchmark("round", take_sample)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(static_cast<int>(samples));
    collector reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter, "round");
    current_sample = nullptr;
    if (thrown) std::rethrow_exception(thrown);
    return reporter.round;
}

} // namespace hiptune::autotune

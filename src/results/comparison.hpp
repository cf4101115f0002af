#pragma once

#include "results/benchmark_index.hpp"

#include <array>
#include <cstdint>
#include <set>
#include <span>

namespace hiptune::results {

enum class verdict { faster, slower, same, unclear, added, removed, failed };
inline constexpr std::array<std::string_view, 7> verdict_names{"faster", "slower",  "same",  "unclear",
                                                               "added",  "removed", "failed"};

inline std::string_view name_of(verdict outcome) { return verdict_names.at(static_cast<std::size_t>(outcome)); }

struct gated_counter {
    std::string name;
    bool is_higher_better = false;
};

struct gate_options {
    /// A change of up to this fraction of the faster time is ignored. Two runs of the same code differ by up to 1%
    /// on a quiet GPU, so this still catches a slowdown of 3%.
    double threshold = 0.018;

    /// The threshold that applies instead when there is no estimate of the noise.
    double blind_threshold = 0.05;

    /// The baseline is the median of this many of a benchmark's latest results. The noise estimate also uses older
    /// ones.
    std::size_t nights = SIZE_MAX;

    bool uses_cpu_time = false;
    std::vector<gated_counter> counters = {};
    std::set<verdict> fail_on = {verdict::slower, verdict::failed};
};

/// The verdict on the time, or on one counter, of one benchmark. For a counter, `slower` means worse.
struct comparison {
    std::string name;
    std::size_t benchmark = 0; ///< The number that this benchmark has in every run.
    std::string counter = {};  ///< Empty for the time.
    verdict outcome = verdict::unclear;
    bool is_regression = false;           ///< It fails the gate.
    bool is_known_failure = false;        ///< It failed the last time too, which does not fail the gate again.
    std::optional<double> old_value = {}; ///< The baseline. Times are in seconds.
    std::optional<double> new_value = {};
    std::optional<double> change = {}; ///< new / old - 1.
    std::optional<double> noise = {};  ///< The standard error of the change, if it is known.
    std::string note = {};             ///< A failed row's message, or why there is no clear verdict.
    const series* new_row = nullptr;
};

struct run_comparison {
    std::string title; ///< The run's file or program.
    std::vector<comparison> rows = {};
    std::string fault = {}; ///< Why the run cannot pass, whatever its rows say; empty if it can.
    bool is_first = false;  ///< No earlier run has results.
    std::vector<std::string> warnings = {};
    const result_file* run = nullptr;

    [[nodiscard]] bool has_regression() const;
};

/// Compares each run with those before it. The runs must outlive the gate and its results.
class gate {
public:
    explicit gate(gate_options options) : options_(std::move(options)) {}

    /// Adds an earlier run to the baseline.
    void add(const result_file& run);

    /// Returns a verdict for each benchmark of the run, in its order, followed by the benchmarks of the last
    /// complete run that this run lacks. The run is then added to the baseline.
    run_comparison evaluate(const result_file& run);

    /// One result of one quantity.
    struct observation {
        double value;
        std::optional<double> noise; ///< The relative standard error.
        std::size_t repetitions;
        bool is_throttled;
    };

private:
    struct tracked_benchmark {
        const series* last = nullptr;
        std::size_t last_run = 0;
        std::vector<std::vector<observation>> observed; ///< The time, then each gated counter.
    };

    void add(const result_file& run, const std::vector<std::size_t>& numbers);

    gate_options options_;
    benchmark_index index_;
    std::vector<tracked_benchmark> benchmarks_;
    std::size_t runs_ = 0;
    std::size_t last_complete_run_ = 0;
};

/// Evaluates one run against older ones, of which the oldest is first, and warns if their setups differ.
run_comparison compare(std::span<const result_file> old_runs, const result_file& new_run,
                       const gate_options& options = {});

/// Returns whether no run has a fault or a regression. Unless one has a fault, it calls require_gated_figures().
bool passes(const std::vector<run_comparison>& verdicts, const gate_options& options);

/// Refuses a gated counter or a CPU time that none of the runs has, since the gate would then check nothing.
void require_gated_figures(const std::vector<const result_file*>& runs, const gate_options& options);

} // namespace hiptune::results

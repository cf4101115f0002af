#pragma once

#include "autotune/search/search.hpp"
#include "autotune/supervisor/compile_pool.hpp"
#include "autotune/supervisor/config_list.hpp"
#include "autotune/supervisor/fixture_setup.hpp"
#include "autotune/supervisor/journal.hpp"
#include "autotune/supervisor/sampler.hpp"

#include <deque>
#include <map>
#include <random>

namespace hiptune::autotune {

struct round_request {
    std::size_t config;
    value message; ///< The request for a measuring worker.
};

/// The state of one problem's sweep: searching, compiling and sampling, and then a final round, in which the
/// fastest configs (the finalists) are timed again, interleaved. It starts no process and never waits.
class problem_sweep {
public:
    using result_handler = std::function<void(const config_result&)>;

    /// `for_workers` is what tells a worker which problem this is: its JSON, or its index in the program's list.
    problem_sweep(value for_workers, const tuning_problem& problem, config_list configs,
                  const sweep_options& options, const problem_context& context, journal& log,
                  result_handler on_result);

    /// Submits one more config for compilation and returns true, if the search wants one now.
    bool start_another(compile_pool& compilers);

    /// Returns the next round to time, if one is ready. The problem's time budget starts at the first call.
    std::optional<round_request> next_round();
    void finish_round(std::size_t config, const value& reply, double wall_seconds);

    [[nodiscard]] const value& for_workers() const { return for_workers_; }
    [[nodiscard]] bool is_finished() const { return phase_ == phase::finished; }

    /// The final round runs on one device, because two GPUs of the same model differ by more than the finalists do.
    [[nodiscard]] bool is_in_final() const { return phase_ == phase::final; }

    [[nodiscard]] double progress() const;
    [[nodiscard]] problem_results results() const;

private:
    enum class phase { search, final, finished };

    struct in_flight {
        config_result result;
        sampler samples;
        std::vector<std::shared_ptr<const compilation>> kernels;
        unsigned throttled_rounds = 0;
    };

    void observe(std::size_t config, const config_result& result);
    [[nodiscard]] double seconds_spent() const;
    [[nodiscard]] std::size_t planned_configs() const;
    void resume();
    [[nodiscard]] std::optional<std::size_t> untaken_baseline() const;
    std::optional<std::size_t> next_config();
    in_flight begin(std::size_t config, compile_pool* compilers) const;
    void collect_compiled();
    void conclude(std::size_t config);
    void set_cost(config_result& result) const;
    [[nodiscard]] bool is_out_of_budget() const;
    [[nodiscard]] std::size_t most_in_flight(std::size_t compile_jobs) const;
    [[nodiscard]] bool is_out_of_time() const;
    [[nodiscard]] std::size_t samples_wanted(std::size_t config) const;
    void start_final_or_finish();

    value for_workers_;
    value key_;
    value exact_;
    work_size work_;
    config_list configs_;
    const kernel_problem* kernel_problem_; ///< It is null for any other kind of problem.
    std::optional<fixture_setup> setup_;
    const sweep_options& options_;
    const device_info& target_;
    journal& journal_;
    result_handler on_result_;
    std::unique_ptr<searcher> searcher_;
    std::mt19937_64 random_;

    phase phase_ = phase::search;
    bool search_is_exhausted_ = false;
    std::map<std::size_t, in_flight> in_flight_;
    std::deque<std::size_t> ready_;
    std::map<std::size_t, config_result> results_;
    double best_cost_;
    std::optional<sweep_clock::time_point> started_;
    unsigned finals_held_ = 0;
    std::map<std::size_t, unsigned> turns_taken_;
};

} // namespace hiptune::autotune

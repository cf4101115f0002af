#include "autotune/supervisor/problem_sweep.hpp"

#include "base/digest.hpp"
#include "base/ranges.hpp"
#include "selection/problem_key.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hiptune::autotune {
namespace {

/// The finalists are the configs within this factor of the best time: the fastest few, and the incumbent.
constexpr std::size_t max_finalists = 4;
constexpr double finalist_factor = 1.02;
constexpr unsigned turns_per_repetition = 4;
constexpr unsigned max_finals = 3;
constexpr unsigned max_throttled_retries = 3;

/// The problem's first few configs are tried before the guided search chooses any.
constexpr std::size_t configs_before_guidance = 3;

double wall_cap(const device_info& target) { return target.is_gpu() ? 0.2 : 0.02; }

} // namespace

problem_sweep::problem_sweep(value for_workers, const tuning_problem& problem, std::vector<selected_config> configs,
                             const sweep_options& options, const problem_context& context, journal& log,
                             result_handler on_result)
    : for_workers_(std::move(for_workers)), key_(problem.key()), work_(problem.work()),
      configs_(std::move(configs)), options_(options), target_(context.target), journal_(log),
      on_result_(std::move(on_result)), random_(context.seed),
      best_seconds_(std::numeric_limits<double>::infinity()) {
    searcher_ = make_searcher(
        options.search, configs_.size(), [this] { return estimates_of(configs_, target_); }, context.seed,
        options.budget_configs != 0);
    resume();
}

void problem_sweep::observe(std::size_t config, const config_result& result) {
    if (!result.failed) best_seconds_ = std::min(best_seconds_, result.seconds());
    searcher_->observe(config, result.failed ? std::nullopt : std::optional(result.seconds()));
}

double problem_sweep::seconds_spent() const {
    return started_ ? std::chrono::duration<double>(sweep_clock::now() - *started_).count() : 0;
}

void problem_sweep::resume() {
    std::map<std::string, config_result> earlier = journal_.take_results(key_);
    for (std::size_t config = 0; !earlier.empty() && config < configs_.size(); ++config) {
        auto found = earlier.extract(selection::canonical(configs_[config].config));
        if (!found) continue;
        config_result& result = found.mapped();
        if (result.source_digest != begin(config, nullptr).result.source_digest)
            journal_.refuse_to_resume("the kernel source has changed since it was written");
        result.is_default = configs_[config].is_default;
        result.is_incumbent = configs_[config].is_incumbent;
        searcher_->take(config);
        observe(config, result);
        results_[config] = std::move(result);
    }
    if (!earlier.empty()) journal_.keep_copy();
}

problem_sweep::in_flight problem_sweep::begin(std::size_t config, compile_pool* compilers) const {
    const selected_config& chosen = configs_[config];
    in_flight started{
        {.config = chosen.config, .is_default = chosen.is_default, .is_incumbent = chosen.is_incumbent},
        {options_.timing, wall_cap(target_)},
        {}};
    std::vector<kernel_source> sources;
    try {
        sources = chosen.benchmark->kernels(target_);
    } catch (const error& cause) {
        started.result.failed = failure{cause.kind(), cause.what()};
    } catch (const std::exception& cause) {
        // A user's benchmark may throw any exception to say that a config is impossible.
        started.result.failed = failure{error_kind::limits, cause.what()};
    }
    for (const kernel_source& source : sources) {
        started.result.source_digest = digest({started.result.source_digest, source.text});
        if (compilers != nullptr) started.kernels.push_back(compilers->submit(source));
    }
    return started;
}

bool problem_sweep::is_out_of_time() const {
    // The budget does not expire until some config has passed, so that the search always has an answer.
    return options_.budget_seconds > 0 && std::isfinite(best_seconds_) &&
           seconds_spent() >= options_.budget_seconds;
}

std::optional<std::size_t> problem_sweep::untaken_baseline() const {
    for (std::size_t config = 0; config < configs_.size() && configs_[config].is_baseline(); ++config)
        if (!searcher_->is_taken(config)) return config;
    return std::nullopt;
}

bool problem_sweep::is_out_of_budget() const {
    if (untaken_baseline()) return false;
    return (options_.budget_configs != 0 && searcher_->taken_count() >= options_.budget_configs) ||
           is_out_of_time();
}

std::optional<std::size_t> problem_sweep::next_config() {
    if (const std::optional<std::size_t> baseline = untaken_baseline()) return baseline;
    for (std::size_t config = 0; searcher_->learns() && config < std::min(configs_before_guidance, configs_.size());
         ++config)
        if (!searcher_->is_taken(config)) return config;
    return searcher_->suggest();
}

bool problem_sweep::start_another(compile_pool& compilers) {
    const std::size_t window = searcher_->learns() ? compilers.jobs() + 2 : 8 * compilers.jobs();
    if (phase_ != phase::search || search_is_exhausted_ || in_flight_.size() >= window || is_out_of_budget())
        return false;
    const std::optional<std::size_t> config = next_config();
    search_is_exhausted_ = !config;
    if (!config) return false;
    searcher_->take(*config);
    const in_flight& started = in_flight_.emplace(*config, begin(*config, &compilers)).first->second;
    if (started.result.failed)
        conclude(*config);
    else if (started.kernels.empty())
        ready_.push_back(*config);
    return true;
}

void problem_sweep::collect_compiled() {
    std::vector<std::size_t> failed;
    for (auto& [config, state] : in_flight_) {
        if (state.kernels.empty() || !std::ranges::all_of(state.kernels, &compilation::done)) continue;
        for (const std::shared_ptr<const compilation>& each : state.kernels)
            if (each->failed) state.result.failed = each->failed;
        state.kernels.clear();
        if (state.result.failed)
            failed.push_back(config);
        else
            ready_.push_back(config);
    }
    for (const std::size_t config : failed) conclude(config);
    if (phase_ == phase::search && is_out_of_time())
        std::erase_if(in_flight_, [this](const auto& entry) {
            return !entry.second.kernels.empty() && !configs_[entry.first].is_baseline();
        });
}

std::size_t problem_sweep::samples_wanted(std::size_t config) const {
    if (phase_ == phase::search) return in_flight_.at(config).samples.wanted(best_seconds_);
    constexpr double max_turn = 32;
    const double turn_seconds =
        std::max(wall_cap(target_) / 50, options_.timing.min_seconds / turns_per_repetition);
    return static_cast<std::size_t>(std::clamp(turn_seconds / std::max(results_.at(config).seconds(), 1e-9), 2.0,
                                               options_.timing.min_seconds > 0 ? 1e4 : max_turn));
}

std::optional<round_request> problem_sweep::next_round() {
    if (!started_) started_ = sweep_clock::now();
    collect_compiled();
    if (in_flight_.empty() && phase_ != phase::finished &&
        (phase_ == phase::final || search_is_exhausted_ || is_out_of_budget()))
        start_final_or_finish();
    if (ready_.empty()) return std::nullopt;
    const std::size_t config = ready_.front();
    ready_.pop_front();
    return round_request{config, value::record({{"cfg", configs_[config].config},
                                                {"samples", std::max<std::size_t>(1, samples_wanted(config))}})};
}

void problem_sweep::finish_round(std::size_t config, const value& reply, double wall_seconds) {
    in_flight& state = in_flight_.at(config);
    config_result& result = state.result;
    result.failed = failure::in(reply);
    if (result.failed) {
        result.repetitions.clear();
        conclude(config);
        return;
    }
    if (reply.at("throttled").flag() && !result.is_throttled) {
        // The round is retried from the back of the queue, which gives the device time to recover.
        result.is_throttled = ++state.throttled_rounds > max_throttled_retries;
        if (!result.is_throttled) return ready_.push_back(config);
    }
    state.samples.add(mapped(reply.at("seconds").items(), &value::number), reply.at("cpu_seconds").number(),
                      wall_seconds);
    result.verified_error = std::max(result.verified_error, reply.at("error").number());
    result.ceiling_bytes_per_second = reply.at("ceiling").number();
    result.counters = reply.at("counters");

    const bool in_final = phase_ == phase::final;
    const bool repetition_is_over =
        in_final ? ++turns_taken_[config] % turns_per_repetition == 0 : samples_wanted(config) == 0;
    if (repetition_is_over) {
        result.repetitions.push_back(state.samples.summary());
        state.samples = sampler(options_.timing, wall_cap(target_));
    }
    if (result.repetitions.size() == options_.timing.repetitions) {
        conclude(config);
    } else if (in_final) {
        ready_.push_back(config);
    } else {
        const bool shuffles = repetition_is_over && options_.timing.interleave_repetitions;
        ready_.insert(
            ready_.begin() + (shuffles ? static_cast<std::ptrdiff_t>(random_() % (ready_.size() + 1)) : 0), config);
    }
}

void problem_sweep::conclude(std::size_t config) {
    config_result& result = results_[config] = std::move(in_flight_.extract(config).mapped().result);
    journal_.append(key_, result);
    if (phase_ != phase::search) return;
    observe(config, result);
    search_is_exhausted_ = false;
    on_result_(result);
}

void problem_sweep::start_final_or_finish() {
    std::vector<std::size_t> ranking;
    for (const auto& [config, result] : results_)
        if (!result.failed) ranking.push_back(config);
    std::ranges::sort(ranking, {}, [this](std::size_t config) { return results_.at(config).seconds(); });

    std::vector<std::size_t> finalists;
    for (const std::size_t config : ranking) {
        const config_result& result = results_.at(config);
        const bool is_close = result.seconds() <= finalist_factor * results_.at(ranking.front()).seconds();
        if (options_.all_are_finalists || (is_close && (finalists.size() < max_finalists || result.is_incumbent)))
            finalists.push_back(config);
    }
    // If the leader has only its time from the search, that time may have been lucky, so another final round is
    // held.
    const bool is_settled = finalists.size() < 2 || results_.at(ranking.front()).is_finalist;
    phase_ =
        is_settled || options_.timing.trials != 0 || finals_held_++ == max_finals ? phase::finished : phase::final;
    if (phase_ == phase::finished) return;
    for (const std::size_t config : finalists) {
        config_result again = results_.at(config);
        again.repetitions.clear();
        again.is_finalist = true;
        again.is_throttled = false;
        in_flight_.emplace(config, in_flight{std::move(again), {options_.timing, wall_cap(target_)}, {}});
        ready_.push_back(config);
    }
    turns_taken_.clear();
}

std::size_t problem_sweep::planned_configs() const {
    return options_.budget_configs != 0 ? std::min(options_.budget_configs, configs_.size()) : configs_.size();
}

double problem_sweep::progress() const {
    const double by_count = static_cast<double>(results_.size()) / static_cast<double>(planned_configs());
    const double by_time = options_.budget_seconds > 0 ? seconds_spent() / options_.budget_seconds : 0;
    return std::min(1.0, std::max(by_count, by_time));
}

problem_results problem_sweep::results() const {
    problem_results all{key_, work_, {}};
    for (const auto& [config, result] : results_) all.configs.push_back(result);
    if (phase_ == phase::search)
        all.configs_left = planned_configs() - std::min(planned_configs(), results_.size());
    return all;
}

} // namespace hiptune::autotune

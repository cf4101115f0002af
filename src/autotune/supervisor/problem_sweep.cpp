#include "autotune/supervisor/problem_sweep.hpp"

#include "autotune/exact_problem.hpp"
#include "autotune/kernel/kernel_problem.hpp"
#include "base/digest.hpp"
#include "base/fail.hpp"
#include "base/ranges.hpp"
#include "runtime/scanned_source.hpp"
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

/// A problem's first few configs are its most promising ones, so they are tried before the guided search chooses
/// any. Those of a kernel_problem are in no such order.
constexpr std::size_t configs_before_guidance = 3;

/// A guided search of a kernel_problem has at most an eighth of its budget of configs in flight, or else five.
constexpr std::size_t rounds_of_guidance = 8;
constexpr std::size_t least_in_flight = 5;

/// A space of millions whose kernel has a syntax error must not be tried to its end.
constexpr std::size_t max_failures_at_start = 200;

double wall_cap(const device_info& target) { return target.is_gpu() ? 0.2 : 0.02; }

} // namespace

problem_sweep::problem_sweep(value for_workers, const tuning_problem& problem, config_list configs,
                             const sweep_options& options, const problem_context& context, journal& log,
                             result_handler on_result)
    : for_workers_(std::move(for_workers)), key_(problem.key()), exact_(exact_part_of(problem)),
      work_(problem.work()), configs_(std::move(configs)),
      kernel_problem_(dynamic_cast<const kernel_problem*>(&problem)), options_(options), target_(context.target),
      journal_(log), on_result_(std::move(on_result)), random_(context.seed),
      best_cost_(std::numeric_limits<double>::infinity()) {
    searcher_ = make_searcher(
        options.search, configs_.size(), [this] { return configs_.describe(target_); }, context.seed,
        !options.may_stop_early && (options.budget_configs != 0 || options.budget_seconds > 0));
    if (kernel_problem_ != nullptr) setup_.emplace(*kernel_problem_);
    resume();
}

void problem_sweep::observe(std::size_t config, const config_result& result) {
    if (!result.failed) best_cost_ = std::min(best_cost_, result.cost());
    searcher_->observe(config, result.failed ? std::nullopt : std::optional(result.cost()));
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
        set_cost(result);
        searcher_->take(config);
        observe(config, result);
        results_[config] = std::move(result);
    }
    if (!earlier.empty()) journal_.keep_copy();
}

problem_sweep::in_flight problem_sweep::begin(std::size_t config, compile_pool* compilers) const {
    const selected_config chosen = configs_[config];
    in_flight started{
        {.config = chosen.config, .is_default = chosen.is_default, .is_incumbent = chosen.is_incumbent},
        {options_.timing, wall_cap(target_)},
        {}};
    std::vector<kernel_source> sources;
    try {
        sources = chosen.benchmark->kernels(target_);
        for (const kernel_source& source : sources)
            started.result.source_digest = digest({started.result.source_digest, runtime::digest_of(source)});
    } catch (const error& cause) {
        started.result.failed = failure{cause.kind(), cause.what()};
    } catch (const std::exception& cause) {
        // A user's benchmark may throw any exception to say that a config is impossible.
        started.result.failed = failure{error_kind::limits, cause.what()};
    }
    if (compilers != nullptr && !started.result.failed)
        started.kernels = mapped(sources, [&](const kernel_source& source) { return compilers->submit(source); });
    return started;
}

bool problem_sweep::is_out_of_time() const {
    // The budget does not expire until some config has passed, so that the search always has an answer.
    return options_.budget_seconds > 0 && std::isfinite(best_cost_) && seconds_spent() >= options_.budget_seconds;
}

std::optional<std::size_t> problem_sweep::untaken_baseline() const {
    for (std::size_t config = 0; config < configs_.size() && configs_.is_baseline(config); ++config)
        if (!searcher_->is_taken(config)) return config;
    return std::nullopt;
}

bool problem_sweep::is_out_of_budget() const {
    if (untaken_baseline()) return false;
    if (kernel_problem_ != nullptr && results_.size() >= max_failures_at_start && !std::isfinite(best_cost_))
        return true;
    return (options_.budget_configs != 0 && searcher_->taken_count() >= options_.budget_configs) ||
           is_out_of_time();
}

std::optional<std::size_t> problem_sweep::next_config() {
    if (const std::optional<std::size_t> baseline = untaken_baseline()) return baseline;
    const std::size_t promising = searcher_->learns() && kernel_problem_ == nullptr ? configs_before_guidance : 0;
    for (std::size_t config = 0; config < std::min(promising, configs_.size()); ++config)
        if (!searcher_->is_taken(config)) return config;
    return searcher_->suggest();
}

std::size_t problem_sweep::most_in_flight(std::size_t compile_jobs) const {
    // A config stays in flight until it is timed, so there must be more of them than compilers, or some would be
    // idle.
    if (!searcher_->learns()) return 8 * compile_jobs;
    const std::size_t busy = 2 * compile_jobs + 1;
    if (kernel_problem_ == nullptr || options_.budget_configs == 0) return busy;
    // With no cost model, many cores would otherwise spend a small budget before the search has seen any time.
    return std::min(busy, std::max(least_in_flight, options_.budget_configs / rounds_of_guidance));
}

bool problem_sweep::start_another(compile_pool& compilers) {
    if (setup_) setup_->compile(compilers);
    if (phase_ != phase::search || search_is_exhausted_ || in_flight_.size() >= most_in_flight(compilers.jobs()) ||
        is_out_of_budget())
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
        double seconds = 0;
        for (const std::shared_ptr<const compilation>& each : state.kernels) {
            if (each->failed) state.result.failed = each->failed;
            seconds += each->seconds;
        }
        if (options_.budget_seconds > 0 && options_.budget_configs == 0)
            searcher_->observe_compilation(config, seconds);
        state.kernels.clear();
        if (state.result.failed)
            failed.push_back(config);
        else
            ready_.push_back(config);
    }
    for (const std::size_t config : failed) conclude(config);
    if (phase_ == phase::search && is_out_of_time())
        std::erase_if(in_flight_, [this](const auto& entry) {
            return !entry.second.kernels.empty() && !configs_.is_baseline(entry.first);
        });
}

std::size_t problem_sweep::samples_wanted(std::size_t config) const {
    // With another objective, a slow config can still win.
    if (phase_ == phase::search)
        return in_flight_.at(config).samples.wanted(options_.objective.counter.empty() ? best_cost_ : HUGE_VAL);
    constexpr double max_turn = 32;
    const double turn_seconds =
        std::max(wall_cap(target_) / 50, options_.timing.min_seconds / turns_per_repetition);
    return static_cast<std::size_t>(std::clamp(turn_seconds / std::max(results_.at(config).seconds(), 1e-9), 2.0,
                                               options_.timing.min_seconds > 0 ? 1e4 : max_turn));
}

std::optional<round_request> problem_sweep::next_round() {
    if (!started_) started_ = sweep_clock::now();
    if (setup_ && !setup_->is_finished())
        return setup_->start() ? std::optional(round_request{fixture_setup::round, value::record()}) : std::nullopt;
    collect_compiled();
    if (in_flight_.empty() && phase_ != phase::finished &&
        (phase_ == phase::final || search_is_exhausted_ || is_out_of_budget()))
        start_final_or_finish();
    if (ready_.empty()) return std::nullopt;
    const std::size_t config = ready_.front();
    ready_.pop_front();
    // Measuring the power takes long, so it is done once for the search and once more in each final round.
    const bool wants_power = options_.timing.measures_energy &&
                             in_flight_.at(config).result.counters.find(results::power_counter) == nullptr;
    return round_request{config, value::record({{"cfg", configs_[config].config},
                                                {"samples", std::max<std::size_t>(1, samples_wanted(config))},
                                                {"power", wants_power}})};
}

void problem_sweep::finish_round(std::size_t config, const value& reply, double wall_seconds) {
    if (setup_ && config == fixture_setup::round) return setup_->finish(reply);
    in_flight& state = in_flight_.at(config);
    config_result& result = state.result;
    result.failed = failure::in(reply);
    if (result.failed) {
        // Arguments that do not suit the default config are the description's fault.
        if (kernel_problem_ != nullptr && result.is_default && result.failed->kind == error_kind::usage)
            refuse("{}{}", kernel_problem_->description().origin, result.failed->message);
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
    for (const field& each : reply.at("counters").fields()) result.counters.set(each.key, each.content);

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

void problem_sweep::set_cost(config_result& result) const {
    const std::string& counter = options_.objective.counter;
    if (result.failed || counter.empty()) return;
    const value figure = result.counters.get(counter, {});
    result.objective_cost = figure.is_number() ? options_.objective.cost_of(figure.number()) : std::nullopt;
    if (!result.objective_cost)
        result.failed = failure{error_kind::usage, fmt::format("its {} is {}, and an objective must be above 0",
                                                               counter, figure.json())};
}

void problem_sweep::conclude(std::size_t config) {
    config_result& result = results_[config] = std::move(in_flight_.extract(config).mapped().result);
    if (const value* power = result.counters.find(results::power_counter); power != nullptr && !result.failed)
        result.counters.set(results::energy_counter, power->number() * result.seconds());
    if (kernel_problem_ != nullptr && kernel_problem_->description().add_metrics && !result.failed)
        kernel_problem_->description().add_metrics(result.config, result.seconds(), result.counters);
    set_cost(result);
    journal_.append(key_, exact_, result);
    if (phase_ != phase::search) return;
    observe(config, result);
    search_is_exhausted_ = false;
    on_result_(result);
}

void problem_sweep::start_final_or_finish() {
    std::vector<std::size_t> ranking;
    for (const auto& [config, result] : results_)
        if (!result.failed) ranking.push_back(config);
    std::ranges::sort(ranking, {}, [this](std::size_t config) { return results_.at(config).cost(); });

    std::vector<std::size_t> finalists;
    for (const std::size_t config : ranking) {
        const config_result& result = results_.at(config);
        const bool is_close = result.cost() <= finalist_factor * results_.at(ranking.front()).cost();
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
        again.counters = value::record();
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
    problem_results all{.key = key_, .work = work_, .configs = {}, .exact = exact_};
    if (setup_) all.checks = setup_->checks();
    for (const auto& [config, result] : results_) all.configs.push_back(result);
    if (setup_) setup_->require_agreement(all.configs);
    if (phase_ == phase::search)
        all.configs_left = planned_configs() - std::min(planned_configs(), results_.size());
    return all;
}

} // namespace hiptune::autotune

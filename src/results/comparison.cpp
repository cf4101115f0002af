#include "results/comparison.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "results/noise_model.hpp"
#include "results/run_context.hpp"
#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiptune::results {
namespace {

using observation = gate::observation;

/// The noise estimate uses at most this many results, because older ones say little about today's noise.
constexpr std::size_t max_noise_history = 100;

/// What the gate looks at in each row: the time, or one counter.
struct quantity {
    const gated_counter* counter;
    bool is_cpu_time;

    [[nodiscard]] bool is_in(const series& row) const {
        return counter == nullptr || row.counters.contains(counter->name);
    }

    [[nodiscard]] std::optional<observation> observe(const series& row) const {
        if (row.failed || !is_in(row)) return std::nullopt;
        const measurement real_time{row.seconds, row.noise};
        const measurement& chosen = counter != nullptr ? row.counters.at(counter->name)
                                    : is_cpu_time      ? row.cpu_seconds
                                                       : real_time;
        if (!chosen.centre() || (counter == nullptr && !std::ranges::all_of(chosen.values, is_time)))
            return std::nullopt;
        return observation{*chosen.centre(), chosen.uncertainty(), std::max(row.repetitions, chosen.values.size()),
                           row.has_label(throttled_label)};
    }

    /// A benchmark that was removed or has failed is reported once, in the row for its time.
    [[nodiscard]] bool has_verdict(const series* row, const series* last) const {
        if (counter == nullptr) return true;
        return row != nullptr && !row->failed && (is_in(*row) || (last != nullptr && is_in(*last)));
    }

    [[nodiscard]] bool is_broken(const series* row) const {
        return row != nullptr && !row->skipped && is_in(*row) && !observe(*row);
    }
};

std::vector<quantity> quantities_of(const gate_options& options) {
    std::vector<quantity> all{{nullptr, options.uses_cpu_time}};
    for (const gated_counter& counter : options.counters) all.push_back({&counter, false});
    return all;
}

/// The earlier results that a new one is compared with.
struct baseline {
    std::vector<double> recent; ///< The baseline value is the median of these.
    std::vector<double> logs;   ///< The logarithms of a longer history, for the noise between runs.
    std::vector<double> noises; ///< The noise within each recent run.
    double freedom = 0;         ///< The total degrees of freedom of `noises`.
    bool is_throttled = false;
};

/// Returns the degrees of freedom of a result's noise. A noise that the file states comes from many iterations.
double freedom_of(const observation& each) {
    constexpr double stated = 20;
    return each.repetitions > 1 ? static_cast<double>(each.repetitions - 1) : stated;
}

/// Throttled results count only on a GPU that is usually throttled, such as a card that runs at its power cap.
baseline baseline_of(std::span<const observation> history, bool is_new_throttled, std::size_t nights) {
    const std::span recent = history.last(std::min(nights, history.size()));
    const std::size_t throttled = std::ranges::count(recent, true, &observation::is_throttled);
    baseline result{.is_throttled =
                        throttled == recent.size() || (is_new_throttled && 2 * throttled >= recent.size())};
    for (const observation& each : history.last(std::min(max_noise_history, history.size())))
        if (each.is_throttled == result.is_throttled && each.value > 0) result.logs.push_back(std::log(each.value));
    for (const observation& each : recent) {
        if (each.is_throttled != result.is_throttled) continue;
        result.recent.push_back(each.value);
        if (!each.noise) continue;
        result.noises.push_back(*each.noise);
        result.freedom += freedom_of(each);
    }
    return result;
}

/// Returns the median. If the two middle values are more than `least_step` apart, a code change lies between them,
/// so the one on the side of the last run is returned instead of their mean.
double level_of(std::vector<double> values, double least_step) {
    const double last = values.back();
    std::ranges::sort(values);
    const double low = values[(values.size() - 1) / 2];
    const double high = values[values.size() / 2];
    if (high - low <= std::abs(low) * least_step) return std::midpoint(low, high);
    return last <= low ? low : high;
}

/// Returns the standard error of the change, estimated from the repetitions. If only the old or only the new runs
/// have an estimate, it is used for both.
std::optional<noise_estimate> within_run_noise(const baseline& before, const observation& after) {
    if (before.noises.empty() && !after.noise) return std::nullopt;
    const double old_noise = before.noises.empty() ? *after.noise : median(before.noises);
    const double new_freedom = after.noise ? freedom_of(after) : 0;
    return noise_estimate{std::hypot(old_noise, after.noise.value_or(old_noise)), before.freedom + new_freedom};
}

/// A benchmark that has an old and a new value. Its verdict has to wait until the noise of the whole run is known.
struct pending {
    comparison* result;
    baseline before;
    observation after;
};

/// A ratio is meaningless for a counter that is zero or negative. Such a counter has changed only if it is outside
/// the range of its earlier values.
void decide_by_range(const pending& each, bool is_higher_better, double threshold) {
    comparison& result = *each.result;
    const auto [least, most] = std::ranges::minmax(each.before.recent);
    const double margin = threshold * std::abs(*result.old_value);
    const double now = each.after.value;
    if (std::abs(now - *result.old_value) <= margin)
        result.outcome = verdict::same;
    else if (now > most + margin || now < least - margin)
        result.outcome = (now > most) == is_higher_better ? verdict::faster : verdict::slower;
    else
        result.note = "within the range of the earlier runs";
}

void decide_by_ratio(const pending& each, bool is_higher_better, double least_significant,
                     const gate_options& options) {
    comparison& result = *each.result;
    const double ratio = each.after.value / *result.old_value;
    const bool is_worse = (ratio > 1) != is_higher_better;
    const double size = std::max(ratio, 1 / ratio) - 1;
    if (size <= options.threshold)
        result.outcome = verdict::same;
    else if (each.after.is_throttled != each.before.is_throttled && is_worse == each.after.is_throttled)
        result.note = "the GPU was throttled";
    else if (result.noise && std::log1p(size) <= least_significant)
        result.note = "within the noise";
    else if (!result.noise && size <= options.blind_threshold)
        result.note = "the noise is unknown: use repetitions";
    else
        result.outcome = is_worse ? verdict::slower : verdict::faster;
}

/// A change must stand out from the noise within the runs, and from the noise between them.
void decide(std::vector<pending>& all, const quantity& what, const significance_test& test,
            const gate_options& options) {
    noise_estimates within;
    std::vector<std::vector<double>> histories;
    for (pending& each : all) {
        within.push_back(within_run_noise(each.before, each.after));
        histories.push_back(std::move(each.before.logs));
    }
    noise_estimates between = run_to_run_noise(histories, options.threshold);
    pool(within);
    pool(between);

    const bool is_higher_better = what.counter != nullptr && what.counter->is_higher_better;
    for (std::size_t i = 0; i < all.size(); ++i) {
        comparison& result = *all[i].result;
        const std::vector<double>& recent = all[i].before.recent;
        const double run_sigma = between[i] ? between[i]->sigma : 0;
        const double old_value = level_of(recent, std::max(options.threshold, min_noise_multiple * run_sigma));
        result.old_value = old_value;
        if (old_value != 0) result.change = (all[i].after.value - old_value) / std::abs(old_value);
        if (old_value <= 0 || all[i].after.value <= 0) {
            decide_by_range(all[i], is_higher_better, options.threshold);
            continue;
        }
        // The baseline has an error too: that of a mean for one or two runs, and that of a median for more.
        if (between[i])
            between[i]->sigma *= std::sqrt(1 + (recent.size() > 2 ? 1.4 : 1) / static_cast<double>(recent.size()));
        double least_significant = 0;
        for (const std::optional<noise_estimate>& noise : {within[i], between[i]}) {
            if (!noise) continue;
            result.noise = std::max(result.noise.value_or(0), noise->sigma);
            least_significant = std::max(least_significant, test.least_change(*noise));
        }
        decide_by_ratio(all[i], is_higher_better, least_significant, options);
    }
}

/// Gives the verdict on a benchmark that has no old value, no new value, or neither.
void decide_unpaired(comparison& result, const quantity& what, const series* last, const result_file& run) {
    const series* row = result.new_row;
    if (row == nullptr || !what.is_in(*row)) {
        result.outcome = verdict::removed;
        if (row == nullptr && !run.incomplete.empty()) result.note = "the run ended before its result";
    } else if (row->skipped) {
        result.outcome = result.old_value ? verdict::removed : verdict::unclear;
        result.note = row->message.empty() ? "skipped" : "skipped: " + row->message;
    } else if (!result.new_value) {
        result.outcome = verdict::failed;
        result.is_known_failure = what.is_broken(last);
        result.note = row->failed               ? row->message
                      : what.counter != nullptr ? "it is not a finite number"
                                                : "it has no time above zero";
    } else {
        result.outcome = verdict::added;
        if (last != nullptr && what.is_in(*last)) result.note = last->skipped ? "skipped before" : "failed before";
    }
}

/// Returns why the run cannot pass, or "" if it can. A run in which nothing was measured must not pass.
std::string fault_of(const result_file& run, const run_comparison& result, bool has_known_benchmark) {
    if (!run.incomplete.empty()) return run.incomplete;
    if (run.benchmarks.empty()) return "it has no benchmarks, so there is nothing to compare: check the filter";
    if (!result.is_first && !has_known_benchmark) return "it has no benchmark in common with the earlier runs";
    if (!result.has_regression() &&
        std::ranges::none_of(result.rows, [](const comparison& each) { return each.new_value.has_value(); }))
        return "every benchmark failed or was skipped";
    return "";
}

comparison empty_comparison(std::size_t number, const quantity& what, const series* row, const series* last) {
    return {.name = (row != nullptr ? row : last)->name,
            .benchmark = number,
            .counter = what.counter != nullptr ? what.counter->name : "",
            .new_row = row};
}

} // namespace

bool run_comparison::has_regression() const { return std::ranges::any_of(rows, &comparison::is_regression); }

void gate::add(const result_file& run) { add(run, index_.identify(run)); }

void gate::add(const result_file& run, const std::vector<std::size_t>& numbers) {
    const std::vector<quantity> quantities = quantities_of(options_);
    benchmarks_.resize(index_.size(), {.observed = std::vector<std::vector<observation>>(quantities.size())});
    ++runs_;
    if (run.incomplete.empty() && !run.benchmarks.empty()) last_complete_run_ = runs_;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        tracked_benchmark& tracked = benchmarks_[numbers[i]];
        tracked.last = &run.benchmarks[i];
        tracked.last_run = runs_;
        for (std::size_t q = 0; q < quantities.size(); ++q)
            if (const std::optional<observation> seen = quantities[q].observe(run.benchmarks[i]))
                tracked.observed[q].push_back(*seen);
    }
}

run_comparison gate::evaluate(const result_file& run) {
    const std::size_t known = index_.size();
    const std::vector<std::size_t> numbers = index_.identify(run);
    const std::vector<quantity> quantities = quantities_of(options_);
    benchmarks_.resize(index_.size(), {.observed = std::vector<std::vector<observation>>(quantities.size())});

    std::vector<std::pair<std::size_t, const series*>> members;
    std::vector<bool> is_present(index_.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        members.emplace_back(numbers[i], &run.benchmarks[i]);
        is_present[numbers[i]] = true;
    }
    for (std::size_t number = 0; number < known; ++number)
        if (!is_present[number] && benchmarks_[number].last_run >= last_complete_run_)
            members.emplace_back(number, nullptr);

    run_comparison result{.title = run.name, .is_first = known == 0, .run = &run};
    // The pending comparisons point into the rows.
    result.rows.reserve(members.size() * quantities.size());
    std::vector<std::vector<pending>> paired(quantities.size());
    std::size_t paired_count = 0;
    for (const auto& [number, row] : members) {
        const series* last = benchmarks_[number].last;
        for (std::size_t q = 0; q < quantities.size(); ++q) {
            const quantity& what = quantities[q];
            if (!what.has_verdict(row, last)) continue;
            comparison& each = result.rows.emplace_back(empty_comparison(number, what, row, last));
            const std::optional<observation> after = row != nullptr ? what.observe(*row) : std::nullopt;
            baseline before =
                baseline_of(benchmarks_[number].observed[q], after && after->is_throttled, options_.nights);
            if (after) each.new_value = after->value;
            if (!before.recent.empty()) each.old_value = level_of(before.recent, options_.threshold);
            if (each.old_value && after) {
                paired[q].push_back({&each, std::move(before), *after});
                ++paired_count;
            } else {
                decide_unpaired(each, what, last, run);
            }
        }
    }
    const significance_test test(paired_count);
    for (std::size_t q = 0; q < quantities.size(); ++q) decide(paired[q], quantities[q], test, options_);
    for (comparison& each : result.rows)
        each.is_regression = options_.fail_on.contains(each.outcome) && !each.is_known_failure;
    result.fault =
        fault_of(run, result, std::ranges::any_of(numbers, [&](std::size_t each) { return each < known; }));
    add(run, numbers);
    return result;
}

run_comparison compare(std::span<const result_file> old_runs, const result_file& new_run,
                       const gate_options& options) {
    gate runs(options);
    std::vector<const result_file*> recent;
    for (const result_file& run : old_runs) runs.add(run);
    for (const result_file& run : old_runs.last(std::min(options.nights, old_runs.size())))
        if (!run.benchmarks.empty()) recent.push_back(&run);
    run_comparison result = runs.evaluate(new_run);
    if (!new_run.benchmarks.empty()) result.warnings = setup_differences(recent, new_run);
    return result;
}

bool passes(const std::vector<run_comparison>& verdicts, const gate_options& options) {
    if (!std::ranges::all_of(verdicts, &std::string::empty, &run_comparison::fault)) return false;
    require_gated_figures(mapped(verdicts, &run_comparison::run), options);
    return std::ranges::none_of(verdicts, &run_comparison::has_regression);
}

void require_gated_figures(const std::vector<const result_file*>& runs, const gate_options& options) {
    std::set<std::string> counters;
    bool has_results = false;
    bool has_cpu_time = false;
    for (const result_file* run : runs) {
        for (const series& row : run->benchmarks) {
            has_results = has_results || !row.failed;
            has_cpu_time = has_cpu_time || !row.cpu_seconds.values.empty();
            for (const auto& [name, counter] : row.counters) counters.insert(name);
        }
    }
    if (!has_results) return;
    if (options.uses_cpu_time && !has_cpu_time) refuse("no benchmark has a cpu_time, so it cannot be compared");
    constexpr std::size_t max_shown = 300;
    for (const gated_counter& counter : options.counters)
        if (!counters.contains(counter.name))
            refuse("no benchmark has a counter named '{}'. The counters are: {}", counter.name,
                   counters.empty() ? "none" : join(counters, ", ").substr(0, max_shown));
}

} // namespace hiptune::results

#include "autotune/search/coordinates.hpp"
#include "autotune/search/gaussian_process.hpp"
#include "autotune/search/search.hpp"
#include "base/ranges.hpp"
#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <unordered_set>

namespace hiptune::autotune {
namespace {

/// The model's cost grows with its candidates and with the cube of its points, so it keeps at most this many.
constexpr std::size_t max_candidates = 4096;
constexpr std::size_t max_points = 320;

/// Without a budget, the search stops after this many configs in a row that gain less than min_gain.
constexpr std::size_t patience = 64;
constexpr double min_gain = 0.003;

/// The standard deviation of a cost model's error in speed, which is the unit of the model's targets.
constexpr double model_error = 0.08;

/// Roughly what a config costs if its kernel is compiled already.
constexpr double seconds_to_measure = 0.1;

struct strategy {
    std::size_t random_start;  ///< The number of configs that are drawn at random before the model is asked.
    std::size_t first_fit;     ///< The weights keep their prior values until this many configs have been timed.
    double exploration_weight; ///< The upper confidence bound lies this many standard deviations above the mean.
    double shared_variance;
    double compile_time_weight; ///< A config's bound is lowered by this times the logarithm of its compile time.
};
constexpr strategy without_cost_model{6, 3, 3.2, 0.5, 1};
constexpr strategy with_cost_model{0, 8, 1.6, 6.25, 0};

/// The model predicts speeds, which are the best time divided by a config's time. The many slow configs then look
/// alike, and the model concentrates on the fast ones.
class guided_search final : public searcher {
public:
    guided_search(search_space space, std::uint64_t seed, bool has_budget)
        : searcher(space.configs), space_(std::move(space)), coordinates_(space_), has_budget_(has_budget),
          strategy_(has_cost_model() ? with_cost_model : without_cost_model),
          model_(coordinates_.size(), strategy_.shared_variance, coordinates_.are_features()), random_(seed) {}

    std::optional<std::size_t> suggest() override {
        if (taken_count() == space_.configs || (!has_budget_ && observed_since_gain_ >= patience))
            return std::nullopt;
        if (tried_.size() < strategy_.random_start || observed_ < strategy_.random_start / 2)
            return random_untaken();
        if (observed_ >= next_fit_ ||
            std::ranges::all_of(candidates_, [&](std::size_t config) { return is_taken(config); }))
            refit();

        const std::vector<float> means = model_.means(targets(modelled_));
        const std::vector<float> delays = log_compile_times();
        const std::span<const float> variances = model_.variances();
        std::size_t best = 0;
        double highest = -HUGE_VAL;
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            const double bound = prior_of(candidates_[i]) + means[i] - strategy_.compile_time_weight * delays[i] +
                                 strategy_.exploration_weight * std::sqrt(std::max(0.0F, variances[i]));
            if (!is_taken(candidates_[i]) && (bound > highest || highest == -HUGE_VAL))
                std::tie(best, highest) = std::pair(i, bound);
        }
        return candidates_[best];
    }

    void observe(std::size_t config, std::optional<double> seconds) override {
        const double time = seconds && *seconds > 0 ? *seconds : HUGE_VAL;
        observed_since_gain_ = time < best_seconds_ * (1 - min_gain) ? 0 : observed_since_gain_ + 1;
        best_seconds_ = std::min(best_seconds_, time);
        ++observed_;
        attempt_at(config).seconds = time;
    }

    void observe_compilation(std::size_t config, double seconds) override {
        if (strategy_.compile_time_weight == 0) return;
        attempt_at(config).log_compile_time = std::log(seconds + seconds_to_measure);
        compiled_.insert(kernel_of(config));
    }

    [[nodiscard]] bool learns() const override { return true; }

private:
    struct attempt {
        std::size_t config;
        double seconds = 0; ///< It is 0 until the config has been timed, and infinite if it failed.
        std::optional<double> log_compile_time = {};
    };

    attempt& attempt_at(std::size_t config) {
        return *std::ranges::find(tried_.rbegin(), tried_.rend(), config, &attempt::config);
    }

    [[nodiscard]] bool has_cost_model() const { return !space_.predicted_speeds.empty(); }
    [[nodiscard]] double prior_of(std::size_t config) const {
        return has_cost_model() ? space_.predicted_speeds[config] / model_error : 0;
    }

    [[nodiscard]] gaussian_process::point point_of(std::size_t config) const {
        gaussian_process::point where{std::vector<float>(coordinates_.size()),
                                      has_cost_model() ? 1 - space_.predicted_speeds[config] : 0};
        coordinates_.locate(config, where.place);
        return where;
    }

    /// The variances do not depend on the measured time, so configs that are still in flight already steer later
    /// suggestions elsewhere.
    void on_take(std::size_t config) override {
        tried_.push_back({config});
        if (candidates_.empty()) return;
        modelled_.push_back(tried_.size() - 1);
        model_.add(point_of(config));
    }

    std::size_t random_untaken() {
        std::size_t config = random_() % space_.configs;
        while (is_taken(config)) config = (config + 1) % space_.configs;
        return config;
    }

    /// Returns the model's target for each of these attempts, or nothing for one that is in flight. With a cost
    /// model it is that model's error. Otherwise it is the squared speed, standardized: squaring spreads the fast
    /// configs further apart.
    [[nodiscard]] std::vector<std::optional<double>> targets(const std::vector<std::size_t>& attempts) const {
        const auto speed_of = [&](std::size_t i) {
            return std::pow(best_seconds_ / tried_[i].seconds, has_cost_model() ? 1 : 2);
        };
        std::vector<double> passed{};
        for (const std::size_t i : attempts)
            if (tried_[i].seconds > 0 && std::isfinite(tried_[i].seconds)) passed.push_back(speed_of(i));
        if (passed.empty()) passed = {1, 1};
        // A failed config counts as this speed. A lower one would keep the search away from its neighbours, and the
        // fastest configs often lie next to those that no longer fit.
        const double floor = has_cost_model() ? 0.4 : std::ranges::min(passed);
        const double centre = has_cost_model() ? 0 : results::mean(passed);
        const double unit = has_cost_model() ? model_error : std::max(1e-3, results::standard_deviation(passed));
        return mapped(attempts, [&](std::size_t i) -> std::optional<double> {
            if (tried_[i].seconds == 0) return std::nullopt;
            const double speed = std::isfinite(tried_[i].seconds) ? std::max(floor, speed_of(i)) : floor;
            return (speed - centre) / unit - prior_of(tried_[i].config);
        });
    }

    /// Returns a hash that configs with the same kernel have in common.
    [[nodiscard]] std::size_t kernel_of(std::size_t config) const {
        std::size_t hash = 0;
        for (std::size_t axis = 0; axis < space_.axes.size(); ++axis)
            if (space_.axes[axis].is_compiled) hash = hash * 1000003 + std::hash<float>()(space_.at(config, axis));
        return hash;
    }

    /// Predicts the logarithm of each candidate's compile time. The weights that were fitted to the speeds serve
    /// here too, because the parameters that change a kernel's speed mostly change its size.
    [[nodiscard]] std::vector<float> log_compile_times() const {
        if (compiled_.empty()) return std::vector<float>(candidates_.size());
        std::vector<std::optional<double>> known =
            mapped(modelled_, [&](std::size_t i) { return tried_[i].log_compile_time; });
        std::vector<double> present;
        for (const std::optional<double> each : known)
            if (each) present.push_back(*each);
        const double centre = present.empty() ? 0 : results::mean(present);
        for (std::optional<double>& each : known)
            if (each) *each -= centre;
        std::vector<float> predicted = model_.means(known);
        for (std::size_t i = 0; i < predicted.size(); ++i)
            predicted[i] =
                static_cast<float>(compiled_.contains(kernel_of(candidates_[i])) ? std::log(seconds_to_measure)
                                                                                 : predicted[i] + centre);
        return predicted;
    }

    /// Takes every config of a small space. Of a large one, it takes those that differ from one of the fastest in
    /// the fewest parameters, those that the cost model likes best, and a random sample.
    void choose_candidates(std::span<const std::size_t> fastest) {
        std::vector<std::pair<float, std::size_t>> ranked;
        std::uniform_real_distribution<float> fraction;
        const float random_share = 0.4F * static_cast<float>(max_candidates) / static_cast<float>(space_.configs);
        for (std::size_t config = 0; config < space_.configs; ++config) {
            if (is_taken(config)) continue;
            auto nearest = static_cast<float>(space_.axes.size());
            for (const std::size_t i : fastest) {
                float differences = 0;
                for (std::size_t axis = 0; axis < space_.axes.size(); ++axis)
                    differences += space_.at(config, axis) != space_.at(tried_[i].config, axis) ? 1.0F : 0.0F;
                nearest = std::min(nearest, differences);
            }
            const float luck = fraction(random_);
            ranked.emplace_back(
                luck < random_share ? -HUGE_VALF : nearest + luck - static_cast<float>(prior_of(config)), config);
        }
        const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(max_candidates, ranked.size()));
        std::ranges::nth_element(ranked, end);
        candidates_ = mapped(std::span(ranked.begin(), end), [](const auto& each) { return each.second; });
        std::ranges::sort(candidates_);
    }

    void refit() {
        std::vector<std::size_t> timed;
        std::vector<std::size_t> in_flight;
        for (std::size_t i = 0; i < tried_.size(); ++i) (tried_[i].seconds > 0 ? timed : in_flight).push_back(i);
        std::ranges::stable_sort(timed, {}, [&](std::size_t i) { return tried_[i].seconds; });
        if (timed.size() > max_points) {
            std::shuffle(timed.begin() + max_points / 2, timed.end(), random_);
            timed.resize(max_points);
        }
        const auto point_at = [&](std::size_t i) { return point_of(tried_[i].config); };
        if (timed.size() >= strategy_.first_fit)
            model_.fit(mapped(timed, point_at),
                       mapped(targets(timed), [](std::optional<double> each) { return each.value_or(0); }));
        choose_candidates(std::span(timed).first(std::min<std::size_t>(3, timed.size())));
        modelled_ = std::move(timed);
        modelled_.insert(modelled_.end(), in_flight.begin(), in_flight.end());
        model_.reset(mapped(candidates_, [&](std::size_t config) { return point_of(config); }),
                     mapped(modelled_, point_at));
        next_fit_ = observed_ + std::clamp<std::size_t>(observed_ / 8, 4, 48);
    }

    search_space space_;
    coordinates coordinates_;
    bool has_budget_;
    strategy strategy_;
    gaussian_process model_;
    std::mt19937_64 random_;
    std::vector<attempt> tried_;
    std::vector<std::size_t> modelled_; ///< The attempts that are the model's points, in its order.
    std::vector<std::size_t> candidates_;
    std::unordered_set<std::size_t> compiled_; ///< It holds results of kernel_of().
    double best_seconds_ = HUGE_VAL;
    std::size_t observed_ = 0;
    std::size_t next_fit_ = 0;
    std::size_t observed_since_gain_ = 0;
};

} // namespace

std::unique_ptr<searcher> make_guided_search(search_space space, std::uint64_t seed, bool has_budget) {
    return std::make_unique<guided_search>(std::move(space), seed, has_budget);
}

} // namespace hiptune::autotune

#include "autotune/search/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hiptune::autotune {
namespace {

// A speed is best time / time. The many slow configs then look alike, and the model concentrates on the fast ones.
// The deviations are the prior standard deviations of the error that nearby configs share, of the error that all
// configs share, and of a measurement.
constexpr double local_deviation = 0.08;
constexpr double global_deviation = 0.2;
constexpr double noise_deviation = 0.006;
constexpr double exploration_weight = 1.2;

/// The model's cost is quadratic in its points, so configs beyond this number are timed but not added to it.
constexpr std::size_t max_points = 400;

/// Without a budget of configs, the search stops after this many configs in a row that gain less than min_gain.
constexpr std::size_t patience = 64;
constexpr double min_gain = 0.003;

class guided_search final : public searcher {
public:
    guided_search(std::vector<config_estimate> estimates, bool has_config_budget)
        : searcher(estimates.size()), estimates_(std::move(estimates)), has_config_budget_(has_config_budget) {
        const double fastest = std::ranges::min(estimates_, {}, &config_estimate::time).time;
        double total_distance_squared = 0;
        for (std::size_t i = 0; i < estimates_.size(); ++i) {
            prior_.push_back(fastest / estimates_[i].time);
            total_distance_squared += distance_squared(i, (i * 7919 + estimates_.size() / 2) % estimates_.size());
        }
        length_scale_squared_ = std::max(1e-9, total_distance_squared / static_cast<double>(estimates_.size()));
        for (std::size_t i = 0; i < estimates_.size(); ++i) variance_.push_back(covariance(i, i));
    }

    std::optional<std::size_t> suggest() override {
        if (!has_config_budget_ && observed_since_gain_ >= patience) return std::nullopt;
        const std::vector<double> speed = expected_speeds();
        std::optional<std::size_t> best;
        double highest = -std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < speed.size(); ++i) {
            const double upper_confidence_bound =
                speed[i] + exploration_weight * std::sqrt(std::max(0.0, variance_[i]));
            if (!is_taken(i) && upper_confidence_bound > highest) {
                highest = upper_confidence_bound;
                best = i;
            }
        }
        return best;
    }

    void observe(std::size_t config, std::optional<double> seconds) override {
        const double time = seconds && *seconds > 0 ? *seconds : std::numeric_limits<double>::infinity();
        observed_since_gain_ = time < best_seconds_ * (1 - min_gain) ? 0 : observed_since_gain_ + 1;
        best_seconds_ = std::min(best_seconds_, time);
        if (const auto found = std::ranges::find(points_, config, &point::config); found != points_.end())
            found->seconds = time;
    }

    [[nodiscard]] bool learns() const override { return true; }

private:
    struct point {
        std::size_t config;
        double deviation;
        std::vector<float> cholesky;
        double seconds = 0; ///< This is 0 until the config has been timed.
    };

    /// Adds one column to the Cholesky factor of the covariance. That does not depend on the measured time, so
    /// configs that are still in flight already steer later suggestions elsewhere.
    void on_take(std::size_t config) override {
        if (points_.size() == max_points) return;
        point added{.config = config,
                    .deviation = std::sqrt(std::max(0.0, variance_[config]) + noise_deviation * noise_deviation)};
        std::vector<double> column(estimates_.size());
        for (std::size_t i = 0; i < column.size(); ++i) column[i] = covariance(config, i);
        for (const point& earlier : points_)
            for (std::size_t i = 0; i < column.size(); ++i)
                column[i] -= static_cast<double>(earlier.cholesky[config]) * earlier.cholesky[i];
        for (std::size_t i = 0; i < column.size(); ++i) {
            const double cholesky = column[i] / added.deviation;
            added.cholesky.push_back(static_cast<float>(cholesky));
            variance_[i] -= cholesky * cholesky;
        }
        points_.push_back(std::move(added));
    }

    [[nodiscard]] double distance_squared(std::size_t a, std::size_t b) const {
        const std::vector<double>& first = estimates_[a].features;
        const std::vector<double>& second = estimates_[b].features;
        double sum = 0;
        for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
            sum += (first[i] - second[i]) * (first[i] - second[i]);
        return sum;
    }

    /// A Matern 3/2 kernel for the error that nearby configs share, plus a constant and a linear term for an offset
    /// and a wrong scale in all estimates.
    [[nodiscard]] double covariance(std::size_t a, std::size_t b) const {
        const double distance = std::sqrt(3 * distance_squared(a, b) / length_scale_squared_);
        return local_deviation * local_deviation * (1 + distance) * std::exp(-distance) +
               global_deviation * global_deviation * (1 + (1 - prior_[a]) * (1 - prior_[b]));
    }

    [[nodiscard]] std::vector<double> expected_speeds() const {
        constexpr double floor = 0.4;
        std::vector<double> speed = prior_;
        for (const point& each : points_) {
            if (each.seconds == 0) continue;
            const double measured =
                std::isfinite(each.seconds) ? std::max(floor, best_seconds_ / each.seconds) : floor;
            const double residual = (measured - speed[each.config]) / each.deviation;
            for (std::size_t i = 0; i < speed.size(); ++i) speed[i] += residual * each.cholesky[i];
        }
        return speed;
    }

    std::vector<config_estimate> estimates_;
    bool has_config_budget_;
    std::vector<double> prior_;
    std::vector<double> variance_;
    double length_scale_squared_ = 1;
    std::vector<point> points_;
    double best_seconds_ = std::numeric_limits<double>::infinity();
    std::size_t observed_since_gain_ = 0;
};

} // namespace

std::unique_ptr<searcher> make_guided_search(std::vector<config_estimate> estimates, bool has_config_budget) {
    return std::make_unique<guided_search>(std::move(estimates), has_config_budget);
}

} // namespace hiptune::autotune

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace hiptune::autotune {

/// Gaussian process regression over a fixed set of candidates, with the covariance
///
///     exp(-sum(weight[d] * min(1, |a[d] - b[d]|))) + shared * (1 + a.slope * b.slope)
///
/// The weights say how much each coordinate matters, and are fitted to the data. The second term is an offset that
/// all points share, and a multiple of their slopes. For a smooth function, the first term is instead the Matern
/// 3/2 kernel of the weighted Euclidean distance.
class gaussian_process {
public:
    struct point {
        std::vector<float> place;
        float slope = 0;
    };

    gaussian_process(std::size_t dimensions, double shared_variance, bool is_smooth);
    gaussian_process(gaussian_process&&) = delete;
    ~gaussian_process();

    /// Moves the weights and the noise towards the maximum of the marginal likelihood, under log-normal priors.
    /// Call reset() afterwards.
    void fit(const std::vector<point>& points, const std::vector<double>& targets);

    /// Forgets all points, and sets the candidates that are predicted from now on.
    void reset(const std::vector<point>& candidates, const std::vector<point>& points);

    /// Conditions the variances on one more point. Its target is not needed yet.
    void add(const point& where);

    /// Returns the candidates' means. A point with no target is taken to be as predicted.
    [[nodiscard]] std::vector<float> means(const std::vector<std::optional<double>>& targets) const;
    [[nodiscard]] std::span<const float> variances() const;

private:
    struct state;
    std::unique_ptr<state> state_;
};

} // namespace hiptune::autotune

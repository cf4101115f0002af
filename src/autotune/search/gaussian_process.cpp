#include "autotune/search/gaussian_process.hpp"

#include <cmath>

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace hiptune::autotune {
namespace {

using Eigen::ArrayXf;
using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

/// The weights and the noise variance have log-normal priors. With weights that add up to this sum, two unrelated
/// points have a correlation of about a half.
constexpr float prior_weight_sum = 1.5F;
constexpr float prior_noise = 0.005F;
constexpr float prior_variance = 2.25F;

/// One row for each point, with its slope in the last column.
MatrixXf matrix_of(const std::vector<gaussian_process::point>& points, Index dimensions) {
    MatrixXf all(std::ssize(points), dimensions + 1);
    for (Index i = 0; i < all.rows(); ++i)
        for (Index d = 0; d <= dimensions; ++d) all(i, d) = d < dimensions ? points[i].place[d] : points[i].slope;
    return all;
}

} // namespace

struct gaussian_process::state {
    Index dimensions;
    float shared_variance;
    bool is_smooth;
    ArrayXf prior_means; ///< Of the logarithms of the weights, and then of the noise variance.
    ArrayXf logarithms;
    MatrixXf candidates;
    MatrixXf points;
    MatrixXf cholesky;  ///< The lower triangular factor L of the points' covariance.
    MatrixXf projected; ///< The covariances of the candidates and the points, times the inverse of L's transpose.
    VectorXf variances;

    [[nodiscard]] float noise() const { return std::exp(logarithms(dimensions)); }

    /// What one coordinate adds to a distance, before it is weighted.
    [[nodiscard]] ArrayXf gaps(const Eigen::Ref<const VectorXf>& column, float other) const {
        if (is_smooth) return (column.array() - other).square();
        return (column.array() - other).abs().min(1.0F);
    }

    /// The argument of the covariance's exponential, between each of `rows` and one row of `others`.
    [[nodiscard]] ArrayXf distances(const MatrixXf& rows, const MatrixXf& others, Index other) const {
        ArrayXf sum = ArrayXf::Zero(rows.rows());
        for (Index d = 0; d < dimensions; ++d) sum += std::exp(logarithms(d)) * gaps(rows.col(d), others(other, d));
        if (is_smooth) sum = (3 * sum).sqrt();
        return sum.min(30.0F);
    }

    /// The first term of the covariance.
    [[nodiscard]] VectorXf correlations(const MatrixXf& rows, const MatrixXf& others, Index other) const {
        const ArrayXf distance = distances(rows, others, other);
        if (is_smooth) return (1 + distance) * (-distance).exp();
        return (-distance).exp();
    }

    [[nodiscard]] VectorXf shared_terms(const MatrixXf& rows, const MatrixXf& others, Index other) const {
        return shared_variance * (1 + rows.col(dimensions).array() * others(other, dimensions));
    }

    [[nodiscard]] MatrixXf covariances(const MatrixXf& rows, const MatrixXf& columns) const {
        MatrixXf all(rows.rows(), columns.rows());
        for (Index j = 0; j < all.cols(); ++j)
            all.col(j) = correlations(rows, columns, j) + shared_terms(rows, columns, j);
        return all;
    }

    /// Returns the gradient of the log posterior with respect to `logarithms`.
    [[nodiscard]] ArrayXf gradient(const MatrixXf& rows, const VectorXf& targets) const {
        const Index count = rows.rows();
        const MatrixXf covariance = covariances(rows, rows);
        const Eigen::LLT<MatrixXf> factor(covariance + noise() * MatrixXf::Identity(count, count));
        const VectorXf solved = factor.solve(targets);
        // The gradient is half the trace of this matrix times the derivative of the covariance.
        const MatrixXf misfit = solved * solved.transpose() - factor.solve(MatrixXf::Identity(count, count));
        ArrayXf slopes = ArrayXf::Zero(dimensions + 1);
        for (Index j = 1; j < count; ++j) {
            // This is how fast each correlation falls as the weighted sum of the gaps grows.
            const ArrayXf decay = is_smooth ? ArrayXf(1.5F * (-distances(rows, rows, j)).exp())
                                            : ArrayXf(covariance.col(j) - shared_terms(rows, rows, j));
            const ArrayXf weighted = (misfit.col(j).array() * decay).head(j);
            for (Index d = 0; d < dimensions; ++d)
                slopes(d) -= (weighted * gaps(rows.col(d).head(j), rows(j, d))).sum();
        }
        slopes(dimensions) = misfit.trace() / 2;
        return slopes * logarithms.exp() - (logarithms - prior_means) / prior_variance;
    }
};

gaussian_process::gaussian_process(std::size_t dimensions, double shared_variance, bool is_smooth)
    : state_(
          std::make_unique<state>(static_cast<Index>(dimensions), static_cast<float>(shared_variance), is_smooth)) {
    state_->prior_means =
        ArrayXf::Constant(state_->dimensions + 1,
                          std::log(prior_weight_sum / static_cast<float>(std::max<std::size_t>(1, dimensions))));
    state_->prior_means(state_->dimensions) = std::log(prior_noise);
    state_->logarithms = state_->prior_means;
}

gaussian_process::~gaussian_process() = default;

void gaussian_process::fit(const std::vector<point>& points, const std::vector<double>& targets) {
    const MatrixXf rows = matrix_of(points, state_->dimensions);
    const VectorXf wanted = Eigen::Map<const Eigen::VectorXd>(targets.data(), std::ssize(targets)).cast<float>();
    // Resilient backpropagation (Rprop) needs no line search, and each fit goes on from the one before.
    ArrayXf steps = ArrayXf::Constant(state_->dimensions + 1, 0.3F);
    ArrayXf previous = ArrayXf::Zero(steps.size());
    for (int iteration = 0; iteration < 10; ++iteration) {
        const ArrayXf slopes = state_->gradient(rows, wanted);
        if (!slopes.allFinite()) return;
        steps *= (slopes * previous < 0).select(0.5F, ArrayXf::Constant(steps.size(), 1.2F));
        state_->logarithms += steps * (previous = slopes).sign();
        // Less noise than this would make the factorization unstable in single precision.
        state_->logarithms(state_->dimensions) = std::max(state_->logarithms(state_->dimensions), std::log(5e-4F));
    }
}

void gaussian_process::reset(const std::vector<point>& candidates, const std::vector<point>& points) {
    state& own = *state_;
    own.candidates = matrix_of(candidates, own.dimensions);
    own.points = matrix_of(points, own.dimensions);
    const Index count = own.points.rows();
    own.cholesky = Eigen::LLT<MatrixXf>(own.covariances(own.points, own.points) +
                                        own.noise() * MatrixXf::Identity(count, count))
                       .matrixL();
    own.projected = own.covariances(own.candidates, own.points);
    own.cholesky.transpose().triangularView<Eigen::Upper>().solveInPlace<Eigen::OnTheRight>(own.projected);
    own.variances = 1 + own.shared_variance * (1 + own.candidates.col(own.dimensions).array().square());
    for (Index j = 0; j < count; ++j) own.variances -= own.projected.col(j).cwiseAbs2();
}

void gaussian_process::add(const point& where) {
    state& own = *state_;
    const MatrixXf added = matrix_of({where}, own.dimensions);
    const Index count = own.points.rows();
    const VectorXf row =
        own.cholesky.triangularView<Eigen::Lower>().solve(VectorXf(own.covariances(own.points, added)));
    const float deviation =
        std::sqrt(std::max(0.0F, own.covariances(added, added)(0, 0) - row.squaredNorm()) + own.noise());
    const VectorXf column = (own.covariances(own.candidates, added).col(0) - own.projected * row) / deviation;
    own.points.conservativeResize(count + 1, Eigen::NoChange);
    own.points.row(count) = added;
    own.cholesky.conservativeResizeLike(MatrixXf::Zero(count + 1, count + 1));
    own.cholesky.row(count) << row.transpose(), deviation;
    own.projected.conservativeResize(Eigen::NoChange, count + 1);
    own.projected.col(count) = column;
    own.variances -= column.cwiseAbs2();
}

std::vector<float> gaussian_process::means(const std::vector<std::optional<double>>& targets) const {
    const state& own = *state_;
    VectorXf residuals = VectorXf::Zero(own.points.rows());
    for (Index i = 0; i < residuals.size(); ++i)
        if (const std::optional<double> target = targets[i])
            residuals(i) = (static_cast<float>(*target) - own.cholesky.row(i).head(i).dot(residuals.head(i))) /
                           own.cholesky(i, i);
    const VectorXf all = own.projected * residuals;
    return {all.data(), all.data() + all.size()};
}

std::span<const float> gaussian_process::variances() const {
    return {state_->variances.data(), static_cast<std::size_t>(state_->variances.size())};
}

} // namespace hiptune::autotune

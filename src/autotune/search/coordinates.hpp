#pragma once

#include "autotune/search/search_space.hpp"

#include <span>

namespace hiptune::autotune {

/// Maps configs to the coordinates in which the Gaussian process measures distance.
///
/// A numeric parameter has three coordinates, because a kernel's time can depend on its size (the logarithm), on
/// its exact value, or on its alignment (the largest power of two that divides it). Parameters whose names differ
/// in one letter, such as block_x and block_y, are usually the sides of one tile, so their product has coordinates
/// too.
class coordinates {
public:
    explicit coordinates(const search_space& space);

    [[nodiscard]] std::size_t size() const { return all_.size(); }

    /// Whether the coordinates are a cost model's features, along which the speed changes smoothly.
    [[nodiscard]] bool are_features() const { return !all_.empty() && all_.front().kind == measure::linear; }

    /// Writes a config's coordinates.
    void locate(std::size_t config, std::span<float> place) const;

private:
    enum class measure { linear, logarithm, identity, alignment };

    struct coordinate {
        std::vector<std::size_t> axes; ///< The coordinate is a measure of the product of these.
        measure kind;
        float scale = 1;
    };

    [[nodiscard]] float unscaled(const coordinate& along, std::size_t config) const;
    void add(coordinate along);
    void share_one_scale();

    const search_space& space_;
    std::vector<coordinate> all_;
};

} // namespace hiptune::autotune

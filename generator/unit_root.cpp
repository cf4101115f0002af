#include "generator/unit_root.hpp"

#include <cmath>
#include <numbers>

namespace hiptune::generator {

std::complex<long double> unit_root(std::uint64_t power, std::uint64_t order, bool inverse) {
    // Counted in eighths of a step, so that each fold is exact.
    const std::uint64_t turn = 8 * order;
    std::uint64_t angle = 8 * (power % order);
    const bool below = 2 * angle > turn;
    if (below) angle = turn - angle;
    const bool left = 4 * angle > turn;
    if (left) angle = turn / 2 - angle;
    const bool steep = 8 * angle > turn;
    if (steep) angle = turn / 4 - angle;

    const long double radians =
        2 * std::numbers::pi_v<long double> * static_cast<long double>(angle) / static_cast<long double>(turn);
    long double cosine = std::cos(radians);
    long double sine = 8 * angle == turn ? cosine : std::sin(radians);
    if (steep) std::swap(cosine, sine);
    return {left ? -cosine : cosine, below == inverse ? -sine : sine};
}

} // namespace hiptune::generator

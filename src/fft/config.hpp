#pragma once

#include "generator/stockham.hpp"

#include <hiptune/value.hpp>

#include <array>
#include <span>
#include <string_view>

namespace hiptune::fft {

inline constexpr std::array<std::string_view, 4> tiling_names{"sbrr", "sbcc", "sbrc", "sbcr"};
inline constexpr std::array<std::string_view, 4> method_names{"stockham", "rader", "bluestein", "transpose"};

/// How a step gets the output of the one before.
enum class join {
    memory, ///< In a launch of its own.
    l2,     ///< In the same launch, from other blocks.
    shared, ///< In the same block or cluster.
};

struct step_config {
    generator::tiling tiles = generator::tiling::sbrr;
    generator::kernel_config kernel = {};
    unsigned axis = 0;
    generator::method algorithm = generator::method::stockham;
    join joined = join::memory;
    unsigned length = 0; ///< For the rows of a five-kernel plan, whose factors may not tell it.

    bool operator==(const step_config&) const = default;
};

struct step_group {
    std::size_t first;
    std::size_t count;

    template <class Steps>
    [[nodiscard]] auto of(Steps& steps) const {
        return std::span(steps).subspan(first, count);
    }
};

/// The runs of steps that are joined this closely or more so: launches for L2, tasks for shared memory.
std::vector<step_group> groups_of(std::span<const step_config> steps, join loosest);

/// How a problem is computed. The steps of an axis are neighbours, and there are
/// - one, if the axis fits a block;
/// - several, whose lengths multiply to the axis's;
/// - an odd number around a Bluestein step, whose lengths up to there multiply to the padded length; or
/// - the five-kernel plan's: a transpose before, between and after two steps of rows.
struct plan_config {
    std::vector<step_config> steps;
    bool reorders_last =
        false;            ///< Which step of a split complex axis transposes. For a real one it is the real step.
    unsigned cluster = 1; ///< Blocks, wherever steps are joined in shared memory.
    unsigned lag_kib = 0; ///< Wherever they are joined in L2.
    /// If not 0, steps of one axis that are joined in shared memory take about this many columns at a time, and not
    /// all that are faster in memory.
    unsigned slab = 0;
    bool padded =
        false; ///< Between axes the data is in work memory, with rows on cache lines, even if the output would do.

    /// {"plan":"one_kernel","kernels":[{"tiling":"sbrr","factors":[8,8],"tpt":8,...}]}. In a kernel, only
    /// "factors" and "tpt" are required.
    static plan_config parse(const value& config);
    [[nodiscard]] value to_value() const;

    /// The value of "plan", which sums up the rest.
    [[nodiscard]] std::string_view kind() const;

    /// The steps that are joined so. Each launch starts with one that is joined in memory.
    [[nodiscard]] std::size_t count(join joined) const;

    /// Rader's and Bluestein's algorithms, for which the accuracy gate is doubled.
    [[nodiscard]] bool convolves() const;

    bool operator==(const plan_config&) const = default;
};

} // namespace hiptune::fft

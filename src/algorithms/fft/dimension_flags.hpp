#pragma once

#include "command_line/flag_parser.hpp"

#include <hiptune/fft.hpp>

namespace hiptune::algorithms {

/// The limit of a length, a stride or a batch on the command line.
inline constexpr std::uint64_t max_count = std::uint64_t{1} << 48;

/// The flags that state a problem by its dimensions, or by the axes of a contiguous array.
struct dimension_flags {
    std::vector<fft_dimension> dims;
    std::vector<fft_dimension> batch_dims;
    std::vector<std::size_t> shape;
    std::vector<std::int64_t> axes;

    /// The parser writes into this object, which must stay where it is.
    void add_to(const flag_parser& flags);

    [[nodiscard]] bool states_transform() const { return !dims.empty() || !shape.empty() || !axes.empty(); }

    /// Puts them into the problem of the other flags, whose batch is 0 if none was given.
    void apply_to(fft_problem& problem) const;
};

/// The axis that a number stands for, where -1 is the last.
std::size_t axis_index(std::int64_t axis, std::size_t rank);

/// Makes `problem` transform these axes of a contiguous, row-major array into another. The other axes are the
/// batch. For a real transform, `shape` is the real array's, and the last of `axes` is the one that is halved.
void set_axes(fft_problem& problem, const std::vector<std::size_t>& shape, const std::vector<std::int64_t>& axes);

} // namespace hiptune::algorithms

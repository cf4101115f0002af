#pragma once

// A fused problem is stated as a workload's row. Its flags, and the JSON that a worker gets, are rows too.

#include "algorithms/workload.hpp"
#include "fft/fused/convolution_problem.hpp"
#include "fft/fused/dct_problem.hpp"
#include "fft/fused/stft_problem.hpp"

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::algorithms {

/// A column, which is also a flag of the same name.
struct fused_column {
    workload_column column;
    std::string placeholder;
    std::string help;
};

/// Whether the algorithm is one of these three.
bool is_fused(std::string_view algorithm);

/// The columns of "convolution", "stft" or "dct".
const std::vector<fused_column>& fused_columns(std::string_view algorithm);

/// These take a row whose cells are in their canonical spelling. A missing batch is 1.
convolution_problem convolution_in(const value& row);
stft_problem stft_in(const value& row);
dct_problem dct_in(const value& row);
fft::fused_problem_ptr fused_problem_of(std::string_view algorithm, const value& row);

/// The transform that the row states, of one array of this shape.
dct_problem dct_of_array(const value& row, std::vector<std::size_t> shape);

/// As fused_problem_of(), but a missing batch is chosen to fill the context's size.
fft::fused_problem_ptr sized_problem_of(std::string_view algorithm, const value& row,
                                        const autotune::problem_context& context);

} // namespace hiptune::algorithms

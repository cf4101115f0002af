#pragma once

#include "autotune/program/flag_parser.hpp"
#include "fft/problem.hpp"

#include <hiptune/autotune/benchmark.hpp>

#include <optional>

namespace hiptune::benchmarks {

void add_precision_flags(const autotune::flag_parser& flags, fft_precision& precision);

/// The problem flags of rocfft-bench.
class fft_flags {
public:
    /// The parser writes into this object, which must stay where it is.
    void add_to(const autotune::flag_parser& flags);
    void add_workload_flag(const autotune::flag_parser& flags);

    /// The problem of the flags, with a batch of 0 if they gave none.
    [[nodiscard]] fft_problem problem() const;

    /// The workloads' problems, or else that one. A missing batch fills --size, and a repeated key counts once.
    [[nodiscard]] autotune::problem_list tuning_problems(const autotune::problem_context& context) const;

private:
    fft_problem problem_{.lengths = {}, .batch = 0};
    bool out_of_place_ = false;
    std::optional<unsigned> input_type_;
    std::optional<unsigned> output_type_;
    std::vector<std::size_t> input_offsets_;
    std::vector<std::size_t> output_offsets_;
    std::vector<fft_problem> workload_;
};

/// The columns of a workload. Only the shape is needed, and the placement is out_of_place unless it says otherwise.
std::vector<std::string> fft_columns();
fft_problem fft_problem_of(const value& row);

/// The problem, with a batch that fills --size if it has none.
fft::checked_problem sized(fft_problem problem, const autotune::problem_context& context);

} // namespace hiptune::benchmarks

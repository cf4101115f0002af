#pragma once

#include "algorithms/fft/fft_fixture.hpp"
#include "fft/distributed/brick_plan.hpp"

namespace hiptune::benchmarks {

/// A request's data and plan on its devices. The plan is the library's own, or a multi-device plan if the request
/// has bricks.
class bench_run {
public:
    bench_run(const device& home, stream_ref stream, const distributed::request& asked,
              const algorithms::fft_input& input);

    [[nodiscard]] const distributed::device_map& devices() const { return devices_; }
    [[nodiscard]] const distributed::split_problem& problem() const { return problem_; }
    [[nodiscard]] const algorithms::fft_fixture& data() const { return data_; }

    /// The trial refers to this object.
    [[nodiscard]] autotune::trial trial() const;

private:
    stream_ref stream_;
    distributed::split_problem problem_;
    distributed::device_map devices_;
    algorithms::fft_fixture data_;
    std::optional<fft_plan> plain_;
    std::optional<distributed::brick_plan> split_;
};

/// A problem with one config, so that the tuner's own sweep checks and times it.
std::shared_ptr<const autotune::tuning_problem> bench_problem(const distributed::request& asked,
                                                              const algorithms::fft_input& input);

/// Prints what --verbose 1 shows.
void print_parameters(const distributed::request& asked, const device_info& home);

/// Prints one line for each row of each brick, starting with the row's coordinates in the whole array.
void print_values(const bench_run& run, distributed::side_kind which);

} // namespace hiptune::benchmarks

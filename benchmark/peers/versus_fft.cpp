#include "autotune/program/run_program.hpp"
#include "benchmark/fft/fft_benchmark.hpp"
#include "benchmark/fft/fft_fixture.hpp"
#include "benchmark/fft/fft_flags.hpp"
#include "benchmark/peers/versus.hpp"
#include "text/fail.hpp"

#include <cufftXt.h>

namespace hiptune::benchmarks {
namespace {

/// cuFFT computes half in half, so it cannot meet our gate. This still shows that it did the same transform.
constexpr double peer_leniency = 10;

void check(cufftResult status) {
    if (status != CUFFT_SUCCESS) fail(error_kind::limits, "cuFFT failed with status {}", static_cast<int>(status));
}

class cufft_plan {
public:
    cufft_plan(const fft::checked_problem& problem, stream_ref stream)
        : direction_(problem.is_inverse() ? CUFFT_INVERSE : CUFFT_FORWARD) {
        const auto type = [&](bool real) {
            constexpr std::array<std::array<cudaDataType, 2>, 3> types{
                {{CUDA_C_16F, CUDA_R_16F}, {CUDA_C_32F, CUDA_R_32F}, {CUDA_C_64F, CUDA_R_64F}}};
            return types.at(static_cast<std::size_t>(problem->precision)).at(real ? 1 : 0);
        };
        std::vector<long long> lengths(problem->lengths.begin(), problem->lengths.end());
        std::size_t work_bytes = 0;
        check(cufftCreate(&handle_));
        check(cufftXtMakePlanMany(handle_, static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0,
                                  type(problem.input().real), nullptr, 1, 0, type(problem.output().real),
                                  static_cast<long long>(problem->batch), &work_bytes, type(false)));
        check(cufftSetStream(handle_, static_cast<cudaStream_t>(stream.native)));
    }
    cufft_plan(const cufft_plan&) = delete;
    cufft_plan& operator=(const cufft_plan&) = delete;
    ~cufft_plan() { cufftDestroy(handle_); }

    void execute(fft_array input, fft_array output) const {
        check(cufftXtExec(handle_, const_cast<void*>(input.data), const_cast<void*>(output.data), direction_));
    }

private:
    cufftHandle handle_ = 0;
    int direction_;
};

/// Through the public call, with whatever config users get.
contender library_call(const std::string& name, const fft::checked_problem& problem,
                       const autotune::problem_context& setting) {
    const std::optional<tuned_config> tuned = fft::find_tuned_config(problem, setting.target);
    return {
        name,
        [problem, seed = setting.seed](const autotune::trial_context& context) {
            const fft_fixture& data = fft_fixture::cached(context, problem, seed);
            return data.trial([plan = fft_plan(context.owner, *problem), &data, stream = context.stream] {
                plan.execute(data.input(), data.output(), stream);
            });
        },
        fft_kernels(problem,
                    tuned ? fft::plan_config::parse(tuned->config) : fft::default_config(problem, setting.target),
                    setting.target)};
}

match make_match(const value& row, const autotune::problem_context& setting) {
    const fft::checked_problem problem = sized(fft_problem_of(row), setting);
    const contender peer{"peer", [problem, seed = setting.seed](const autotune::trial_context& context) {
                             const fft_fixture& data = fft_fixture::cached(context, problem, seed);
                             return data.trial([plan = std::make_shared<cufft_plan>(problem, context.stream),
                                                &data] { plan->execute(data.input(), data.output()); },
                                               peer_leniency);
                         }};
    match result{fft_tuning_problem(problem, setting.seed).work(), {library_call("ours", problem, setting), peer}};
    if (!problem.is_inverse()) {
        fft_problem inverse = *problem;
        inverse.transform = problem.is_real() ? fft_transform::real_inverse : fft_transform::complex_inverse;
        std::swap(inverse.input, inverse.output);
        result.contenders.push_back(library_call("ours_inverse", fft::checked_problem(inverse), setting));
    }
    return result;
}

} // namespace
} // namespace hiptune::benchmarks

int main(int argc, char** argv) {
    using namespace hiptune;
    return autotune::run_program([&] {
        const autotune::flag_parser flags("versus_fft", "Times hiptune's FFT beside cuFFT and a plain copy.",
                                          "versus_fft --workload benchmark/workloads/fft.csv --out versus_fft.csv");
        return benchmarks::run_versus(flags, argc, argv, benchmarks::fft_columns(), benchmarks::make_match);
    });
}

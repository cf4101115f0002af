// The tuner's reference and fixture and the tests' oracle, with a transform on the host in the place of a plan.

#include "algorithms/fft/fft_fixture.hpp"
#include "algorithms/fft/fft_reference.hpp"
#include "runtime/backend.hpp"
#include "test/support/fft_oracle.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <numeric>
#include <random>

#include <fftw3.h>

namespace hiptune::test {
namespace {

TEST(fft_judges, the_reference_agrees_with_fftw_in_any_rank_and_length) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> uniform(-1, 1);
    for (const std::vector<std::size_t>& lengths : std::vector<std::vector<std::size_t>>{
             {67}, {122}, {804}, {4757}, {65537}, {147456}, {6, 71}, {73, 1, 10}, {5, 134, 8}}) {
        signal input(2 * std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies()));
        for (std::complex<long double>& z : input) z = {uniform(random), uniform(random)};
        const bool inverse = random() % 2 == 0;
        const signal expected = fftw_transform(input, inverse, lengths);
        EXPECT_LT(relative_error(algorithms::reference_fft(input, inverse, lengths), expected), 4e-18L)
            << lengths[0];
        const auto quick = algorithms::reference_fft<double>({input.begin(), input.end()}, inverse, lengths);
        EXPECT_LT(relative_error({quick.begin(), quick.end()}, expected), 3e-15L) << lengths[0];
    }
}

class fft_judges_on : public device_test {
protected:
    /// With FFTW's own strided, real and complex plans, on interleaved doubles.
    void transform(const fft::checked_problem& problem, fft_array input, fft_array output) const {
        const fft::tensor& from = problem.input();
        const fft::tensor& to = problem.output();
        const auto download = [&](fft_array array, const fft::tensor& side) {
            std::vector<double> values(side.span() * (side.real ? 1 : 2));
            owner().driver().copy(values.data(), array.data, values.size() * sizeof(double), {});
            owner().synchronize();
            return values;
        };
        std::vector<double> x = download(input, from);
        std::vector<double> y = download(output, to);
        const auto axis_of = [](std::size_t count, std::size_t in, std::size_t out) {
            return fftw_iodim{static_cast<int>(count), static_cast<int>(in), static_cast<int>(out)};
        };
        std::vector<fftw_iodim> axes(problem.rank());
        for (std::size_t i = 0; i < axes.size(); ++i)
            axes[i] = axis_of(problem->lengths[i], from.strides[i], to.strides[i]);
        const fftw_iodim batch = axis_of(from.batch(), from.distance(), to.distance());
        const auto plan_with = [&](auto make, auto... rest) {
            return make(static_cast<int>(axes.size()), axes.data(), 1, &batch, rest..., FFTW_ESTIMATE);
        };
        auto* const complex_x = reinterpret_cast<fftw_complex*>(x.data());
        auto* const complex_y = reinterpret_cast<fftw_complex*>(y.data());
        fftw_plan plan = from.real ? plan_with(fftw_plan_guru_dft_r2c, x.data(), complex_y)
                         : to.real
                             ? plan_with(fftw_plan_guru_dft_c2r, complex_x, y.data())
                             : plan_with(fftw_plan_guru_dft, complex_x, complex_y, problem.is_inverse() ? 1 : -1);
        fftw_execute(plan);
        fftw_destroy_plan(plan);
        owner().driver().copy(const_cast<void*>(output.data), y.data(), y.size() * sizeof(double), {});
        owner().synchronize();
    }

    [[nodiscard]] double check(const fft_problem& wanted, const fft_problem& computed) const {
        const algorithms::fft_fixture data(owner(), {}, fft::checked_problem(wanted), 3);
        const autotune::trial trial = data.trial({});
        trial.poison();
        if (trial.restore) trial.restore();
        transform(fft::checked_problem(computed), data.input(), data.output());
        return trial.check();
    }

    [[nodiscard]] testing::AssertionResult ask_oracle(const fft_problem& wanted,
                                                      const fft_problem& computed) const {
        return agrees_with_fftw(owner(), wanted, [&](fft_array input, fft_array output, fft_callback_data) {
            transform(fft::checked_problem(computed), input, output);
        });
    }
};
HIPTUNE_TEST_ON(fft_judges_on, "warp32", "gpu");

TEST_P(fft_judges_on, a_right_transform_of_any_rank_and_layout_passes) {
    for (unsigned kind = 0; kind < 4; ++kind)
        for (fft_problem problem :
             {fft_problem{.lengths = {6, 10}, .batch = 200, .in_place = true},
              fft_problem{.lengths = {4, 3, 7},
                          .batch = 2,
                          .input = {.strides = {17, 2}},
                          .output = {.strides = {1, 4, 12}}},
              fft_problem{.lengths = {5, 1, 8}, .batch = 3, .output = {.strides = {3}, .distance = 1}},
              fft_problem{.lengths = {260, 256}, .batch = 4}}) {
            problem.transform = static_cast<fft_transform>(kind);
            problem.precision = fft_precision::double_;
            EXPECT_LT(check(problem, problem), 1e-15) << kind << " " << problem.lengths[0];
            EXPECT_TRUE(ask_oracle(problem, problem)) << kind << " " << problem.lengths[0];
        }
}

TEST_P(fft_judges_on, swapped_axes_and_a_wrong_batch_index_fail) {
    const fft_problem wanted{.lengths = {256, 260}, .batch = 2, .precision = fft_precision::double_};
    fft_problem swapped = wanted;
    swapped.lengths = {260, 256};
    EXPECT_TRUE(fails_with([&] { static_cast<void>(check(wanted, swapped)); }, "L2 error"));
    EXPECT_FALSE(ask_oracle(wanted, swapped));

    const algorithms::fft_fixture data(owner(), {}, fft::checked_problem(wanted), 3);
    const fft::checked_problem one({.lengths = wanted.lengths, .precision = wanted.precision});
    for (const std::size_t c : {0, 1})
        transform(one, data.input(),
                  static_cast<const std::complex<double>*>(data.output().data) + c * one.points());
    EXPECT_TRUE(fails_with([&] { data.trial({}).check(); }, "L2 error"));
}

// Several threads round an input of this size to float. If one did not, the input would seem to have changed.
TEST_P(fft_judges_on, a_large_input_in_single_precision_passes) {
    const process_result result = run("benchmark_device_fft --length 65536 -b 1 -o --max_configs 1 --trials 1");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST_P(fft_judges_on, a_problem_too_large_for_the_device_is_refused_at_once) {
    const fft::checked_problem problem({.lengths = {1024, 1024, 1024}, .batch = 4096});
    EXPECT_TRUE(
        fails_with([&] { static_cast<void>(algorithms::fft_fixture(owner(), {}, problem, 1)); }, "does not fit"));
}

} // namespace
} // namespace hiptune::test

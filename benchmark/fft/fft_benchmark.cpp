#include "benchmark/fft/fft_benchmark.hpp"

#include "benchmark/fft/fft_fixture.hpp"
#include "fft/cost_model.hpp"
#include "fft/stockham_kernel.hpp"

namespace hiptune::benchmarks {
namespace {

/// Times the library's own plan, so that what is tuned is what users run.
class fft_benchmark final : public autotune::config_autotune_interface {
public:
    fft_benchmark(const fft::checked_problem& problem, std::uint64_t seed, fft::plan_config config) : problem_(problem), seed_(seed), config_(std::move(config)) {}

    [[nodiscard]] value config() const override { return config_.to_value(); }

    [[nodiscard]] std::vector<kernel_source> kernels(const device_info& target) const override { return fft_kernels(problem_, config_, target); }

    [[nodiscard]] std::vector<autotune::trial> prepare(const autotune::trial_context& context) const override {
        const fft_fixture& data = fft_fixture::cached(context, problem_, seed_);
        return {data.trial([plan = fft_plan(context.owner, *problem_, config()), &data, stream = context.stream] { plan.execute(data.input(), data.output(), stream); })};
    }

    [[nodiscard]] autotune::config_estimate estimate(const device_info& target) const override {
        const generator::kernel_spec spec = config_.spec_for(problem_);
        const generator::kernel_config& kernel = config_.kernel;
        const fft::kernel_demand demand = fft::estimate_demand(spec, kernel, target);
        return {fft::estimate_time(spec, kernel, demand, target), fft::search_features(spec, kernel, demand, target)};
    }

private:
    const fft::checked_problem& problem_;
    std::uint64_t seed_;
    fft::plan_config config_;
};

} // namespace

std::vector<kernel_source> fft_kernels(const fft::checked_problem& problem, const fft::plan_config& config, const device_info& target) {
    config.validate(problem, target);
    return {fft_check_source(problem->precision), fft::stockham_source(config.spec_for(problem), config.kernel)};
}

fft_tuning_problem::fft_tuning_problem(fft::checked_problem problem, std::uint64_t seed, std::vector<fft::plan_config> configs)
    : problem_(std::move(problem)), seed_(seed), configs_(std::move(configs)) {}

autotune::work_size fft_tuning_problem::work() const {
    return {problem_.input().data_bytes() + problem_.output().data_bytes(), problem_.length() * problem_->batch, autotune::ceiling_kind::copy};
}

void fft_tuning_problem::register_configs(autotune::config_registry& registry, const device_info& target) const {
    // The factorisations depend on the length, so this space is walked at run time.
    for (const fft::plan_config& each : configs_.empty() ? fft::candidates(problem_, target) : configs_) registry.add<fft_benchmark>(problem_, seed_, each);
}

std::optional<value> fft_tuning_problem::incumbent(const device_info& target) const {
    const std::optional<tuned_config> found = configs_.empty() ? fft::find_tuned_config(problem_, target) : std::nullopt;
    return found ? std::optional(found->config) : std::nullopt;
}

std::unique_ptr<autotune::config_autotune_interface> fft_tuning_problem::benchmark_for(const value& config, const device_info& /*target*/) const {
    return std::make_unique<fft_benchmark>(problem_, seed_, fft::plan_config::parse(config));
}

} // namespace hiptune::benchmarks

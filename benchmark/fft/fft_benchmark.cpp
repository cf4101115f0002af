#include "benchmark/fft/fft_benchmark.hpp"

#include "benchmark/fft/fft_fixture.hpp"
#include "fft/cost_model.hpp"
#include "fft/stockham_kernel.hpp"
#include "tables/problem_key.hpp"

#include <algorithm>
#include <numeric>

namespace hiptune::benchmarks {
namespace {

autotune::config_estimate estimate_of(const generator::kernel_spec& spec, const generator::kernel_config& kernel,
                                      const device_info& target) {
    const fft::kernel_demand demand = fft::estimate_demand(spec, kernel, target);
    return {fft::estimate_time(spec, kernel, demand, target), fft::search_features(spec, kernel, demand, target)};
}

/// Another length's factors are of no use, but its winner's style is: the config most like it goes after the
/// default.
std::vector<fft::plan_config> with_neighbours_style_first(std::vector<fft::plan_config> configs,
                                                          const fft::checked_problem& problem,
                                                          const device_info& target) {
    const value key = problem.key();
    const auto distance = [&](const value& tuned) -> std::optional<double> {
        const double octaves = std::abs(
            std::log2((tuned.at("shape").items().size() == 1 ? tuned.at("shape").items().front().number() : 0) /
                      static_cast<double>(problem.length())));
        return octaves > 0 && octaves <= 1 && tables::same_except(key, tuned, {"shape", "placement"})
                   ? std::optional(octaves)
                   : std::nullopt;
    };
    generator::kernel_spec theirs = problem.kernel_spec();
    const auto validate = [&](const value& config) {
        const generator::kernel_config kernel = fft::plan_config::parse(config).kernel;
        theirs.length = std::accumulate(kernel.factors.begin(), kernel.factors.end(),
                                        problem.kernel_spec().packs_reals() ? 2U : 1U, std::multiplies());
        generator::validate(theirs, kernel, fft::limits_of(target));
    };
    const std::optional<tuned_config> neighbour = find_tuned(target, key, {distance, validate});
    if (!neighbour || configs.size() < 2) return configs;

    const std::vector<double> style =
        estimate_of(theirs, fft::plan_config::parse(neighbour->config).kernel, target).features;
    std::vector<double> gaps;
    gaps.reserve(configs.size());
    for (const fft::plan_config& each : configs) {
        const std::vector<double> own = estimate_of(each.spec_for(problem), each.kernel, target).features;
        gaps.push_back(std::inner_product(own.begin(), own.end(), style.begin(), 0.0, std::plus(),
                                          [](double a, double b) { return (a - b) * (a - b); }));
    }
    const auto nearest = configs.begin() + (std::min_element(gaps.begin() + 1, gaps.end()) - gaps.begin());
    std::rotate(configs.begin() + 1, nearest, nearest + 1);
    return configs;
}

/// Times the library's own plan, so that what is tuned is what users run.
class fft_benchmark final : public autotune::config_autotune_interface {
public:
    fft_benchmark(const fft::checked_problem& problem, std::uint64_t seed, fft::plan_config config)
        : problem_(problem), seed_(seed), config_(std::move(config)) {}

    [[nodiscard]] value config() const override { return config_.to_value(); }

    [[nodiscard]] std::vector<kernel_source> kernels(const device_info& target) const override {
        return fft_kernels(problem_, config_, target);
    }

    [[nodiscard]] std::vector<autotune::trial> prepare(const autotune::trial_context& context) const override {
        const fft_fixture& data = fft_fixture::cached(context, problem_, seed_);
        return {data.trial([plan = fft_plan(context.owner, *problem_, config()), &data, stream = context.stream] {
            plan.execute(data.input(), data.output(), stream);
        })};
    }

    [[nodiscard]] autotune::config_estimate estimate(const device_info& target) const override {
        return estimate_of(config_.spec_for(problem_), config_.kernel, target);
    }

private:
    const fft::checked_problem& problem_;
    std::uint64_t seed_;
    fft::plan_config config_;
};

} // namespace

std::vector<kernel_source> fft_kernels(const fft::checked_problem& problem, const fft::plan_config& config,
                                       const device_info& target) {
    config.validate(problem, target);
    return {fft_check_source(problem->precision), fft::stockham_source(config.spec_for(problem), config.kernel)};
}

fft_tuning_problem::fft_tuning_problem(fft::checked_problem problem, std::uint64_t seed,
                                       std::vector<fft::plan_config> configs)
    : problem_(std::move(problem)), seed_(seed), configs_(std::move(configs)) {}

autotune::work_size fft_tuning_problem::work() const {
    return {problem_.input().data_bytes() + problem_.output().data_bytes(), problem_.length() * problem_->batch,
            autotune::ceiling_kind::copy};
}

void fft_tuning_problem::register_configs(autotune::config_registry& registry, const device_info& target) const {
    // The factorisations depend on the length, so this space is walked at run time.
    for (const fft::plan_config& each :
         configs_.empty() ? with_neighbours_style_first(fft::candidates(problem_, target), problem_, target)
                          : configs_)
        registry.add<fft_benchmark>(problem_, seed_, each);
}

std::optional<value> fft_tuning_problem::incumbent(const device_info& target) const {
    const std::optional<tuned_config> found =
        configs_.empty() ? fft::find_tuned_config(problem_, target) : std::nullopt;
    return found ? std::optional(found->config) : std::nullopt;
}

std::unique_ptr<autotune::config_autotune_interface> fft_tuning_problem::benchmark_for(const value& config) const {
    return std::make_unique<fft_benchmark>(problem_, seed_, fft::plan_config::parse(config));
}

} // namespace hiptune::benchmarks

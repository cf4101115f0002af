#pragma once

#include <hiptune/autotune/benchmark.hpp>

namespace hiptune::benchmarks {

/// One thing to time, given as the functions of config_autotune_interface.
struct listed_config {
    value name;
    std::function<std::vector<kernel_source>(const device_info&)> kernels;
    std::function<autotune::trial(const autotune::trial_context&)> prepare;
};

/// A problem that times a fixed list of things, none of which is a tuned config.
class listed_problem final : public autotune::tuning_problem {
public:
    listed_problem(value key, autotune::work_size work, std::vector<listed_config> configs)
        : key_(std::move(key)), work_(work), configs_(std::move(configs)) {}

    [[nodiscard]] value key() const override { return key_; }
    [[nodiscard]] autotune::work_size work() const override { return work_; }
    [[nodiscard]] std::optional<value> incumbent(const device_info& /*target*/) const override { return {}; }
    void register_configs(autotune::config_registry& registry, const device_info& /*target*/) const override {
        for (const listed_config& each : configs_) registry.add<benchmark>(each);
    }

private:
    struct benchmark final : autotune::config_autotune_interface {
        explicit benchmark(const listed_config& config) : listed(config) {}

        [[nodiscard]] value config() const override { return listed.name; }
        [[nodiscard]] std::vector<kernel_source> kernels(const device_info& target) const override {
            return listed.kernels(target);
        }
        [[nodiscard]] std::vector<autotune::trial> prepare(const autotune::trial_context& context) const override {
            return {listed.prepare(context)};
        }

        const listed_config& listed;
    };

    value key_;
    autotune::work_size work_;
    std::vector<listed_config> configs_;
};

} // namespace hiptune::benchmarks

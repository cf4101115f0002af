#include <hiptune/autotune/benchmark.hpp>
#include <hiptune/tuned.hpp>

namespace hiptune::autotune {

std::optional<value> tuning_problem::incumbent(const device_info& target) const {
    if (std::optional<tuned_config> found = find_tuned(target, key())) return std::move(found->config);
    return std::nullopt;
}

std::unique_ptr<config_autotune_interface> tuning_problem::benchmark_for(const value& config, const device_info& target) const {
    config_registry registry;
    register_configs(registry, target);
    for (std::unique_ptr<config_autotune_interface>& each : registry.take())
        if (each->config() == config) return std::move(each);
    return nullptr;
}

} // namespace hiptune::autotune

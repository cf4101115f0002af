#include <hiptune/autotune/benchmark.hpp>
#include <hiptune/tuned.hpp>

namespace hiptune::autotune {

std::optional<value> tuning_problem::incumbent(const device_info& target) const {
    if (std::optional<tuned_config> found = find_tuned(target, key())) return std::move(found->config);
    return std::nullopt;
}

} // namespace hiptune::autotune

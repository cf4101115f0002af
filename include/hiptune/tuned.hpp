#pragma once

// Finding a tuned config, for hiptune's algorithms and for yours.
//
//     const auto found = hiptune::find_tuned(gpu.info(), key);
//     const unsigned block_size = found ? found->config.at("bs").count() : 256;

#include <hiptune/config_origin.hpp>
#include <hiptune/device.hpp>
#include <hiptune/value.hpp>

#include <functional>
#include <optional>

namespace hiptune {

struct tuned_config {
    value config;
    config_origin origin;
};

struct lookup_rules {
    /// How far an entry's problem is from the wanted one; nothing if it is of no use. Size classes are weighed
    /// apart from this. Without it, all other fields must match.
    std::function<std::optional<double>(const value& problem)> distance;

    /// Throws hiptune::error if the config cannot serve. The entry is then passed over, with a warning if it
    /// was tuned for this very problem.
    std::function<void(const value& config)> validate;
};

/// The nearest entry for this architecture. Among equally near ones, the user's table (HIPTUNE_TUNED_DIR) comes
/// before the shipped one, and this model of GPU before others.
std::optional<tuned_config> find_tuned(const device_info& target, const value& problem,
                                       const lookup_rules& rules = {});

} // namespace hiptune

#pragma once

#include "autotune/sweep_options.hpp"

#include <hiptune/autotune/benchmark.hpp>

#include <memory>

#include <regex.h>

namespace hiptune::autotune {

struct selected_config {
    std::unique_ptr<config_autotune_interface> benchmark;
    value config;
    bool is_default = false;
    bool is_incumbent = false;

    /// The fastest config is compared with the default and the incumbent, so these are timed first and whatever the
    /// budget.
    [[nodiscard]] bool is_baseline() const { return is_default || is_incumbent; }
};

/// The suffix that Google Benchmark appends to a benchmark's name.
std::string name_suffix(const timing_options& timing);

/// Applies the filters and the sharding to one problem after another.
class selector {
public:
    explicit selector(const sweep_options& options);
    selector(selector&&) = delete;

    /// Returns the default config, then the incumbent, and then the others in the order of their registration.
    std::vector<selected_config> select(const tuning_problem& problem, const device_info& target);

    /// Throws if no config passed the filters. An empty shard is not an error.
    void require_any_match() const;

private:
    [[nodiscard]] bool passes(const results::benchmark_name& name) const;

    selection_options options_;
    std::string suffix_;
    regex_t pattern_{};
    std::unique_ptr<regex_t, void (*)(regex_t*)> filter_{nullptr, ::regfree}; ///< Null if there is no filter.
    std::size_t matched_ = 0;
};

} // namespace hiptune::autotune

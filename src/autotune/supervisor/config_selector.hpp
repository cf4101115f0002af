#pragma once

#include "autotune/supervisor/config_list.hpp"
#include "autotune/sweep_options.hpp"

#include <memory>

#include <regex.h>

namespace hiptune::autotune {

/// The suffix that Google Benchmark appends to a benchmark's name.
std::string name_suffix(const timing_options& timing);

/// Applies the filters and the sharding to one problem after another.
class selector {
public:
    explicit selector(const sweep_options& options);
    selector(selector&&) = delete;

    /// Returns nothing if no config of the problem is selected.
    std::optional<config_list> select(const tuning_problem& problem, const device_info& target);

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

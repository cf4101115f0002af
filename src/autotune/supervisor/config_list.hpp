#pragma once

#include "autotune/search/search_space.hpp"

namespace hiptune::autotune {

class kernel_problem;

struct selected_config {
    std::shared_ptr<const config_autotune_interface> benchmark;
    value config;
    bool is_default = false;
    bool is_incumbent = false;
};

/// Some of a problem's configs, in an order. Those of a kernel_problem are made when they are asked for.
class config_list {
public:
    /// Lists the default config, then the incumbent if there is one, and then the others in the problem's order.
    config_list(const tuning_problem& problem, const device_info& target, const std::optional<value>& incumbent);

    [[nodiscard]] std::size_t size() const { return order_.size(); }
    [[nodiscard]] selected_config operator[](std::size_t place) const;

    /// The fastest config is compared with the default and the incumbent, so these are timed first and whatever the
    /// budget.
    [[nodiscard]] bool is_baseline(std::size_t place) const {
        return order_[place] == default_ || order_[place] == incumbent_;
    }

    /// Drops the configs for whose places `keeps` is false. It is called for each place in turn.
    void keep(const std::function<bool(std::size_t place)>& keeps);

    [[nodiscard]] search_space describe(const device_info& target) const;

private:
    void register_all(const tuning_problem& problem, const device_info& target,
                      const std::optional<value>& incumbent);

    const kernel_problem* numbered_;
    std::vector<selected_config> registered_;
    std::vector<std::uint32_t> order_; ///< Indices into `registered_`, or into the space of `numbered_`.
    std::size_t default_ = 0;
    std::optional<std::size_t> incumbent_;
};

} // namespace hiptune::autotune

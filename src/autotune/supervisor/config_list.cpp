#include "autotune/supervisor/config_list.hpp"

#include "autotune/kernel/kernel_problem.hpp"
#include "base/ranges.hpp"
#include "selection/problem_key.hpp"

#include <hiptune/tuned.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace hiptune::autotune {

std::optional<value> tuning_problem::incumbent(const device_info& target) const {
    if (std::optional<tuned_config> found = find_tuned(target, key())) return std::move(found->config);
    return std::nullopt;
}

config_list::config_list(const tuning_problem& problem, const device_info& target,
                         const std::optional<value>& incumbent)
    : numbered_(dynamic_cast<const kernel_problem*>(&problem)) {
    if (numbered_ == nullptr) {
        register_all(problem, target, incumbent);
    } else {
        const parameter_space& space = *numbered_->description().space;
        default_ = space.find(numbered_->description().default_config).value_or(0);
        if (incumbent) incumbent_ = space.find(*incumbent);
    }
    order_.resize(numbered_ != nullptr ? numbered_->description().space->size() : registered_.size());
    std::iota(order_.begin(), order_.end(), 0);
    for (const std::size_t first : {incumbent_.value_or(default_), default_})
        std::ranges::stable_partition(order_, [&](std::size_t index) { return index == first; });
}

void config_list::register_all(const tuning_problem& problem, const device_info& target,
                               const std::optional<value>& incumbent) {
    config_registry registry;
    problem.register_configs(registry, target);
    std::unordered_set<std::string> seen;
    const auto add = [&](std::unique_ptr<config_autotune_interface> benchmark) {
        value config = benchmark->config();
        if (seen.insert(selection::canonical(config)).second)
            registered_.push_back({std::move(benchmark), std::move(config)});
    };
    for (std::unique_ptr<config_autotune_interface>& benchmark : registry.take()) add(std::move(benchmark));
    if (!incumbent || registered_.empty()) return;
    value wanted = *incumbent;
    if (!seen.contains(selection::canonical(wanted))) {
        std::unique_ptr<config_autotune_interface> benchmark = problem.benchmark_for(wanted);
        if (!benchmark) return;
        wanted = benchmark->config();
        add(std::move(benchmark));
    }
    incumbent_ = std::ranges::find(registered_, wanted, &selected_config::config) - registered_.begin();
}

selected_config config_list::operator[](std::size_t place) const {
    const std::size_t index = order_.at(place);
    selected_config chosen = numbered_ == nullptr
                                 ? registered_[index]
                                 : selected_config{nullptr, numbered_->description().space->config(index)};
    if (numbered_ != nullptr) chosen.benchmark = numbered_->benchmark_for(chosen.config);
    chosen.is_default = index == default_;
    chosen.is_incumbent = index == incumbent_;
    return chosen;
}

void config_list::keep(const std::function<bool(std::size_t place)>& keeps) {
    std::vector<std::uint32_t> kept;
    for (std::size_t place = 0; place < size(); ++place)
        if (keeps(place)) kept.push_back(order_[place]);
    order_ = std::move(kept);
}

search_space config_list::describe(const device_info& target) const {
    if (numbered_ != nullptr) {
        const kernel_description& described = numbered_->description();
        search_space space = described.space->describe(order_);
        for (search_axis& axis : space.axes)
            axis.is_compiled = std::ranges::count(described.launch_only, axis.name) == 0;
        return space;
    }
    return space_of(
        mapped(order_, [&](std::size_t index) { return registered_[index].config; }),
        mapped(order_, [&](std::size_t index) { return registered_[index].benchmark->estimate(target); }));
}

} // namespace hiptune::autotune

#pragma once

#include "autotune/search/search_space.hpp"
#include "autotune/sweep_options.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace hiptune::autotune {

/// Decides the order in which a problem's configs are tried. Config 0 is the most promising.
class searcher {
public:
    explicit searcher(std::size_t configs) : taken_(configs) {}
    virtual ~searcher() = default;

    /// Returns a config that has not been taken, or nothing if none is left or none is worth trying for now.
    [[nodiscard]] virtual std::optional<std::size_t> suggest() = 0;

    /// Records that a config is being tried, whether or not it was suggested. Its time may arrive much later.
    void take(std::size_t config) {
        taken_[config] = true;
        ++taken_count_;
        on_take(config);
    }

    [[nodiscard]] bool is_taken(std::size_t config) const { return taken_[config]; }
    [[nodiscard]] std::size_t taken_count() const { return taken_count_; }

    /// Records a config's time. `seconds` has no value if the config failed.
    virtual void observe(std::size_t config, std::optional<double> seconds) = 0;

    /// Records how long a config took to compile. A search that is told so prefers configs that compile quickly,
    /// which pays when its budget is a time.
    virtual void observe_compilation(std::size_t /*config*/, double /*seconds*/) {}

    /// Whether the search uses the times so far. If it does, it works better with few configs in flight.
    [[nodiscard]] virtual bool learns() const = 0;

private:
    virtual void on_take(std::size_t /*config*/) {}

    std::vector<bool> taken_;
    std::size_t taken_count_ = 0;
};

/// `describe` is called only by the guided search. With `has_budget`, that search never stops early by itself.
std::unique_ptr<searcher> make_searcher(search_kind kind, std::size_t configs,
                                        const std::function<search_space()>& describe, std::uint64_t seed,
                                        bool has_budget);

/// Bayesian optimization. A Gaussian process predicts each config's speed, or the error of the cost model if there
/// is one, and learns which parameters matter. The search suggests the config with the highest upper confidence
/// bound.
std::unique_ptr<searcher> make_guided_search(search_space space, std::uint64_t seed, bool has_budget);

} // namespace hiptune::autotune

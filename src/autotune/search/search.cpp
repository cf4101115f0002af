#include "autotune/search/search.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace hiptune::autotune {
namespace {

class fixed_order final : public searcher {
public:
    explicit fixed_order(std::vector<std::size_t> order) : searcher(order.size()), order_(std::move(order)) {}

    std::optional<std::size_t> suggest() override {
        while (next_ < order_.size() && is_taken(order_[next_])) ++next_;
        return next_ < order_.size() ? std::optional(order_[next_]) : std::nullopt;
    }
    void observe(std::size_t /*config*/, std::optional<double> /*seconds*/) override {}
    [[nodiscard]] bool learns() const override { return false; }

private:
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
};

} // namespace

std::unique_ptr<searcher> make_searcher(search_kind kind, std::size_t configs,
                                        const std::function<search_space()>& describe, std::uint64_t seed,
                                        bool has_budget) {
    if (kind == search_kind::guided) return make_guided_search(describe(), seed, has_budget);
    std::vector<std::size_t> order(configs);
    std::iota(order.begin(), order.end(), 0);
    if (kind == search_kind::random) std::ranges::shuffle(order, std::mt19937_64(seed));
    return std::make_unique<fixed_order>(std::move(order));
}

} // namespace hiptune::autotune

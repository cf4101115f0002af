// The plans behind histogram_even and its siblings.

#include "histogram/problem.hpp"
#include "tables/problem_key.hpp"

#include <hiptune/histogram.hpp>

#include <list>
#include <mutex>

namespace hiptune::detail {
namespace {

constexpr std::size_t max_kept_plans = 64;

struct request {
    const runtime::device_driver* owner;
    histogram_problem problem;
    std::string_view size_class;
    std::optional<histogram_config> config;

    bool operator==(const request& other) const {
        const auto same_levels = [](const histogram_levels& a, const histogram_levels& b) {
            return a.is_even == b.is_even && a.count == b.count && a.values == b.values;
        };
        return owner == other.owner && problem.type == other.problem.type &&
               problem.channels == other.problem.channels && problem.counter_bits == other.problem.counter_bits &&
               size_class == other.size_class && config == other.config &&
               std::ranges::equal(problem.levels, other.problem.levels, same_levels);
    }
};

histogram_plan plan_for(const device& owner, request wanted) {
    static std::mutex mutex;
    // Never destroyed: the vendor's runtime may be gone by the time that statics are.
    static auto& recent = *new std::list<std::pair<request, histogram_plan>>;
    const std::scoped_lock lock(mutex);
    const auto found = std::ranges::find_if(recent, [&](const auto& entry) { return entry.first == wanted; });
    if (found != recent.end()) {
        recent.splice(recent.begin(), recent, found);
    } else {
        const histogram_plan plan(owner, wanted.problem, wanted.config);
        recent.emplace_front(std::move(wanted), plan);
        if (recent.size() > max_kept_plans) recent.pop_back();
    }
    return recent.front().second;
}

} // namespace

void run_histogram(const device& owner, histogram_problem problem, const std::optional<histogram_config>& config,
                   const histogram_input& input, const std::array<void*, 4>& counters, stream_ref stream) {
    problem.expected_pixels = std::max<std::size_t>(1, input.columns * input.rows);
    const std::string_view size =
        size_class(problem.expected_pixels * problem.channels * histogram::bytes_of(problem.type));
    plan_for(owner, {&owner.driver(), std::move(problem), size, config}).run(input, counters, stream);
}

} // namespace hiptune::detail

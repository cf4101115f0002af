#include "autotune/worker/power_meter.hpp"

#include "base/fail.hpp"
#include "runtime/backend.hpp"

#include <chrono>

namespace hiptune::autotune {

double mean_power(const device& owner, stream_ref stream, const std::vector<trial>& trials) {
    using clock = std::chrono::steady_clock;
    const auto since = [](clock::time_point start) {
        return std::chrono::duration<double>(clock::now() - start).count();
    };
    const event before(owner);
    const event after(owner);
    std::size_t runs = 1;
    // The driver's counter advances in steps. This keeps the device busy until the first step after `seconds`, so
    // that a reading is always fresh. It reads the counter while work is queued, because a reading takes a while
    // too.
    const auto energy_after = [&](double seconds) {
        constexpr double longest_step = 5;
        const clock::time_point start = clock::now();
        std::optional<double> last;
        while (since(start) < seconds + longest_step || !last) {
            before.record(stream);
            for (std::size_t i = 0; i < runs; ++i) {
                for (const trial& each : trials) {
                    if (each.restore) each.restore();
                    each.run();
                }
            }
            after.record(stream);
            const std::pair reading(owner.driver().energy_used(), clock::now());
            if (after.seconds_since(before) < 2e-3) runs *= 2;
            if (since(start) < seconds) continue;
            if (last && reading.first && reading.first != last) return std::pair(*reading.first, reading.second);
            last = reading.first.value_or(0);
        }
        fail(error_kind::limits, "the device's energy counter does not advance");
    };
    // The power needs some time to settle after the device was idle.
    const bool is_gpu = owner.info().is_gpu();
    const auto [first, started] = energy_after(is_gpu ? 0.1 : 0);
    const auto [second, ended] = energy_after(is_gpu ? 0.3 : 0.01);
    return (second - first) / std::chrono::duration<double>(ended - started).count();
}

} // namespace hiptune::autotune

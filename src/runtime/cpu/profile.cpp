#include "runtime/cpu/profile.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>

#include <unistd.h>

namespace hiptune::runtime::cpu {

profile profile::parse(std::string_view text) {
    constexpr std::string_view devices_prefix = "devices=";
    constexpr std::uint64_t max_devices = 64;
    constexpr std::array<std::string_view, 3> order_names{"ascending", "descending", "alternating"};
    profile result;
    for (const std::string& word : split(text, ',')) {
        const std::uint64_t devices =
            word.starts_with(devices_prefix) ? to_unsigned(word.substr(devices_prefix.size())).value_or(0) : 0;
        if (word == "warp32" || word == "warp64") {
            result.warp_size = word == "warp32" ? 32 : 64;
            result.shared_bytes = word == "warp32" ? profile{}.shared_bytes : 65536;
        } else if (const auto* const order = std::ranges::find(order_names, word); order != order_names.end()) {
            result.order = static_cast<thread_order>(order - order_names.begin());
        } else if (word == "throttled") {
            result.throttled = true;
        } else if (word == "metered") {
            result.metered = true;
        } else if (devices >= 1 && devices <= max_devices) {
            result.devices = static_cast<int>(devices);
        } else if (!word.empty()) {
            refuse("HIPTUNE_CPU_PROFILE has '{}': use warp32, warp64, ascending, descending, alternating, "
                   "throttled, metered or devices=1 to {}",
                   word, max_devices);
        }
    }
    return result;
}

profile profile::current() { return parse(environment("HIPTUNE_CPU_PROFILE")); }

device_info profile::describe(int index) const {
    return {.backend = "cpu",
            .index = index,
            .name = fmt::format("Emulated GPU (warp {})", warp_size),
            .target = "cpu",
            .driver_version = "none",
            .compiler_version = "",
            .warp_size = warp_size,
            .multiprocessors = 2,
            .max_threads_per_block = 1024,
            .max_threads_per_multiprocessor = 2048,
            .registers_per_multiprocessor = 65536,
            .clock_khz = 0,
            .shared_bytes_per_block = shared_bytes,
            .shared_bytes_per_multiprocessor = warp_size == 32 ? shared_bytes + 1024 : shared_bytes,
            .l2_bytes = 0,
            .memory_bytes = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES)) *
                            static_cast<std::size_t>(::sysconf(_SC_PAGESIZE))};
}

} // namespace hiptune::runtime::cpu

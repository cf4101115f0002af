#include "runtime/backend.hpp"

#include "base/fail.hpp"
#include "base/ranges.hpp"

#include <algorithm>
#include <array>

namespace hiptune::runtime {

// Each is defined only in a build that found the backend's SDK.
namespace hip {
const backend& instance();
}
namespace cuda {
const backend& instance();
}
namespace cpu {
const backend& instance();
}

namespace {

struct known_backend {
    std::string_view name;
    std::string_view needs;
    const backend& (*instance)();
};

constexpr std::array known_backends{
    known_backend{"hip", "the HIP runtime and hipRTC", HIPTUNE_HAS_HIP ? hip::instance : nullptr},
    known_backend{"cuda", "the CUDA toolkit", HIPTUNE_HAS_CUDA ? cuda::instance : nullptr},
    known_backend{"cpu", "Boost.Context", HIPTUNE_HAS_CPU ? cpu::instance : nullptr},
};

const known_backend& known(std::string_view name) {
    const auto* const found = std::ranges::find(known_backends, name, &known_backend::name);
    if (found == known_backends.end()) refuse("there is no backend '{}': use auto, hip, cuda or cpu", name);
    return *found;
}

} // namespace

const std::vector<std::string>& backend_names() {
    static const auto names =
        mapped(known_backends, [](const known_backend& each) { return std::string(each.name); });
    return names;
}

bool backend_is_built(std::string_view name) { return known(name).instance != nullptr; }

const backend& find_backend(std::string_view name) {
    const known_backend& entry = known(name);
    if (entry.instance == nullptr)
        refuse("this build has no {} backend: install {} and build again", name, entry.needs);
    return entry.instance();
}

} // namespace hiptune::runtime

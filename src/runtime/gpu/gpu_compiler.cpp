#include "base/fail.hpp"
#include "base/ranges.hpp"
#include "base/scope_exit.hpp"
#include "runtime/gpu/vendor.hpp"
#include "runtime/translation_unit.hpp"

namespace hiptune::runtime::HIPTUNE_VENDOR {
namespace {

void check(hiprtcResult status) {
    if (status != HIPRTC_SUCCESS)
        fail(error_kind::compile, "{} failed: {}", compiler_name(), hiprtcGetErrorString(status));
}

std::string log_of(hiprtcProgram program) {
    std::size_t size = 0;
    check(hiprtcGetProgramLogSize(program, &size));
    std::string text(size, '\0');
    if (size > 0) check(hiprtcGetProgramLog(program, text.data()));
    return text.substr(0, text.find('\0'));
}

class gpu_compiler final : public compiler {
public:
    [[nodiscard]] std::string version() const override {
        int major = 0;
        int minor = 0;
        check(hiprtcVersion(&major, &minor));
        return fmt::format("{} {}.{}", compiler_name(), major, minor);
    }

    [[nodiscard]] std::vector<std::string> options(const std::string& target) const override {
        return compile_options(target);
    }

    [[nodiscard]] std::string translation_unit(const kernel_source& source) const override {
        return with_prelude(prelude, source);
    }

    [[nodiscard]] std::string compile(const std::string& unit,
                                      const std::vector<std::string>& options) const override {
        hiprtcProgram program = nullptr;
        check(hiprtcCreateProgram(&program, unit.c_str(), "kernel.cu", 0, nullptr, nullptr));
        const scope_exit destroy([&] { static_cast<void>(hiprtcDestroyProgram(&program)); });
        std::vector<const char*> flags = mapped(options, [](const std::string& each) { return each.c_str(); });
        const hiprtcResult status = hiprtcCompileProgram(program, static_cast<int>(flags.size()), flags.data());
        if (status != HIPRTC_SUCCESS)
            fail_compilation(log_of(program).empty() ? hiprtcGetErrorString(status) : log_of(program));
        std::size_t size = 0;
        check(hiprtcGetCodeSize(program, &size));
        std::string binary(size, '\0');
        check(hiprtcGetCode(program, binary.data()));
        return binary;
    }
};

} // namespace

const compiler& vendor_compiler() {
    static const gpu_compiler only;
    return only;
}

} // namespace hiptune::runtime::HIPTUNE_VENDOR

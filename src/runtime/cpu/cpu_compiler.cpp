#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "embedded/prelude_cpu.hpp"
#include "runtime/cpu/profile.hpp"
#include "runtime/translation_unit.hpp"

#include <map>
#include <mutex>

namespace hiptune::runtime::cpu {
namespace {

std::string program() {
    const std::string chosen = environment("HIPTUNE_CPU_COMPILER");
    return chosen.empty() ? "c++" : chosen;
}

process_result run_compiler(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program());
    try {
        return run_process(arguments);
    } catch (const error& missing) {
        refuse("{}; the cpu backend needs g++ or clang++, as c++ or in HIPTUNE_CPU_COMPILER", missing.what());
    }
}

class cpu_compiler final : public compiler {
public:
    [[nodiscard]] std::string version() const override {
        const std::scoped_lock lock(mutex_);
        std::string& known = versions_[program()];
        if (known.empty()) {
            // The version includes the target machine, because different kinds of processor may share a home
            // folder.
            const std::string banner = run_compiler({"--version"}).out;
            const std::string machine = run_compiler({"-dumpmachine"}).out;
            known = banner.substr(0, banner.find('\n')) + " " + machine.substr(0, machine.find('\n'));
        }
        return known;
    }

    [[nodiscard]] std::vector<std::string> options(const std::string& /*target*/) const override {
        // Kernels run only briefly here, so compiling is most of their cost and -Og is fastest overall. Filling
        // variables with a pattern exposes uninitialized ones, which on a GPU are often zero by chance.
        return split("-std=c++17 -Og -w -shared -fPIC -pipe -nostdlib -fvisibility=hidden -fno-strict-aliasing "
                     "-ftrivial-auto-var-init=pattern -fsanitize=alignment -fsanitize-undefined-trap-on-error",
                     ' ');
    }

    [[nodiscard]] std::string translation_unit(const kernel_source& source) const override {
        return with_prelude(embedded::prelude_cpu, source) +
               fmt::format(R"(
#pragma GCC visibility push(default)
extern "C" const bool hiptune_has_static_shared = {1};
extern "C" void hiptune_entry(const hiptune::runtime::cpu::thread_context* context, void** arguments) {{
    hiptune_context = context;
    hiptune::runtime::cpu::call_with({0}, {0}, arguments);
}}
)",
                           source.name, source.text.find("__shared__") != std::string::npos);
    }

    [[nodiscard]] std::string compile(const std::string& unit,
                                      const std::vector<std::string>& options) const override {
        const temporary_folder folder;
        write_file(folder / "kernel.cpp", unit, durability::unsynced);
        std::vector<std::string> arguments = options;
        arguments.insert(arguments.end(), {folder / "kernel.cpp", "-o", folder / "kernel.so", "-lgcc"});
        // The compiler's own temporary files go into the folder too, so that a killed run leaves none elsewhere.
        arguments.insert(arguments.begin(),
                         {"/bin/sh", "-c", R"(export TMPDIR="$0"; exec "$@")", folder.path(), program()});
        const process_result result = run_process(arguments);
        if (result.status != 0)
            fail_compilation(result.err.empty() ? fmt::format("{} ended with status {}", program(), result.status)
                                                : result.err);
        return read_file(folder / "kernel.so");
    }

private:
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::string> versions_;
};

} // namespace

const compiler& host_compiler() {
    static const cpu_compiler only;
    return only;
}

} // namespace hiptune::runtime::cpu

#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "embedded/half_cpu.hpp"
#include "embedded/prelude_cpu.hpp"
#include "runtime/cpu/profile.hpp"
#include "runtime/cpu/shared_variables.hpp"
#include "runtime/portable_names.hpp"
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

// Kernels run only briefly here, so compiling is most of their cost and -Og is fastest overall. Filling variables
// with a pattern exposes uninitialized ones, which on a GPU are often zero by chance. The host's headers are left
// out, because a run-time compiler for a GPU does not have them.
constexpr std::string_view fixed_options =
    "-Og -w -shared -fPIC -pipe -nostdlib -nostdinc -fvisibility=hidden -fno-strict-aliasing "
    "-fno-threadsafe-statics "
    "-ftrivial-auto-var-init=pattern -fsanitize=alignment -fsanitize-undefined-trap-on-error";

/// The user's macros are still defined here, so every name has a prefix. Nothing else may be exported, because the
/// loader would share a template's exported static variables between all kernels, and never unload them.
constexpr std::string_view entry_point_text = R"(
HIPTUNE_REQUIRE_KERNEL({0})
HIPTUNE_EXPORTED const bool hiptune_has_static_shared = {1};
HIPTUNE_EXPORTED const hiptune::runtime::cpu::symbol_entry hiptune_symbols[] = {{{2}{{}}}};
HIPTUNE_EXPORTED void hiptune_entry(const hiptune::runtime::cpu::thread_context* hiptune_thread, void** hiptune_arguments) {{
    hiptune::runtime::cpu::enter({0}, hiptune_thread, hiptune_arguments);
}}
)";

/// Runs the compiler and returns what it printed. Its own temporary files go into the folder too, so that a killed
/// run leaves none elsewhere.
std::string run_in(const temporary_folder& folder, const std::vector<std::string>& options,
                   std::initializer_list<std::string> files) {
    std::vector<std::string> command{"/bin/sh", "-c", R"(export TMPDIR="$0"; exec "$@")", folder.path(), program()};
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), files);
    process_result result = run_process(command);
    if (result.status != 0)
        fail_compilation(result.err.empty() ? fmt::format("{} ended with status {}", program(), result.status)
                                            : result.err);
    return std::move(result.out);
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

    [[nodiscard]] std::string settings(const std::string& /*target*/) const override {
        return fmt::format("{}{}{}{}", fixed_options, entry_point_text, embedded::half_cpu,
                           prelude_digest(embedded::prelude_cpu));
    }

    [[nodiscard]] std::string compile(const kernel_source& source, const std::string& /*target*/) const override {
        const scanned_source scanned(source);
        const bool has_shared = scanned.mentions("__shared__") || scanned.mentions("HIP_DYNAMIC_SHARED");
        const std::string symbols = join(
            mapped(source.symbols,
                   [](const std::string& name) {
                       return fmt::format(
                           "{{\"{0}\", (void*)&::{0}, hiptune::runtime::cpu::symbol_bytes(&::{0}, 0)}}, ", name);
                   }),
            "");
        const temporary_folder folder;
        write_file(folder / "kernel.cpp",
                   translation_unit("cpu", embedded::prelude_cpu, source, scanned) +
                       fmt::format(entry_point_text, source.name, has_shared, symbols),
                   durability::unsynced);
        for (const auto& [name, text] : stand_in_headers(scanned, "cpu")) {
            make_folders(folder_of(folder / ("include/" + name)));
            write_file(folder / ("include/" + name), name.ends_with("fp16.h") ? embedded::half_cpu : text,
                       durability::unsynced);
        }
        std::vector<std::string> options = split(fixed_options, ' ');
        options.push_back(fmt::format("-std=c++{}", scanned.options().standard));
        for (const std::string& each : scanned.options().include_folders) options.push_back("-I" + each);
        options.push_back("-I" + folder / "include");

        std::string input = folder / "kernel.cpp";
        if (has_shared) {
            const std::string preprocessed = run_in(folder, options, {"-E", input});
            write_file(input = folder / "kernel.ii", with_host_shared_variables(preprocessed),
                       durability::unsynced);
        }
        run_in(folder, options, {input, "-o", folder / "kernel.so", "-lm", "-lgcc"});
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

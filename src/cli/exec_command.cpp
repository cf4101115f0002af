#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/exec_summary.hpp"
#include "cli/foreground_process.hpp"
#include "selection/recorder.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace hiptune::cli {
namespace {

namespace fs = std::filesystem;

struct exec_options {
    std::string record;
    bool is_tuned_only = false;
    bool has_summary = false;
    std::vector<std::string> command;
};

std::vector<std::string> replacement_files() {
    std::vector<std::string> files = {"libhiptune_cufft_12.so", "libhiptune_cufft_11.so"};
    // hipFFT for NVIDIA GPUs has the SONAME of AMD's, but its handles are ints. It calls cuFFT, and so reaches
    // hiptune that way.
    const bool has_only_nvidia = file_exists("/dev/nvidiactl") && !file_exists("/dev/kfd");
    if (!has_only_nvidia || environment("HIPTUNE_BACKEND") == "cpu") files.emplace_back("libhiptune_hipfft.so");
    return files;
}

/// The replacements are at a fixed place relative to this program, in an installation or in a build.
fs::path replacement_folder() {
    const fs::path programs = fs::canonical("/proc/self/exe").parent_path();
    const fs::path installed = (programs / HIPTUNE_INSTALLED_PRELOAD_DIR).lexically_normal();
    for (const fs::path& folder : {installed, programs.parent_path() / "lib/hiptune/preload"})
        if (std::ranges::all_of(replacement_files(), [&](const auto& file) { return file_exists(folder / file); }))
            return folder;
    fail(error_kind::io, "the replacements for cuFFT and hipFFT are missing from {}: install hiptune again",
         installed.string());
}

std::string preload_list(const temporary_folder& scratch) {
    // LD_PRELOAD has no quoting for its separators, or for the $ of the loader's own variables.
    const auto is_usable = [](const fs::path& path) {
        return path.string().find_first_of(" :$") == std::string::npos;
    };
    fs::path folder = replacement_folder();
    if (!is_usable(folder)) {
        const fs::path link = fs::absolute(scratch / "preload");
        if (!is_usable(link))
            refuse("LD_PRELOAD cannot name {}: set TMPDIR to a folder with no space, colon or $ in its path",
                   folder.string());
        fs::create_directory_symlink(folder, link);
        folder = link;
    }
    return join(mapped(replacement_files(), [&](const std::string& file) { return (folder / file).string(); }),
                ":");
}

void set_variable(const char* name, const std::string& content) {
    if (::setenv(name, content.c_str(), 1) != 0) fail_io("set", name);
}

/// Joins two lists that are separated by colons, either of which may be empty.
std::string joined(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ":" + second;
}

void prepare_environment(const exec_options& options, const temporary_folder& scratch) {
    if (!options.record.empty()) {
        if (file_exists(options.record) && !is_plain_file(options.record))
            refuse("--record: {} is not a regular file", options.record);
        require_writable(options.record);
        within("--record: " + options.record, [&] { selection::require_recordable(options.record); });
        // The program may change its working directory.
        set_variable(selection::record_variable, fs::absolute(options.record));
    }
    if (options.is_tuned_only)
        set_variable(preload::tuned_only_variable, "1");
    else
        ::unsetenv(preload::tuned_only_variable);
    set_variable("LD_PRELOAD", joined(environment("LD_PRELOAD"), preload_list(scratch)));
    // AddressSanitizer refuses to start behind a preloaded library, in case that replaces malloc. These do not.
    set_variable("ASAN_OPTIONS", joined("verify_asan_link_order=0", environment("ASAN_OPTIONS")));
}

/// Returns the program's wait status.
int run_and_summarize(const exec_options& options) {
    const temporary_folder scratch;
    prepare_environment(options, scratch);
    const std::string report_path = fs::absolute(scratch / "report");
    write_file(report_path, std::string(sizeof(preload::report), '\0'), durability::unsynced);
    set_variable(preload::report_variable, report_path);
    // The file stays open, because the program may clear the temporary folder.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(report_path.c_str(), "rbe"), std::fclose);
    if (!file) fail_io("read", report_path);

    const int status = run_in_foreground(options.command);
    if (preload::report report{}; std::fread(&report, sizeof report, 1, file.get()) == 1) {
        const summary_options wanted{options.has_summary, options.has_summary || !options.record.empty()};
        std::fputs(exec_summary(report, wanted).c_str(), stderr);
    }
    return status;
}

} // namespace

void add_exec_command(const flag_parser& program) {
    const auto options = std::make_shared<exec_options>();
    const flag_parser flags =
        program.command("exec", "Run the program after -- with hiptune in place of cuFFT or hipFFT",
                        "hiptune exec --summary --record used.csv -- python3 train.py");
    flags.text("--record", "FILE.csv",
               "Add the FFTs that the program executes to this workload, for `tune --workload`", options->record);
    flags.toggle("--tuned-only", "Serve only the FFTs that have been tuned, and leave the others to the vendor",
                 options->is_tuned_only);
    flags.toggle("--summary", "When the program ends, print how many plans were served and forwarded, and why",
                 options->has_summary);
    flags.forwarded(options->command);
    flags.action([options] {
        if (options->command.empty()) refuse("name the program after --, as in: hiptune exec -- python3 train.py");
        return exit_like(run_and_summarize(*options));
    });
}

} // namespace hiptune::cli

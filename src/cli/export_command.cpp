#include "algorithms/registry.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "export/architectures.hpp"
#include "export/standalone_file.hpp"

namespace hiptune::cli {
namespace {

struct export_options {
    std::string backend = "auto";
    int index = 0;
    std::string out;
    std::string name;
    std::optional<device_info> described;
    autotune::problem_context setting{.size = std::uint64_t{512} << 20};
};

device_info target_of(const export_options& options) {
    if (options.described) return *options.described;
    const device present = device::open(options.backend, options.index);
    if (present.info().is_gpu()) return present.info();
    // A config that was tuned on the cpu backend says nothing about a GPU, so a real architecture is assumed.
    const char* arch = options.out.ends_with(".cu") ? "sm_90" : "gfx90a";
    warn(fmt::format("no GPU is in use, so the file is for {}: choose another with --arch", arch));
    return exporting::describe_architecture(arch);
}

int export_file(export_options& options, const algorithms::export_action& generate) {
    if (options.out.empty()) refuse("give the file to write with --out");
    require_writable(options.out);
    options.setting.target = target_of(options);
    const algorithms::exported_file file = generate(options.name, options.setting);
    write_file(options.out, file.text);
    fmt::print("Wrote {}: {}_run for {} on {}, with the config from the {}\n", printable(options.out), options.name,
               file.inputs, options.setting.target.arch(), to_string(file.origin));
    return 0;
}

void add_common_flags(const flag_parser& flags, export_options& options) {
    flags.text("--out", "FILE", "The source file to write", options.out);
    flags.option("--name", "NAME", "The prefix of the functions' names (default: " + options.name + ")",
                 [&options](const std::string& word) {
                     exporting::require_usable_name(word);
                     options.name = word;
                 });
    flags.option(
        "--arch", "ARCH",
        "The architecture to export for, which need not be in this machine: " +
            join(exporting::known_architectures(), " "),
        [&options](const std::string& word) { options.described = exporting::describe_architecture(word); });
    flags.option(
        "--size", "N",
        "The input size to choose the config for, in elements, or in bytes with a suffix (default: 512MiB)",
        [&options](const std::string& word) {
            parse_size(word, options.setting.size, options.setting.size_is_bytes);
        });
    add_device_flags(flags, options.backend, options.index);
}

} // namespace

void add_export_command(const flag_parser& program) {
    const flag_parser parent =
        program.command("export", "Write the tuned kernels and a launcher as one HIP or CUDA file",
                        algorithms::registry().front().export_source.example);
    for (const algorithms::algorithm& each : algorithms::registry()) {
        if (each.export_source.add_flags == nullptr) continue;
        const flag_parser flags =
            parent.command(each.name, each.export_source.description, each.export_source.example);
        const auto options = std::make_shared<export_options>(export_options{.name = "tuned_" + each.name});
        add_common_flags(flags, *options);
        flags.action(
            [options, generate = each.export_source.add_flags(flags)] { return export_file(*options, generate); });
    }
}

} // namespace hiptune::cli

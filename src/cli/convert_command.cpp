#include "base/choice.hpp"
#include "base/files.hpp"
#include "cli/commands.hpp"
#include "results/conversion.hpp"

namespace hiptune::cli {
namespace {

constexpr std::array<std::string_view, 3> format_names{"t4", "kernel-tuner", "benchmark"};
constexpr std::array writers{results::as_t4, results::as_kernel_tuner_cache, results::as_google_benchmark};

struct convert_options {
    std::string file;
    std::optional<std::size_t> format;
    std::string out;
    std::vector<std::string> where;
};

int convert(const convert_options& options) {
    if (options.file.empty() || !options.format || options.out.empty())
        refuse(
            "name the file, the format and the output, as in hiptune convert results.json --to t4 --out t4.json");
    if (is_same_path(options.file, options.out))
        refuse("{} would be overwritten by its own conversion: choose another --out", options.out);
    results::result_file file = results::read_results(options.file);
    for (const std::string& condition : options.where) {
        std::erase_if(file.benchmarks, [&](const results::series& row) {
            const std::optional<results::benchmark_name> name = row.parsed_name();
            return !name || !results::meets(name->whole(), condition);
        });
        if (file.benchmarks.empty()) refuse("--where {} leaves no benchmark of {}", condition, options.file);
    }
    write_file(options.out, within(options.file, [&] { return writers.at(options.format.value_or(0))(file); }));
    return 0;
}

} // namespace

void add_convert_command(const flag_parser& program) {
    const auto options = std::make_shared<convert_options>();
    const flag_parser flags =
        program.command("convert", "Convert results between Google Benchmark JSON, T4 and Kernel Tuner's cache",
                        "hiptune convert results.json --to t4 --out results_t4.json");
    flags.text("file", "FILE", "A result file of any format that hiptune reads", options->file);
    flags.option("--to", "FORMAT", "t4, kernel-tuner or benchmark", [options](const std::string& word) {
        options->format = parse_choice<std::size_t>(lower_case(word), format_names, "format");
    });
    flags.text("--out", "FILE", "The file to write", options->out);
    flags.items("--where", "FIELD=VALUE,...",
                "Convert only the benchmarks whose names have these fields. T4 and the cache hold one problem",
                [options](const std::string& word) {
                    if (word.find('=') == std::string::npos) refuse("'{}' is not field=value", word);
                    options->where.push_back(word);
                });
    flags.action([options] { return convert(*options); });
}

} // namespace hiptune::cli

#include "algorithms/fused/module.hpp"

#include "algorithms/fused/tuning.hpp"
#include "algorithms/registry.hpp"
#include "base/strings.hpp"
#include "fft/fused/fused_lookup.hpp"
#include "selection/problem_key.hpp"
#include "selection/recorder.hpp"

namespace hiptune::algorithms {
namespace {

constexpr std::string_view convolution_name = "convolution";
constexpr std::string_view stft_name = "stft";
constexpr std::string_view dct_name = "dct";

value complete_row(std::string_view algorithm, value row) {
    for (const fused_column& each : fused_columns(algorithm))
        if (each.column.is_required && row.find(each.column.name) == nullptr)
            refuse("give --{} {}. {}", each.column.name, each.placeholder, each.help);
    return row;
}

/// As for an FFT, the axes may be several words, be separated by commas, or repeat the flag.
void add_axes_flag(const flag_parser& flags, const fused_column& axes, const std::shared_ptr<value>& row) {
    flags.section("Problem").list("--axes", "A", axes.help, [row](const std::string& word) {
        std::string items = row->find("axes") != nullptr ? row->at("axes").text() + " " + word : word;
        std::ranges::replace_if(
            items, [](char c) { return std::string_view("[](),").find(c) != std::string_view::npos; }, ' ');
        row->set("axes", plain_list({"[" + items + "]", true}));
    });
}

template <const std::string_view& Name>
tune_plan plan_rows(const std::vector<value>& rows) {
    const auto problems = [rows](const autotune::problem_context& context) {
        return autotune::distinct_problems(
            mapped(rows, [&](const value& row) -> std::shared_ptr<autotune::exact_problem> {
                const fft::fused_problem_ptr problem = sized_problem_of(Name, row, context);
                fft::require_room(problem->array_bytes(), context.target);
                return std::make_shared<fused_tuning_problem>(problem, context.seed);
            }));
    };
    return {.problems = problems, .has_explicit_size = std::ranges::any_of(rows, [](const value& row) {
                                      return row.find("batch") != nullptr;
                                  })};
}

template <const std::string_view& Name>
tune_action add_tune_flags(const flag_parser& flags) {
    const std::shared_ptr<value> row = add_column_flags(flags, Name);
    const auto workload = std::make_shared<std::vector<value>>();
    flags.section("Problem").list("--workload", "FILE.csv",
                                  "CSV files with one problem in each row, and with these flags as their columns",
                                  [workload](const std::string& path) {
                                      read_rows_of(Name, path, [&](const value& each) {
                                          fused_problem_of(Name, each);
                                          workload->push_back(each);
                                      });
                                  });
    return [row, workload](autotune::sweep_options&) {
        if (workload->empty()) {
            fused_problem_of(Name, complete_row(Name, *row));
            return plan_rows<Name>({*row});
        }
        if (!row->fields().empty())
            refuse("--workload states the problems: leave out --{}", row->fields().front().key);
        return plan_rows<Name>(*workload);
    };
}

template <const std::string_view& Name>
explain_action add_explain_flags(const flag_parser& flags) {
    return [row = add_column_flags(flags, Name)](const autotune::problem_context& context) -> explanation {
        const fft::fused_problem_ptr problem = sized_problem_of(Name, complete_row(Name, *row), context);
        return {problem->key, problem->exact, fft::decide_config(*problem, context.target)};
    };
}

template <const std::string_view& Name>
export_action add_export_flags(const flag_parser& flags) {
    return [row = add_column_flags(flags, Name)](const std::string& name,
                                                 const autotune::problem_context& context) -> exported_file {
        const fft::fused_problem_ptr problem = sized_problem_of(Name, complete_row(Name, *row), context);
        const tuned_config chosen = fft::decide_config(*problem, context.target).chosen;
        return {fused_file(name, *problem, context.target, chosen),
                "an input of " + join(problem->input.shape, " x "), chosen.origin};
    };
}

std::shared_ptr<const autotune::tuning_problem> from_key(const value& key, const value& exact, double /*bytes*/,
                                                         const autotune::problem_context& context) {
    if (exact.is_null()) return nullptr;
    return fused_tuning_problem::from_json(selection::row_cells(selection::with_exact(key, exact)), context.seed);
}

/// `what` names the problem in a sentence, and `example` has the flags of one.
template <const std::string_view& Name>
algorithm module_for(std::string_view what, std::string_view example, const subcommand<run_action>& run) {
    const auto command = [&](std::string_view verb) {
        return fmt::format("hiptune {} {} {}", verb, Name, example);
    };
    return {
        .name = std::string(Name),
        .columns = mapped(fused_columns(Name), &fused_column::column),
        .check_row = [](const value& row) { fused_problem_of(Name, row); },
        .plan_rows = plan_rows<Name>,
        .from_json = fused_tuning_problem::from_json,
        .from_key = from_key,
        .tune = {fmt::format("Tune {}", what), command("tune"), add_tune_flags<Name>},
        .run = run,
        .export_source = {fmt::format("Export {}", what),
                          fmt::format("{} --arch sm_90 --out {}.cu", command("export"), Name),
                          add_export_flags<Name>},
        .explain = {fmt::format("Explain the config of {}", what), command("explain"), add_explain_flags<Name>}};
}

} // namespace

std::shared_ptr<value> add_column_flags(const flag_parser& flags, std::string_view algorithm,
                                        std::initializer_list<std::string_view> only) {
    const auto row = std::make_shared<value>(value::record());
    for (const fused_column& each : fused_columns(algorithm)) {
        if (only.size() != 0 && std::ranges::count(only, each.column.name) == 0) continue;
        if (each.column.name == "axes") {
            add_axes_flag(flags, each, row);
            continue;
        }
        flags.section("Problem").option((each.column.name == "batch" ? "-b,--" : "--") + each.column.name,
                                        each.placeholder, each.help,
                                        [row, &column = each.column](const std::string& word) {
                                            row->set(column.name, column.plain({word, true}));
                                        });
    }
    return row;
}

algorithm convolution_module() {
    return module_for<convolution_name>(
        "a convolution", "--signal 48000 --filter 257 --mode same --batch 64",
        {"Convolve the signals in a file",
         "hiptune run convolution --input signals.npy --filter taps.npy --output filtered.npy",
         add_convolution_run_flags});
}

algorithm stft_module() {
    return module_for<stft_name>(
        "a short-time Fourier transform", "--samples 160000 --frame 400 --hop 160 --batch 32",
        {"Compute the spectrograms of the signals in a file",
         "hiptune run stft --frame 400 --hop 160 --window hann.npy --input audio.npy --output spectra.npy",
         add_stft_run_flags});
}

algorithm dct_module() {
    return module_for<dct_name>("a cosine or sine transform", "--kind dct2 --array 512x512 --batch 16",
                                {"Compute a cosine or sine transform of the array in a file",
                                 "hiptune run dct --kind dct2 --axes -1 --input rows.npy --output coefficients.npy",
                                 add_dct_run_flags});
}

} // namespace hiptune::algorithms

// A replacement for rocfft_kernel_config_search, with the same flags and the same output lines.

#include "algorithms/fft/flags.hpp"
#include "algorithms/fft/tuning.hpp"
#include "autotune/program/benchmark_program.hpp"
#include "autotune/program/report.hpp"
#include "autotune/program/sweep_flags.hpp"
#include "autotune/worker/serve.hpp"
#include "base/choice.hpp"
#include "base/files.hpp"
#include "benchmark/fft_search/rocfft_space.hpp"
#include "benchmark/fixed_sweep.hpp"
#include "fft/planner/program.hpp"

#include <cmath>
#include <map>

namespace hiptune::benchmarks {
namespace {

using autotune::config_result;
/// Formats the time with at least three significant digits, and never with an exponent.
std::string milliseconds(const config_result& result) {
    const double time = result.seconds() * 1e3;
    return fmt::format("{:.{}f}", time,
                       std::clamp(2 - static_cast<int>(std::floor(std::log10(time + 1e-12))), 2, 9));
}

class search_program {
public:
    int run(int argc, const char* const* argv) {
        const flag_parser flags("hiptune-fft-search",
                                "Searches for an FFT kernel's config, with the flags of "
                                "rocfft_kernel_config_search. Every result is checked.",
                                "hiptune-fft-search brute-force -l 64");
        const flag_parser brute = flags.command("brute-force", "Try every config, starting with the most promising",
                                                "hiptune-fft-search brute-force -l 64 --budget 30s");
        add_common_flags(brute);
        brute.text("--benchmark_out", "FILE", "Also write the results as Google Benchmark JSON", out_);
        autotune::add_sweep_flags(brute, search_);
        brute.action([this] { return brute_force(); });

        const flag_parser one =
            flags.command("manual", "Time one config",
                          "hiptune-fft-search manual -l 64 -b 1 -f 8 8 -w 64 --tpt 2 --half-lds 1 --direct-reg 1");
        add_common_flags(one);
        one.count("-b,--batchSize", "The number of transforms (default: 1)", batch_, 1);
        one.list("-f,--factorization", "N", "The radix of each pass", [this](const std::string& word) {
            given_.factors.push_back(static_cast<unsigned>(flag_parser::parse_count(word, 1, 1U << 20)));
        });
        one.count("-w,--wgs", "The maximum number of threads in a block (default: 64)", given_.workgroup_size, 1);
        one.count("--tpt", "Threads per transform (default: 1)", given_.threads_per_transform, 1);
        one.count("--half-lds",
                  "1 halves the shared memory by exchanging real and imaginary parts in turn (default: 1)",
                  given_.half_lds);
        one.count(
            "--direct-reg",
            "1 makes the first and last pass move data directly between global memory and registers (default: 1)",
            given_.direct_reg);
        one.toggle("--print-source", "Print the kernel instead of running it", print_source_);
        one_config_.add_flags(one);
        one.action([this] { return manual(); });
        return flags.run(argc, argv);
    }

private:
    void add_common_flags(const flag_parser& flags) {
        flags.count("-l,--length", "The transform length (default: 8)", length_, 1);
        flags.count("-N,--ntrial", "The number of timed runs of each kernel (default: 10)", trials_, 1, 1000000);
        flags.option("--kernel-type", "TILING",
                     "sbrr, sbcc, sbrc or sbcr. The last two letters say whether rows or columns are read and "
                     "written (default: sbrr)",
                     [this](const std::string& word) {
                         tiles_ = parse_choice<generator::tiling>(word, fft::tiling_names, "kernel type");
                     });
        algorithms::add_precision_flags(flags, [this](fft_precision chosen) { precision_ = chosen; });
    }

    [[nodiscard]] autotune::problem_list problem_with_configs(const autotune::problem_context& context) const {
        algorithms::fft_fixture::require_room(problem(), context.target);
        return {std::make_shared<algorithms::fft_tuning_problem>(problem(), context.seed,
                                                                 mapped(configs_, &resolved_config::config))};
    }

    [[nodiscard]] fft::checked_problem problem() const {
        return tiled_problem(length_, batch_, precision_, tiles_);
    }

    int manual() {
        if (given_.factors.empty()) refuse("give the factors, as with -f 8 8");
        autotune::sweep_options& options = one_config_.options;
        if (print_source_) {
            const fft::plan_config config =
                given_.resolve(problem(), tiles_, device::open(options.backend, options.devices.front()).info());
            fmt::print("{}", fft::program(problem(), config).sources().front().text);
            return 0;
        }
        options.timing.trials = trials_;
        const autotune::sweep_results results = one_config_.run([this](const autotune::problem_context& context) {
            configs_ = {{given_, given_.resolve(problem(), tiles_, context.target)}};
            return problem_with_configs(context);
        });
        const int status = autotune::exit_status_of(results);
        if (status == 0)
            fmt::print("{}, {}\n", given_.kernel_name(length_), milliseconds(results.problems.at(0).configs.at(0)));
        return status;
    }

    int brute_force() {
        search_.timing.trials = trials_;
        autotune::plan_output(out_, search_);
        const auto space = [this](const autotune::problem_context& context) {
            batch_ = algorithms::sized({.lengths = {length_}, .batch = 0, .precision = precision_}, context)->batch;
            configs_ = brute_force_space(problem(), tiles_, context.target);
            return problem_with_configs(context);
        };
        const autotune::sweep_results results = autotune::run_sweep(
            search_, space, {.on_start = [this](const autotune::problem_context&, const autotune::problem_list&) {
                fmt::print("length {}, batch {}\n", length_, batch_);
                std::fflush(stdout);
                fmt::print(stderr, "{} candidates\n", configs_.size());
            }});
        if (!out_.empty()) write_file(out_, autotune::json_report(results, search_, {}));
        autotune::discard_journal(results);
        for (const autotune::problem_results& each : results.problems) print_by_factorisation(each.configs);
        return autotune::exit_status_of(results);
    }

    /// Configs are timed in the order of their predicted speed, so the lines can be grouped only after the sweep.
    void print_by_factorisation(const std::vector<config_result>& results) const {
        std::map<std::string, const config_result*> timed;
        for (const config_result& result : results) timed[result.config.json()] = &result;
        std::map<std::vector<unsigned>, std::size_t> numbers;
        std::map<std::size_t, std::string> lines;
        const config_result* best = nullptr;
        std::string best_entry;
        for (const auto& [asked, config] : configs_) {
            std::vector<unsigned> set = asked.factors;
            std::ranges::sort(set);
            const std::size_t number = numbers.try_emplace(set, numbers.size() + 1).first->second;
            const auto found = timed.find(config.to_value().json());
            if (found == timed.end()) continue;
            const config_result& result = *found->second;
            if (result.failed) {
                fmt::print(stderr, "{} failed with {}: {}\n", asked.kernel_name(length_),
                           result.failed->kind_name(), printable(result.failed->message));
                continue;
            }
            lines[number] +=
                fmt::format("{}, {}, {}ms\n", length_, asked.kernel_name(length_), milliseconds(result));
            if (best != nullptr && best->seconds() <= result.seconds()) continue;
            best = &result;
            best_entry = asked.table_entry(length_);
        }
        for (const auto& [number, text] : lines)
            fmt::print("factorization {} of {}\n{}", number, numbers.size(), text);
        if (best != nullptr) fmt::print("  {},  # best_time,{}\n", best_entry, milliseconds(*best));
    }

    fixed_sweep one_config_;
    autotune::sweep_options search_{.default_gpu_bytes = std::uint64_t{2} << 30};
    std::size_t trials_ = 10;
    std::size_t length_ = 8;
    std::size_t batch_ = 1;
    fft_precision precision_ = fft_precision::single;
    generator::tiling tiles_ = generator::tiling::sbrr;
    rocfft_config given_;
    bool print_source_ = false;
    std::string out_;
    std::vector<resolved_config> configs_;
};

} // namespace
} // namespace hiptune::benchmarks

int main(int argc, char** argv) {
    return hiptune::autotune::run_tuner_program(
        [&] { return hiptune::benchmarks::search_program().run(argc, argv); });
}

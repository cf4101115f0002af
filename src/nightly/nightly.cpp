#include "nightly/nightly.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "dashboard/site.hpp"
#include "nightly/benchmark_programs.hpp"
#include "nightly/night_file.hpp"
#include "results/comparison_table.hpp"
#include "results/history.hpp"
#include "results/night_format.hpp"
#include "results/run_context.hpp"
#include "runtime/backend_choice.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <filesystem>
#include <list>

namespace hiptune::nightly {
namespace {

namespace fs = std::filesystem;

std::vector<results::history> read_histories(const std::string& path) {
    results::result_folder folder = results::read_result_folder(path);
    return results::take_histories(folder);
}

/// Release 0.1.0 ran its nights in such folders, and left one behind when it was killed.
void remove_old_drafts(const std::string& history) {
    for (const std::string& name : list_folder(history))
        if (std::error_code ignored; name.starts_with(".draft.") && name.size() == std::size(".draft.XXXXXX") - 1)
            fs::remove_all(fs::path(history) / name, ignored);
}

class night_runner {
public:
    explicit night_runner(const options& given)
        : options_(given), programs_(programs_of(given, scratch_)), folder_(given.history + "/nights") {
        make_folders(folder_);
        require_writable(latest(results::latest_report_name));
        require_writable(folder_ + "/night.json");
        remove_old_drafts(given.history);
        histories_ = read_histories(folder_);
        for (const benchmark_program& program : programs_) require_runnable(program);
    }

    outcome run() {
        for (const benchmark_program& program : programs_) {
            const auto started = std::chrono::system_clock::now();
            std::string failure = program.obstacle();
            if (failure.empty()) {
                const process_end end = run_with_timeout(program.command);
                if (end.interrupted || (program.is_versus && end.exit_code == 130)) return outcome::interrupted;
                // Versus has named the flag or the row that it refuses.
                if (program.is_versus && end.exit_code == 2) return outcome::not_run;
                failure = program.failure_of(end);
            }
            store(program, night_file::of_output(program.output, failure), started);
        }
        return gate();
    }

private:
    [[nodiscard]] std::string latest(std::string_view name) const { return fs::path(options_.history) / name; }

    [[nodiscard]] bool names_backend() const {
        return std::ranges::any_of(options_.flags,
                                   [](const std::string& flag) { return flag.starts_with("--backend"); });
    }

    /// A broken driver must not start a new history that passes. A history that has nights of both kinds is meant
    /// to, so it takes the emulator's if the user asks for that backend.
    void refuse_emulator(const benchmark_program& program) const {
        std::string gpu;
        bool has_emulated = false;
        for (const results::history& each : histories_) {
            for (const results::result_file& file : each.files) {
                if (results::ran_on_gpu(file)) gpu = file.device;
                has_emulated = has_emulated || file.context_text("backend") == "cpu";
            }
        }
        if (!gpu.empty() && !(has_emulated && (names_backend() || environment("HIPTUNE_BACKEND") == "cpu")))
            refuse(
                "this history's nights ran on {}, but {} has only the cpu backend, which is an emulator: check the "
                "driver with hiptune devices, or give the emulator a history of its own",
                gpu, program.name);
    }

    /// A missing program that has run before is a failed night, as after a broken build. Otherwise it is a typo.
    void require_runnable(const benchmark_program& program) const {
        const std::string obstacle = program.obstacle();
        if (!obstacle.empty() && std::ranges::count(histories_, program.name, &results::history::program) == 0)
            refuse("{}", obstacle);
        // The emulator would take hours over the usual workloads, so this is not left until the results are in.
        if (program.is_versus && !names_backend() && runtime::choose_backend("auto").name == "cpu")
            refuse_emulator(program);
    }

    void record_commit(const benchmark_program& program, value& context) const {
        // A user's program that is built on hiptune's tuner states hiptune's commit, not its own.
        const bool is_own = program.is_versus || context.find("hiptune_version") == nullptr;
        const std::string own = is_own ? results::commit_of({.context = context}) : "";
        if (!options_.commit.empty() || !own.empty()) {
            context.set("commit", options_.commit.empty() ? own : options_.commit);
        } else if (!program.is_versus) {
            const value checkout = program.checkout();
            if (checkout.fields().empty())
                warn("no commit is recorded: run the nightly in a git checkout, or give --commit");
            for (const field& each : checkout.fields()) context.set(each.key, each.content);
        }
    }

    void store(const benchmark_program& program, night_file night, std::chrono::system_clock::time_point started) {
        if (night.context.get("backend", "") == "cpu" && night.context.find("hiptune_format_version") != nullptr)
            refuse_emulator(program);
        const std::tm utc = fmt::gmtime(std::chrono::system_clock::to_time_t(started));
        // Old versions of Google Benchmark write the local time with no zone.
        night.context.set("date", fmt::format("{:%FT%T}+00:00", utc))
            .set(results::night_version_key, std::to_string(results::night_format_version))
            .set(results::program_key, program.name);
        record_commit(program, night.context);
        constexpr std::size_t max_name = 100;
        const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(started).time_since_epoch().count();
        names_.push_back(fmt::format("{:%FT%H%M%S}.{:03}Z{}.json", utc, milliseconds % 1000,
                                     program.is_versus ? "" : "." + identifier(program.name).substr(0, max_name)));
        write_file(folder_ + "/" + names_.back(), night.text());
        fmt::print("Added {}/{}\n", printable(folder_), names_.back());
        nights_.push_back(std::move(night));
    }

    /// Takes tonight's file out of its history, and compares it with the rest.
    results::run_comparison evaluate(const std::string& name, std::list<results::result_file>& tonight) {
        for (results::history& each : histories_) {
            const auto found = std::ranges::find(each.files, name, &results::result_file::name);
            if (found == each.files.end()) continue;
            tonight.push_back(std::move(*found));
            each.files.erase(found);
            each.files = results::joined_nights(std::move(each.files));
            results::run_comparison result = results::compare(each.files, tonight.back(), options_.gate);
            result.title = each.program;
            for (const results::history& other : histories_)
                if (result.is_first && &other != &each && other.program == each.program)
                    result.warnings.push_back(
                        fmt::format("{} starts a new history, because the earlier nights are of {}", each.title(),
                                    other.title()));
            for (const std::string& warning : result.warnings) warn(warning);
            return result;
        }
        fail(error_kind::io, "{}/{} cannot be read back", folder_, name);
    }

    outcome gate() {
        write_file(latest(results::latest_results_name), merged_results(nights_).text());
        histories_ = read_histories(folder_);
        std::list<results::result_file> tonight;
        const auto verdicts = mapped(names_, [&](const std::string& name) { return evaluate(name, tonight); });
        const bool has_passed = results::passes(verdicts, options_.gate);
        write_file(latest(results::latest_report_name), results::markdown_report(verdicts));
        fmt::print("{}", results::terminal_report(verdicts));
        return has_passed ? outcome::passed : outcome::failed;
    }

    const options& options_;
    temporary_folder scratch_;
    std::vector<benchmark_program> programs_;
    std::string folder_;
    std::vector<results::history> histories_;
    std::vector<night_file> nights_;
    std::vector<std::string> names_; ///< Of tonight's files.
};

/// The last night's report must not be taken for tonight's.
void withdraw_report(const std::string& history, const std::string& cause) {
    const std::string path = fs::path(history) / results::latest_report_name;
    if (is_plain_file(path)) write_file(path, results::markdown_report({{.title = "the nightly", .fault = cause}}));
}

outcome run_and_gate(const options& given) {
    try {
        const outcome result = night_runner(given).run();
        if (result == outcome::interrupted) withdraw_report(given.history, "it was interrupted");
        if (result == outcome::not_run)
            withdraw_report(given.history, "versus could not run, and its log says why");
        return result;
    } catch (const error& cause) {
        if (cause.kind() != error_kind::io) withdraw_report(given.history, cause.what());
        throw;
    }
}

} // namespace

outcome run(const options& given) {
    if (given.history.empty())
        refuse("name the history folder first, as in hiptune nightly history --program ./benchmark");
    if (is_plain_file(given.history))
        refuse("{} is a file: the history folder comes first, then the workloads or --program", given.history);
    const std::string site = given.site.empty() ? given.history + "/site" : given.site;
    if (!given.has_no_site) dashboard::require_site_folder(site);

    const outcome result = run_and_gate(given);
    if (given.has_no_site || (result != outcome::passed && result != outcome::failed)) return result;
    try {
        std::fflush(stdout);
        fmt::print("{}\n", dashboard::write_site(given.history, site, given.gate));
    } catch (const error& cause) {
        // A failed gate matters more than a missing site.
        if (result == outcome::passed) throw;
        warn(cause.what());
    }
    return result;
}

} // namespace hiptune::nightly

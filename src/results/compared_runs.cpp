#include "results/compared_runs.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "results/history.hpp"
#include "results/night_format.hpp"
#include "results/run_context.hpp"

#include <algorithm>
#include <filesystem>

namespace hiptune::results {
namespace {

namespace fs = std::filesystem;

/// The runs of one path on the command line. A single file is treated as a history with one run.
struct source {
    bool is_folder;
    std::vector<history> histories;
};

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// Returns a run that has no results. `cause` is an error's message, which may start with the file's name.
result_file unreadable_run(const std::string& name, const std::string& cause) {
    return {.name = name, .incomplete = cause.substr(cause.starts_with(name + ": ") ? name.size() + 2 : 0)};
}

/// An empty or damaged file is treated as an incomplete run, because a crash can leave one. An old file that is
/// missing is the user's mistake, and throws.
result_file read_file_run(const std::string& path, bool is_new) {
    try {
        result_file run = load_results(path, path);
        for (const std::string& warning : run.warnings)
            if (!is_new || warning != path + ": " + run.incomplete) warn(warning);
        if (!is_new && run.benchmarks.empty()) warn(fmt::format("skipped {}: it has no results", path));
        return run;
    } catch (const error& cause) {
        if (!is_new && !file_exists(path)) throw;
        if (!is_new) warn(fmt::format("skipped {}", cause.what()));
        return unreadable_run(path, cause.what());
    }
}

source read_folder(const std::string& path) {
    result_folder folder = read_result_folder(path);
    source result{true, take_histories(folder)};
    if (result.histories.empty()) refuse("{} has no result file that can be read", path);
    for (history& each : result.histories)
        for (result_file& file : each.files) file.name = fs::path(path) / file.name;
    return result;
}

/// The new run must not be compared with itself. It may be in the folder of old runs, or be the nightly's copy of
/// one of them.
bool is_same_run(const result_file& a, const result_file& b) {
    return (a.context.find(night_version_key) != nullptr && start_time(a) && a.context == b.context &&
            fs::path(b.name).filename() == latest_results_name) ||
           is_same_path(a.name, b.name);
}

/// Returns the folder's runs of the same program on the same machine. If there are none, it returns those of the
/// same program, and if there are none of those either, all runs.
std::vector<result_file> runs_like(const std::vector<history>& histories, const result_file& run) {
    std::vector<result_file> files;
    for (int looseness = 0; looseness < 3 && files.empty(); ++looseness) {
        for (const history& each : histories) {
            if (looseness == 0 ? !each.accepts(run) : looseness == 1 && each.program != program_of(run)) continue;
            std::ranges::copy_if(each.files, std::back_inserter(files),
                                 [&](const result_file& file) { return !is_same_run(file, run); });
        }
        if (looseness == 2 && !files.empty())
            warn(fmt::format(
                "no earlier run is of the program '{}', so {} is compared with the runs of other programs",
                program_of(run), run.name));
    }
    sort_by_date(files);
    return joined_nights(std::move(files));
}

/// Takes the newest night of each program out of the histories. A program that did not run that night is left out.
std::vector<result_file> take_newest_runs(std::vector<history>& histories) {
    const auto last_start = [](const history& each) { return start_time(each.files.back()).value_or(INT64_MAX); };
    std::ranges::stable_sort(histories, std::greater(), last_start);
    const std::int64_t newest = last_start(histories.front());
    std::vector<result_file> runs;
    std::vector<std::string> programs;
    for (history& each : histories) {
        if (!each.newer_damage.cause.empty()) {
            runs.push_back(unreadable_run(each.newer_damage.name, each.newer_damage.cause));
        } else if (std::ranges::count(programs, each.program) == 0 &&
                   (newest == INT64_MAX || newest - last_start(each) <= night_seconds)) {
            each.files = joined_nights(std::move(each.files));
            runs.push_back(std::move(each.files.back()));
            each.files.pop_back();
        } else {
            warn(fmt::format("{} is not compared, because it is not part of the newest night", each.title()));
        }
        programs.push_back(each.program);
    }
    return runs;
}

} // namespace

std::vector<compared_runs> read_compared_runs(const std::vector<std::string>& paths) {
    if (paths.empty() || (paths.size() == 1 && !is_folder(paths.front())))
        refuse("name two result files or a folder, as in hiptune compare old.json new.json");
    std::vector<source> sources;
    std::vector<result_file> new_runs;
    for (const std::string& path : paths) {
        const bool is_last = &path == &paths.back();
        if (is_folder(path))
            sources.push_back(read_folder(path));
        else if (is_last)
            new_runs.push_back(read_file_run(path, true));
        else
            sources.push_back({false, {{.files = {read_file_run(path, false)}}}});
    }
    if (new_runs.empty()) new_runs = take_newest_runs(sources.back().histories);

    std::vector<compared_runs> all;
    for (result_file& run : new_runs) {
        std::vector<result_file> old_runs;
        for (const source& each : sources) {
            if (run.benchmarks.empty()) break;
            for (result_file& old :
                 each.is_folder ? runs_like(each.histories, run) : std::vector(each.histories.front().files))
                if (!old.benchmarks.empty()) old_runs.push_back(std::move(old));
        }
        all.push_back({std::move(old_runs), std::move(run)});
    }
    return all;
}

} // namespace hiptune::results

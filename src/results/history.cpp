#include "results/history.hpp"

#include "base/fail.hpp"
#include "base/ranges.hpp"
#include "results/run_context.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace hiptune::results {
namespace {

namespace fs = std::filesystem;

/// A program that crashed early may have written nothing about its machine.
bool is_of_unknown_machine(const result_file& file) { return file.benchmarks.empty() && machine_of(file).empty(); }

/// The history that holds the program's last run before `file`, or else its first run after it.
history* nearest_history(std::vector<history>& all, const result_file& file) {
    history* nearest = nullptr;
    std::pair<bool, std::int64_t> least;
    const std::int64_t started = start_time(file).value_or(0);
    for (history& each : all) {
        if (each.program != program_of(file)) continue;
        for (const result_file& other : each.files) {
            const std::int64_t age = started - start_time(other).value_or(0);
            if (const std::pair distance(age < 0, std::abs(age)); nearest == nullptr || distance < least)
                std::tie(nearest, least) = std::pair(&each, distance);
        }
    }
    return nearest;
}

void add_file(std::vector<history>& all, result_file file) {
    history* home = is_of_unknown_machine(file) ? nearest_history(all, file) : nullptr;
    for (history& each : all)
        if (home == nullptr && each.accepts(file)) home = &each;
    if (home == nullptr) {
        history fresh{program_of(file), machine_of(file), {}};
        // The two machines differ only in their clock rates, so the title has to include that.
        if (std::ranges::count(all, fresh.title(), &history::title) > 0)
            fresh.machine +=
                fmt::format("{}{} MHz", fresh.machine.empty() ? "" : ", ", file.context_text("mhz_per_cpu"));
        home = &all.emplace_back(std::move(fresh));
    }
    home->files.push_back(std::move(file));
}

void put_in_order(history& runs, std::vector<std::string>& warnings) {
    std::ranges::sort(runs.files, is_earlier_name, &result_file::name);
    if (sort_by_date(runs.files) || runs.files.size() == 1) return;
    const auto undated =
        std::ranges::find_if(runs.files, [](const result_file& file) { return !start_time(file); });
    warnings.push_back(fmt::format(
        "{} has no date that can be read, so its history is in the order of the files' names", undated->name));
}

/// Scores how similar two paths are: 2 if they differ only in their digits, 1 if they are in the same folder, and
/// otherwise 0.
int likeness(std::string a, std::string b) {
    const bool is_one_folder = fs::path(a).parent_path() == fs::path(b).parent_path();
    for (std::string* name : {&a, &b}) std::erase_if(*name, [](char c) { return c >= '0' && c <= '9'; });
    return a == b ? 2 : is_one_folder ? 1 : 0;
}

/// A damaged file has no date. If the history's file names sort in the order of their dates, its name shows whether
/// it is the newest. Otherwise the files' modification times decide.
bool is_newer(const damaged_file& file, const history& runs, const fs::path& root) {
    const std::string& newest = runs.files.back().name;
    if (likeness(file.name, newest) == 2 && std::ranges::is_sorted(runs.files, is_earlier_name, &result_file::name))
        return is_earlier_name(newest, file.name);
    std::error_code ignored;
    return fs::last_write_time(root / file.name, ignored) >= fs::last_write_time(root / newest, ignored);
}

/// A damaged file cannot name its program either, so it counts against the histories with the most similar names.
void note_damage(std::vector<history>& all, const damaged_file& file, const fs::path& root) {
    std::vector<int> scores;
    for (const history& each : all) {
        int& score = scores.emplace_back(0);
        for (const result_file& other : each.files) score = std::max(score, likeness(file.name, other.name));
    }
    for (std::size_t i = 0; i < all.size(); ++i)
        if (scores[i] == std::ranges::max(scores) && is_newer(file, all[i], root)) all[i].newer_damage = file;
}

bool continues_night(const result_file& night, const result_file& file) {
    const std::optional<std::int64_t> first = start_time(night);
    const std::optional<std::int64_t> next = start_time(file);
    if ((first && next && std::abs(*next - *first) > night_seconds) || commit_of(night) != commit_of(file))
        return false;
    std::unordered_set<std::string_view> names;
    for (const series& row : night.benchmarks) names.insert(row.name);
    // The parts of a night may share a reference benchmark or two.
    const std::size_t shared =
        std::ranges::count_if(file.benchmarks, [&](const series& row) { return names.contains(row.name); });
    return 2 * shared < std::min(night.benchmarks.size(), file.benchmarks.size());
}

} // namespace

std::string history::title() const {
    if (program.empty() || machine.empty())
        return program.empty() && machine.empty() ? "results" : program + machine;
    return program + " on " + machine;
}

bool history::accepts(const result_file& file) const {
    const auto known = std::ranges::find_if_not(files, is_of_unknown_machine);
    return program == program_of(file) && known != files.end() && is_same_machine(*known, file);
}

bool sort_by_date(std::vector<result_file>& files) {
    std::vector<std::pair<std::int64_t, std::size_t>> order;
    for (const result_file& file : files) {
        const std::optional<std::int64_t> started = start_time(file);
        if (!started) return false;
        order.emplace_back(*started, order.size());
    }
    std::ranges::sort(order);
    files = mapped(order, [&](const auto& each) { return std::move(files[each.second]); });
    return true;
}

std::vector<history> take_histories(result_folder& folder) {
    // The oldest history keeps the plain title, so that links to it stay valid.
    sort_by_date(folder.files);
    std::ranges::stable_partition(folder.files, std::not_fn(is_of_unknown_machine));
    std::vector<history> all;
    for (result_file& file : std::exchange(folder.files, {})) add_file(all, std::move(file));
    for (history& each : all) put_in_order(each, folder.warnings);
    for (const damaged_file& file : folder.damaged) note_damage(all, file, folder.path);
    std::ranges::for_each(folder.warnings, warn);
    return all;
}

std::vector<result_file> joined_nights(std::vector<result_file> files) {
    std::vector<result_file> nights;
    for (result_file& file : files) {
        if (nights.empty() || !continues_night(nights.back(), file)) {
            nights.push_back(std::move(file));
            continue;
        }
        result_file& night = nights.back();
        std::ranges::move(file.benchmarks, std::back_inserter(night.benchmarks));
        if (night.incomplete.empty() && !file.incomplete.empty())
            night.incomplete = fmt::format("its part {}: {}", file.name, file.incomplete);
    }
    return nights;
}

} // namespace hiptune::results

#include "base/strings.hpp"
#include "dashboard/page_data.hpp"
#include "dashboard/page_values.hpp"
#include "results/benchmark_name.hpp"
#include "results/night_format.hpp"
#include "results/run_context.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace hiptune::dashboard {
namespace {

/// A year of nights repeats each config and message hundreds of times, so each text is stored once and referred to
/// by its index.
class text_pool {
public:
    std::size_t operator()(const std::string& text) {
        const auto [place, is_new] = index_.try_emplace(text, texts_.items().size());
        if (is_new) texts_.push_back(text);
        return place->second;
    }

    value take() { return std::move(texts_); }

private:
    std::unordered_map<std::string, std::size_t> index_;
    value texts_ = value::list();
};

struct benchmark_history {
    std::string name;
    flat_record fields;
    bool is_of_sweep;
    std::size_t runs = 0;
    std::vector<std::string> counters = {};
    value points = value::list();
};

std::optional<double> positive(double number) { return number > 0 ? std::optional(number) : std::nullopt; }

std::string label_of(const results::series& row) {
    return std::string(trim(row.label + (row.extra.get("planted", false) == true ? " planted" : "")));
}

/// The page has one point for each benchmark and night, so the verdict on a gated counter is merged into the
/// verdict on the time.
void merge_counter(results::comparison& whole, const results::comparison& counter) {
    if (counter.outcome == results::verdict::same || counter.outcome == results::verdict::added) return;
    const std::string note =
        counter.old_value && counter.new_value
            ? fmt::format("{} went from {:.4g} to {:.4g}", counter.counter, *counter.old_value, *counter.new_value)
            : fmt::format("{}: {}", counter.counter,
                          counter.note.empty() ? name_of(counter.outcome) : counter.note);
    whole.note += (whole.note.empty() ? "" : "; ") + note;
    if (whole.is_regression || !counter.is_regression) return;
    whole.is_regression = true;
    whole.outcome = counter.outcome;
    whole.counter = counter.counter;
}

class suite_builder {
public:
    void add_night(std::size_t night, const results::result_file& file,
                   const std::vector<results::comparison>& rows) {
        const bool is_of_sweep = is_sweep(file);
        for (std::size_t i = 0; i < rows.size();) {
            results::comparison whole = rows[i];
            for (++i; i < rows.size() && rows[i].benchmark == whole.benchmark; ++i) merge_counter(whole, rows[i]);
            if (whole.benchmark == all_.size()) add_benchmark(*whole.new_row, is_of_sweep);
            benchmark_history& history = all_.at(whole.benchmark);
            history.runs += whole.new_row != nullptr ? 1 : 0;
            history.points.push_back(
                point(night, whole).push_back(counters_of(whole.new_row, file, history.counters)));
        }
    }

    value take_benchmarks() {
        value list = value::list();
        for (benchmark_history& each : all_) {
            if (each.is_of_sweep && each.runs == 1) continue;
            value entry = value::record(
                {{"name", each.name}, {"fields", pairs(each.fields)}, {"counters", value::list_of(each.counters)}});
            entry.set("points", std::move(each.points));
            list.push_back(std::move(entry));
        }
        return list;
    }

    value take_texts() { return texts_.take(); }

private:
    /// Links identify a benchmark by its name, so a repeated name gets a number.
    void add_benchmark(const results::series& row, bool is_of_sweep) {
        std::string name = row.name;
        while (!names_.insert(name).second) name = fmt::format("{} #{}", row.name, ++repeats_[row.name] + 1);
        const std::optional<results::benchmark_name> parsed = row.parsed_name();
        all_.push_back({name, parsed ? flattened(parsed->whole()) : flat_record{}, is_of_sweep});
    }

    /// Returns the row's counters in the order of `names`. The names of new counters are appended to `names`.
    static value counters_of(const results::series* row, const results::result_file& file,
                             std::vector<std::string>& names) {
        std::vector<value> figures;
        if (row == nullptr || row->failed) return value::list();
        for (const auto& [name, counter] : row->counters) {
            // These two have columns of their own.
            if (file.is_from_hiptune() && (name == "noise" || name == "ceiling_fraction")) continue;
            const std::size_t place = std::ranges::find(names, name) - names.begin();
            if (place == names.size()) names.push_back(name);
            figures.resize(std::max(figures.size(), place + 1));
            figures[place] = figure(counter.centre());
        }
        return value::list(std::move(figures));
    }

    /// A config keeps the text with which it first appeared, so that reordering its keys does not show as a new
    /// config.
    std::size_t config_of(const results::series& row) {
        const value* config = row.extra.find("cfg");
        if (config == nullptr) return texts_("");
        const auto [spelling, is_new] = spellings_.try_emplace(results::brief(*config));
        if (is_new)
            spelling->second =
                configs_.try_emplace(results::identity(*config), texts_(spelling->first)).first->second;
        return spelling->second;
    }

    value peers_of(const results::series& row) {
        value list = value::list();
        const value* peers = row.extra.find("peers");
        if (peers == nullptr || !peers->is_record()) return list;
        for (const field& peer : peers->fields()) {
            const value time = peer.content.get("time_ms", {});
            list.push_back(
                value::list({texts_(peer.key), time.is_number() ? figure(positive(time.number())) : value(),
                             texts_(peer.content.get("error_message", "").display())}));
        }
        return list;
    }

    /// Returns the fields of RawPoint in page/data.d.ts, in their order, up to the counters.
    value point(std::size_t run, const results::comparison& each) {
        static const results::series absent;
        const results::series& row = each.new_row != nullptr ? *each.new_row : absent;
        return value::list({run, texts_(std::string(results::name_of(each.outcome))), each.is_regression ? 1 : 0,
                            figure(each.new_value, 1e3), figure(each.old_value, 1e3), figure(each.change),
                            figure(each.new_value ? row.uncertainty() : std::nullopt),
                            figure(positive(row.ceiling_fraction)), figure(positive(row.bytes)), config_of(row),
                            texts_(row.extra.get("cfg_origin", "").display()), texts_(label_of(row)),
                            texts_(each.note), peers_of(row), texts_(each.counter)});
    }

    std::vector<benchmark_history> all_;
    std::unordered_set<std::string> names_;
    std::unordered_map<std::string, std::size_t> repeats_;
    std::unordered_map<std::string, std::size_t> spellings_;
    std::unordered_map<std::string, std::size_t> configs_;
    text_pool texts_;
};

value night_entry(const results::result_file& file, const std::string& fault) {
    // The driver and the compiler can move times as much as a commit does.
    const std::string driver = file.context_text("driver_version");
    std::vector<std::string> setting{driver.empty() ? "" : "driver " + driver,
                                     file.context_text("compiler_version")};
    std::erase(setting, "");
    const std::optional<std::int64_t> started = results::start_time(file);
    return value::record({{"file", file.name},
                          {"started", started ? value(*started) : value()},
                          {"commit", results::commit_of(file)},
                          {"isModified", file.context.find(results::modified_key) != nullptr},
                          {"setting", join(setting, ", ")},
                          {"fault", fault}});
}

/// A file with no rows cannot be matched to the other files of its night by its benchmarks. It is taken to belong
/// to the night that follows it if the two are close in time and that night is missing benchmarks.
bool is_lost_part(const results::result_file& file, const results::result_file& night,
                  const results::run_comparison& verdicts) {
    const std::int64_t gap = results::start_time(night).value_or(0) - results::start_time(file).value_or(0);
    return file.benchmarks.empty() && !file.incomplete.empty() && gap <= results::night_seconds &&
           std::ranges::count(verdicts.rows, nullptr, &results::comparison::new_row) > 0;
}

} // namespace

value suite_of(results::history runs, const results::gate_options& options) {
    const std::vector<results::result_file> nights = results::joined_nights(std::move(runs.files));
    results::gate gate(options);
    suite_builder builder;
    value entries = value::list();
    for (std::size_t i = 0; i < nights.size(); ++i) {
        results::run_comparison verdicts = gate.evaluate(nights[i]);
        builder.add_night(i, nights[i], verdicts.rows);
        // A folder of sweeps is expected to have other configs in each file.
        if (nights[i].incomplete.empty() && !verdicts.fault.empty() && is_sweep(nights[i])) verdicts.fault.clear();
        if (i > 0 && verdicts.fault.empty() && is_lost_part(nights[i - 1], nights[i], verdicts))
            verdicts.fault = fmt::format("its part {}: {}", nights[i - 1].name, nights[i - 1].incomplete);
        entries.push_back(night_entry(nights[i], verdicts.fault));
    }
    value benchmarks = builder.take_benchmarks();
    if (benchmarks.items().empty() && !nights.back().benchmarks.empty()) return {};
    value suite = value::record({{"title", runs.title()},
                                 {"device", nights.front().device},
                                 {"program", runs.program},
                                 {"damage", runs.newer_damage.cause},
                                 {"runs", entries}});
    suite.set("texts", builder.take_texts()).set("benchmarks", std::move(benchmarks));
    return suite;
}

} // namespace hiptune::dashboard

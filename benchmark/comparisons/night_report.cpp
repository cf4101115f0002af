#include "benchmark/comparisons/reports.hpp"
#include "results/night_format.hpp"
#include "results/result_file.hpp"

#include <map>
#include <set>

namespace hiptune::benchmarks {
namespace {

class night_rows {
public:
    night_rows(const autotune::sweep_options& sweep, const autotune::report_options& options)
        : sweep_(sweep), options_(options) {}

    void add(const timed_comparison& compared) {
        for (const timed_implementation& each : compared.implementations) {
            if (each.is_baseline()) continue;
            const std::optional<value> key = distinct(each.who.key, compared.work.bytes);
            if (!key) continue;
            value row = row_of(*key, compared.work, each.result);
            if (each.who.config)
                row.set("cfg", each.who.config->config).set("cfg_origin", to_string(each.who.config->origin));
            if (compared.is_injected) row.set("planted", true);
            if (const value baselines = baselines_of(compared);
                each.who.name == "ours" && !baselines.fields().empty())
                row.set("peers", baselines);
            rows_.push_back(std::move(row));
        }
    }

    [[nodiscard]] const std::vector<value>& rows() const { return rows_; }

private:
    /// A key has only a size class, so rows that differ only in their exact size are distinguished by a
    /// "size_index". Returns nothing for a row that repeats an earlier one.
    std::optional<value> distinct(value key, std::uint64_t bytes) {
        std::set<std::uint64_t>& sizes = sizes_[key.json()];
        if (!sizes.insert(bytes).second) return std::nullopt;
        if (sizes.size() > 1) key.set("size_index", sizes.size() - 1);
        return key;
    }

    [[nodiscard]] value row_of(const value& key, const autotune::work_size& work,
                               autotune::config_result result) const {
        result.config = {};
        result.is_default = false;
        std::size_t family = rows_.size();
        return autotune::report_rows({key, work, {std::move(result)}}, sweep_, options_, family).front();
    }

    [[nodiscard]] value baselines_of(const timed_comparison& compared) const {
        value baselines = value::record();
        for (const timed_implementation& each : compared.implementations) {
            if (!each.is_baseline()) continue;
            const value row = row_of(compared.row, compared.work, each.result);
            baselines.set(each.who.name,
                          each.result.failed
                              ? value::record({{"error_message", row.at("error_message")}})
                              : value::record({{"time_ms", row.at("real_time")}, {"noise", row.at("noise")}}));
        }
        return baselines;
    }

    const autotune::sweep_options& sweep_;
    const autotune::report_options& options_;
    std::map<std::string, std::set<std::uint64_t>> sizes_;
    std::vector<value> rows_;
};

} // namespace

std::string night_report(const std::vector<timed_comparison>& comparisons, const autotune::sweep_results& all,
                         const autotune::sweep_options& sweep, const autotune::report_options& options) {
    night_rows night(sweep, options);
    for (const timed_comparison& compared : comparisons) night.add(compared);
    return results::format_results(
        autotune::report_context(all, sweep, options)
            .set(results::night_version_key, std::to_string(results::night_format_version)),
        night.rows());
}

} // namespace hiptune::benchmarks

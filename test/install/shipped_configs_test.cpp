// The configs that users get without tuning, held against what was measured in autotune_results/.

#include "algorithms/fft/calibration/measured_sweeps.hpp"
#include "algorithms/fft/flags.hpp"
#include "algorithms/fused/rows.hpp"
#include "algorithms/histogram/flags.hpp"
#include "autotune/protocol.hpp"
#include "base/files.hpp"
#include "export/architectures.hpp"
#include "fft/fused/fused_lookup.hpp"
#include "fft/lookup.hpp"
#include "histogram/config.hpp"
#include "results/swept_problems.hpp"
#include "selection/problem_key.hpp"
#include "selection/recorder.hpp"
#include "selection/tuned_table.hpp"
#include "test/support/programs.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace hiptune::test {
namespace {

/// An input size in the key's size class.
double input_bytes_of(const value& key) {
    if (key.at("size_class") == "small") return 256 << 10;
    return key.at("size_class") == "medium" ? 8 << 20 : 512 << 20;
}

histogram::checked_problem histogram_with_key(const value& key, double input_bytes) {
    algorithms::histogram_case given = algorithms::histogram_case_of(selection::row_cells(key));
    given.size = static_cast<std::uint64_t>(input_bytes);
    return given.sized({});
}

tuned_config config_chosen_for(const selection::tuned_entry& entry, const device_info& target) {
    const value& key = entry.problem;
    if (key.at("algo") == "histogram") {
        histogram_problem sized = *histogram_with_key(key, input_bytes_of(key));
        sized.expected_pixels = entry.exact.get("pixels", sized.expected_pixels).integer();
        const histogram::checked_problem problem(sized);
        EXPECT_EQ(problem.key(), key);
        return histogram::choose_config(problem, target);
    }
    if (const std::string& algorithm = key.at("algo").text(); algorithms::is_fused(algorithm)) {
        const fft::fused_problem_ptr fused =
            algorithms::fused_problem_of(algorithm, selection::row_cells(selection::with_exact(key, entry.exact)));
        EXPECT_EQ(fused->key, key);
        return fft::decide_config(*fused, target).chosen;
    }
    const fft::checked_problem problem =
        algorithms::fft_problem_with_key(key, 2 * input_bytes_of(key), entry.exact);
    EXPECT_EQ(problem.key(), key);
    return fft::choose_config(problem, target);
}

/// The lookup skips an entry that is not valid, so a plan would then run slower and no other test would fail.
TEST(shipped_configs, every_entry_is_valid_and_is_chosen_for_its_own_problem) {
    std::size_t entries = 0;
    for (const std::string& folder : list_folder(source_path("autotune_results")))
        for (const selection::tuned_entry& entry :
             selection::read_tables(source_path("autotune_results/" + folder))) {
            SCOPED_TRACE(entry.problem.json());
            device_info target = exporting::describe_architecture(entry.arch);
            target.name = entry.device;
            const tuned_config chosen = config_chosen_for(entry, target);
            EXPECT_EQ(chosen.origin, config_origin::shipped_table);
            EXPECT_EQ(chosen.config.json(), entry.config.json());
            ++entries;
        }
    EXPECT_GT(entries, 100U);
}

/// Each share is a chosen config's speed over that of the fastest timed one.
void expect_floors(const std::vector<double>& shares, double mean_floor, double least_floor) {
    double logarithms = 0;
    for (const double share : shares) logarithms += std::log(share);
    EXPECT_GE(std::exp(logarithms / static_cast<double>(shares.size())), mean_floor);
    EXPECT_GE(std::ranges::min(shares), least_floor);
}

TEST(shipped_configs, the_fft_cost_model_picks_nearly_the_fastest_of_the_recorded_configs) {
    const std::string folder = source_path("autotune_results/sm_90/sweeps/");
    std::vector<results::result_file> sweeps;
    for (const std::string& name : list_folder(folder))
        if (name.starts_with("sweep_fft")) sweeps.push_back(results::read_results(folder + name));
    std::vector<double> shares;
    const auto model = fft::modelled_device::shipped(exporting::describe_architecture("sm_90")).model;
    for (const algorithms::measured_problem& plans : algorithms::measured_in(sweeps, *model).problems)
        shares.push_back(algorithms::share_of_best(plans, model->weights));
    ASSERT_GT(shares.size(), 800U);
    // The model was fitted to these sweeps, so this detects a regression and says nothing of other problems.
    // The worst case is the prime 10007, where the model does not foresee which configs spill registers.
    expect_floors(shares, 0.96, 0.6);
    EXPECT_LE(std::ranges::count_if(shares, [](double share) { return share < 0.7; }), 2);
}

TEST(shipped_configs, the_default_histogram_is_nearly_the_fastest_of_the_recorded_configs) {
    const std::vector sweeps{
        results::read_results(source_path("autotune_results/sm_90/sweeps/sweep_histogram.json"))};
    const device_info target = autotune::parse_device_info(sweeps.front().context);
    std::vector<double> shares;
    for (const results::swept_problem& swept : results::swept_problems(sweeps)) {
        const auto seconds = [](const results::config_row& each) { return each.row->time().value_or(HUGE_VAL); };
        const results::config_row fastest = std::ranges::min(swept.rows, {}, seconds);
        const value usual = histogram::to_value(
            histogram::default_config(histogram_with_key(swept.key, fastest.row->bytes), target));
        const auto timed = std::ranges::find(swept.rows, usual, &results::config_row::config);
        if (timed != swept.rows.end()) shares.push_back(seconds(fastest) / seconds(*timed));
    }
    ASSERT_GE(shares.size(), 53U) << "few of today's defaults were timed, so run the sweep again";
    expect_floors(shares, 0.97, 0.8);
}

} // namespace
} // namespace hiptune::test

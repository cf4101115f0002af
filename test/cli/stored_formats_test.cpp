// Users keep files like these, so every release must read them. Never edit a sample: add one for a new version.

#include "autotune/supervisor/journal.hpp"
#include "dashboard/result_folder.hpp"
#include "system/files.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

#include <hiptune/fft.hpp>
#include <hiptune/histogram.hpp>

namespace hiptune::test {
namespace {

constexpr std::string_view results_1 = R"({
"context": {"date":"2026-12-25T17:26:36+00:00","executable":"benchmark_device_histogram","json_schema_version":1,"hiptune_format_version":"1","hiptune_version":"0.1.0","commit":"ec92bf3aab77","size":"131072","size_unit":"bytes","seed":"0","l2":"cold","backend":"hip","hdp_name":"AMD Instinct MI210","hdp_gcn_arch_name":"gfx90a:sramecc+:xnack-"},
"benchmarks": [
{"name":"{\"lvl\":\"device\",\"algo\":\"histogram\",\"bins\":10,\"cfg\":{\"bs\":256}}/manual_time","run_type":"iteration","repetitions":1,"repetition_index":0,"threads":1,"iterations":8,"real_time":3,"cpu_time":4,"time_unit":"ms","ceiling_fraction":0.25,"verified_error":0,"noise":0.002,"label":"default_config incumbent"},
{"name":"{\"lvl\":\"device\",\"algo\":\"histogram\",\"bins\":10,\"cfg\":{\"bs\":512}}/manual_time","run_type":"iteration","repetitions":1,"repetition_index":0,"threads":1,"iterations":8,"real_time":1.5,"cpu_time":2,"time_unit":"ms","ceiling_fraction":0.5,"verified_error":0,"noise":0.001},
{"name":"{\"lvl\":\"device\",\"algo\":\"histogram\",\"bins\":10,\"cfg\":{\"bs\":64}}/manual_time","run_type":"iteration","repetitions":1,"repetition_index":0,"error_occurred":true,"error_message":"wrong result: bin 3 differs","threads":1,"iterations":0,"real_time":0,"cpu_time":0,"time_unit":"ms"}
]
}
)";

constexpr std::string_view night_1 = R"({
"context": {"date":"2026-12-25T02:00:00+00:00","executable":"versus","hiptune_format_version":"1","commit":"ec92bf3aab77","hdp_name":"NVIDIA H100 80GB HBM3","hdp_gcn_arch_name":"sm_90","hiptune_night_version":"1"},
"benchmarks": [
{"name":"{\"lvl\":\"device\",\"algo\":\"histogram\",\"bins\":10,\"entropy_reduction\":0}/manual_time","run_type":"iteration","repetitions":1,"repetition_index":0,"threads":1,"iterations":8,"real_time":0.25,"cpu_time":1,"time_unit":"ms","noise":0.001,"cfg":{"bs":256},"cfg_origin":"shipped table","peers":{"cub":{"time_ms":0.625,"noise":0.002}}}
]
}
)";

constexpr std::string_view table_1 = R"json({"format":"hiptune-tuned-table","version":1,"entries":[
{"arch":"cpu","device":"Emulated GPU (warp 32)","problem":{"lvl":"device","algo":"histogram","value_type":"int","channels":1,"active_channels":1,"bins":10,"size_class":"small"},"cfg":{"bs":128,"ipt":16,"max_grid_size":2048,"shared_impl_max_bins":1024,"shared_impl_histograms":2,"max_slices":1,"cache_slots":512,"spread":true},"time_ms":3.44978},
{"arch":"cpu","device":"Emulated GPU (warp 32)","problem":{"lvl":"device","algo":"fft","shape":[8],"precision":"single","transform":"complex_forward","placement":"in_place","layout":"rows","size_class":"small"},"cfg":{"plan":"one_kernel","kernels":[{"tiling":"sbrr","factors":[2,4],"tpt":2,"tpb":32,"half_lds":false,"direct_reg":true,"padding":true,"twiddles":"powers","min_blocks":4,"streaming":false,"prefetch":0}]},"time_ms":0.407543}
]}
)json";

constexpr std::string_view journal_1 = R"json(
{"format":"hiptune-journal","version":1,"device":"Emulated GPU (warp 32)","target":"cpu","compiler":"c++ 12.2.0","seed":7,"size":"131072 bytes","repetitions":1,"trials":2,"hot":false,"batch_iterations":1,"problems and input":"0a"}
{"problem":{"lvl":"device","algo":"a"},"cfg":{"bs":256},"source":"1b","finalist":true,"throttled":false,"repetitions":[{"seconds":0.5,"cpu_seconds":0.75,"iterations":2,"noise":0.01}],"error":0,"ceiling":1000000,"counters":{}}
{"failure":"wrong result","message":"bin 3 differs","problem":{"lvl":"device","algo":"a"},"cfg":{"bs":64},"source":"2c","finalist":false,"throttled":false,"repetitions":[],"error":0,"ceiling":0,"counters":{}})json";

class stored_formats : public device_test {
protected:
    std::string file_of(const std::string& name, std::string_view contents) {
        write_file(folder / name, contents);
        return folder / name;
    }

    /// The sample as version 2, where `key` is the end of the key that states the version.
    static std::string later(std::string_view sample, std::string_view key) {
        std::string text(sample);
        text.at(text.find('1', text.find(key))) = '2';
        return text;
    }

    temporary_folder folder;
    scoped_variable tuned{"HIPTUNE_TUNED_DIR", folder.path()};
};
HIPTUNE_TEST_ON(stored_formats, "warp32");

TEST_P(stored_formats, results_of_version_1_give_their_winner) {
    const value winners = value::parse(run("hiptune pick --json", {file_of("a.json", results_1)}).out);
    ASSERT_EQ(winners.items().size(), 1U);
    const value& winner = winners.items().front();
    EXPECT_EQ(winner.at("arch"), "gfx90a");
    EXPECT_EQ(winner.at("cfg").json(), R"({"bs":512})");
    EXPECT_EQ(winner.at("time_ms"), 1.5);
    EXPECT_EQ(winner.at("gain"), 2);
}

TEST_P(stored_formats, a_night_of_version_1_gives_its_time_and_commit) {
    const std::string path = file_of("night.json", night_1);
    const dashboard::result_folder history = dashboard::read_result_folder(folder.path());
    EXPECT_TRUE(history.warnings.empty());
    EXPECT_EQ(history.suites.at(0).runs.at(0).commit, "ec92bf3aab77");
    EXPECT_EQ(value::parse(run("hiptune compare --json", {path, path}).out).items().at(0).at("new_ms"), 0.25);
}

TEST_P(stored_formats, a_tuned_table_of_version_1_gives_plans_their_configs) {
    file_of("tuned.cpu.json", table_1);
    const histogram_plan histogram(owner(),
                                   {.levels = {histogram_levels::even(11, 0, 10)}, .expected_pixels = 100});
    EXPECT_EQ(histogram.config(), (histogram_config{128, 16, 2048, 1024, 2, 1, 512, true}));
    const fft_plan fft(owner(), {.lengths = {8}, .batch = 100, .in_place = true});
    EXPECT_EQ(fft.origin(), config_origin::user_table);
    EXPECT_EQ(fft.config().at("kernels").items().at(0).at("factors").json(), "[2,4]");
}

TEST_P(stored_formats, a_journal_of_version_1_gives_its_seed_times_and_failures) {
    autotune::journal log(file_of("a.journal", journal_1), true);
    EXPECT_EQ(log.seed(), 7U);
    const auto results = log.take_results(value::parse(R"({"lvl":"device","algo":"a"})"));
    ASSERT_EQ(results.size(), 2U);
    EXPECT_EQ(results.at(R"({"bs":256})").seconds(), 0.5);
    EXPECT_EQ(results.at(R"({"bs":64})").failed.value_or(autotune::failure{}).kind, error_kind::wrong_result);
}

TEST_P(stored_formats, a_later_version_of_each_is_refused_and_left_as_it_is) {
    const auto is_refused = [&](const std::string& command, const std::string& path,
                                const std::vector<std::string>& more) {
        const std::string before = read_file(path);
        const process_result result = run(command, more);
        EXPECT_EQ(result.status, 2) << command;
        EXPECT_EQ(read_file(path), before) << command;
        return contains(result.err, "version 2 and this hiptune reads 1: upgrade hiptune");
    };
    file_of("night.json", later(night_1, "night_version"));
    EXPECT_TRUE(fails_with([&] { dashboard::read_result_folder(folder.path()); }, "upgrade hiptune"));
    const std::string results = file_of("a.json", later(results_1, "format_version"));
    EXPECT_TRUE(is_refused("hiptune pick", results, {results}));
    const std::string journal = file_of("a.journal", later(journal_1, "version"));
    EXPECT_TRUE(is_refused("hiptune tune fft --length 8 --resume --journal", journal, {journal}));
    const std::string table = file_of("tuned.cpu.json", later(table_1, "version"));
    EXPECT_TRUE(is_refused("hiptune tune fft --length 8", table, {}));
}

} // namespace
} // namespace hiptune::test

#include "algorithms/fft/tuning.hpp"
#include "algorithms/histogram/fixture.hpp"
#include "algorithms/histogram/flags.hpp"
#include "autotune/worker/device_timer.hpp"
#include "export/architectures.hpp"
#include "fft/lookup.hpp"
#include "fft/planner/program.hpp"
#include "histogram/config.hpp"
#include "results/statistics.hpp"
#include "runtime/kernel_cache.hpp"
#include "test/export/exported_library.hpp"

#include <future>
#include <set>

namespace hiptune::test {
namespace {

constexpr std::size_t full_size = std::size_t{512} << 20;

struct fft_case {
    std::string name;
    fft::checked_problem problem;
    tuned_config chosen;
};

std::vector<fft_case> full_size_ffts(const device_info& target) {
    const auto filled = [](fft_problem problem) {
        problem.batch = full_size / fft::checked_problem(problem).input().data_bytes();
        return fft::checked_problem(problem);
    };
    std::vector<fft_case> all;
    const auto add_usual = [&](const std::string& name, const fft_problem& problem) {
        all.push_back({name, filled(problem), fft::choose_config(filled(problem), target)});
    };
    add_usual("one_kernel", {.lengths = {1000}});
    add_usual("one_kernel_double", {.lengths = {4096}, .precision = fft_precision::double_});
    add_usual("prime_257", {.lengths = {257}});
    add_usual("prime_2039", {.lengths = {2039}});
    add_usual("real_2d", {.lengths = {512, 512}, .transform = fft_transform::real_forward});
    const fft::checked_problem split = filled({.lengths = {65536}});
    all.push_back({"two_passes", split, split_config(split, target, 256, fft::join::memory)});
    all.push_back({"fused", split, split_config(split, target, 256, fft::join::l2)});
    if (fft::limits_of(target).cluster_blocks >= 8)
        all.push_back({"cluster", split, split_config(split, target, 256, fft::join::shared, 8)});
    return all;
}

std::vector<std::pair<std::string, histogram::checked_problem>> full_size_histograms() {
    const auto filled = [](const algorithms::histogram_request& request) {
        histogram_problem problem = request.problem();
        problem.expected_pixels = full_size / histogram::bytes_of(problem.type) / problem.channels;
        return histogram::checked_problem(problem);
    };
    return {{"int_1000", filled({.type = sample_type::int32, .bins = 1000})},
            {"rgba_256", filled({.type = sample_type::uint8, .bins = 256, .channels = 4, .active_channels = 3})},
            {"float_range_100", filled({.type = sample_type::float32, .bins = 100, .range = true})},
            {"int_million", filled({.type = sample_type::int32, .bins = 1000000})}};
}

TEST(exported_cases, hold_every_kind_of_plan_on_an_h100) {
    std::set<std::string> kinds;
    for (const fft_case& each : full_size_ffts(exporting::describe_architecture("sm_90"))) {
        const fft::plan_config config = fft::plan_config::parse(each.chosen.config);
        kinds.emplace(config.convolves() ? "convolution" : config.kind());
    }
    for (const char* kind : {"one_kernel", "convolution", "passes", "fused", "cluster"})
        EXPECT_TRUE(kinds.contains(kind)) << kind;
}

class exported_run : public device_test {
protected:
    /// `sources` are the library's own, which are compiled meanwhile.
    void start_build(const std::string& name, const std::string& text, std::vector<kernel_source> sources = {}) {
        const std::string path = folder_ / name;
        write_file(path + ".cu", text);
        builds_[name] =
            std::async(std::launch::async, [path, target = owner().info(), sources = std::move(sources)] {
                for (const kernel_source& each : sources)
                    static_cast<void>(runtime::cached_kernel(target.backend, target.target, each).binary());
                return compile(target, {"-O3", "-shared", path + ".cu", "-o", path + ".so"});
            });
    }

    exported_plan plan_of(const std::string& name) {
        const process_result built = builds_.at(name).get();
        if (built.status != 0) refuse("{} does not compile: {}{}", name, built.out, built.err);
        return {exported_library(folder_ / (name + ".so")), name};
    }

    void compare(const std::string& name, const autotune::trial& exported, const autotune::trial& library,
                 autotune::device_timer& timer, stream_ref queue) const {
        const double found_error = checked_run(exported, owner(), queue);
        checked_run(library, owner(), queue);
        // In turns, so that a drifting clock is the same for both.
        std::array<std::vector<double>, 2> seconds;
        for (unsigned turn = 0; turn < 120; ++turn)
            seconds.at(turn % 2).push_back(timer.seconds(turn % 2 == 0 ? exported.run : library.run));
        checked_run(exported, owner(), queue);
        const double ours = results::median(seconds[0]);
        const double theirs = results::median(seconds[1]);
        fmt::print("{:<18} exported {:.4f} ms, library {:.4f} ms, ratio {:.3f}, error {:.2g}\n", name, ours * 1e3,
                   theirs * 1e3, ours / theirs, found_error);
        static_cast<void>(std::fflush(stdout));
        EXPECT_LE(ours, 1.03 * theirs) << name;
    }

    /// One case's failure leaves the others to run.
    static void attempt(const std::string& name, const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& failure) {
            ADD_FAILURE() << name << ": " << failure.what();
        }
    }

private:
    temporary_folder folder_;
    std::map<std::string, std::future<process_result>> builds_;
};
HIPTUNE_TEST_ON(exported_run, "gpu");

TEST_P(exported_run, is_right_and_as_fast_as_the_library) {
    const device_info& target = owner().info();
    if (compiler_for(target).empty()) GTEST_SKIP() << "the device's compiler is not installed";
    const std::vector<fft_case> ffts = full_size_ffts(target);
    const auto histograms = full_size_histograms();
    for (const fft_case& each : ffts)
        start_build(each.name, algorithms::fft_file(each.name, each.problem, target, each.chosen),
                    fft::program(each.problem, fft::plan_config::parse(each.chosen.config)).sources());
    for (const auto& [name, problem] : histograms)
        start_build(name,
                    algorithms::histogram_file(name, problem, target, histogram::choose_config(problem, target)));

    const stream queue(owner());
    autotune::device_timer timer(owner(), queue, false);
    for (const auto& each : histograms) {
        attempt(each.first, [&] {
            autotune::input_cache inputs;
            const auto& data = algorithms::histogram_fixture::cached({owner(), queue, inputs}, each.second, 0, 1);
            const histogram_plan library(owner(), *each.second);
            const exported_plan exported = plan_of(each.first);
            compare(each.first, data.trial([&] { exported.count(data.input(), data.counters(), queue); }),
                    data.trial([&] { library.execute(data.input(), data.counters(), queue); }), timer, queue);
        });
    }
    for (const fft_case& each : ffts) {
        attempt(each.name, [&] {
            const algorithms::fft_fixture data(owner(), queue, each.problem, 1);
            const fft_plan library(owner(), *each.problem, each.chosen.config);
            const exported_plan exported = plan_of(each.name);
            compare(each.name,
                    data.trial([&] { exported.transform(data.input(), data.output(), queue); },
                               algorithms::tolerance_factor(fft::plan_config::parse(each.chosen.config))),
                    algorithms::plan_trial(library, data, queue), timer, queue);
        });
    }
}

} // namespace
} // namespace hiptune::test

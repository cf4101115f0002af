#include "benchmark/fft_bench/bench_problem.hpp"

#include "algorithms/fft/token.hpp"
#include "algorithms/fft/tuning.hpp"
#include "benchmark/listed_problem.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hiptune::benchmarks {
namespace {

using distributed::side_kind;

/// The sample callbacks multiply by these factors. That is exact, and the check fails if either callback is not
/// called.
constexpr double load_factor = -2;
constexpr double store_factor = 0.25;

std::string multiplier(std::string_view name, double factor) {
    return fmt::format(
        "template <class T> __device__ T {0}(T x) {{ return x * T({1}); }}\n"
        "template <class T> __device__ pair<T> {0}(pair<T> z) {{ return {{{0}(z.x), {0}(z.y)}}; }}\n",
        name, factor);
}

distributed::request with_callbacks(distributed::request asked) {
    if (!asked.sample_callbacks) return asked;
    asked.problem.load_callback = multiplier("sample_load", load_factor) +
                                  "__device__ input_value load_callback(input_buffer in, u64 offset, void*) {\n"
                                  "    return sample_load(in.get(offset));\n}";
    asked.problem.store_callback =
        multiplier("sample_store", store_factor) +
        "__device__ void store_callback(output_buffer out, u64 offset, output_value result, void*) {\n"
        "    out.set(offset, sample_store(result));\n}";
    return asked;
}

/// Returns a request without callbacks that has the same result.
distributed::request as_expected(distributed::request asked) {
    if (asked.sample_callbacks) asked.problem.scale *= load_factor * store_factor;
    return asked;
}

algorithms::fft_placement placement_of(const distributed::split_problem& problem) {
    algorithms::fft_placement placement{problem.whole(), problem.home(), {}, {}};
    for (const side_kind which : {side_kind::input, side_kind::output}) {
        std::vector<algorithms::array_part>& parts = which == side_kind::input ? placement.input : placement.output;
        for (const distributed::placed_brick& brick : problem.bricks(which))
            parts.push_back(
                {brick.shape, brick.region.lower, brick.device, problem.buffer_bytes(which, parts.size())});
    }
    return placement;
}

std::vector<kernel_source> kernels_of(const distributed::request& asked, const algorithms::fft_input& input,
                                      const device_info& target) {
    const distributed::split_problem problem(asked, target.index);
    std::map<int, std::size_t> work;
    if (asked.is_split())
        for (const distributed::brick_stream_needs& brick_stream :
             distributed::make_schedule(problem).brick_streams)
            work[brick_stream.device] +=
                2 * brick_stream.work_bytes + brick_stream.send_bytes + brick_stream.receive_bytes;
    algorithms::fft_fixture::require_room(placement_of(problem), target, work);
    std::vector sources{algorithms::fft_check_source(asked.problem.precision)};
    if (input.on_device) sources.push_back(algorithms::fft_signal_source(asked.problem.precision));
    return sources;
}

} // namespace

bench_run::bench_run(const device& home, stream_ref stream, const distributed::request& asked,
                     const algorithms::fft_input& input)
    : stream_(stream), problem_(with_callbacks(asked), home.info().index),
      devices_(distributed::open_devices(home, problem_)),
      data_(devices_, stream, placement_of({as_expected(asked), home.info().index}), input) {
    if (asked.is_split())
        split_.emplace(devices_, problem_);
    else
        plain_.emplace(home, *problem_.whole());
}

autotune::trial bench_run::trial() const {
    if (plain_) return algorithms::plan_trial(*plain_, data_, stream_);
    double leniency = 1;
    for (const fft_plan& each : split_->plans())
        leniency = std::max(leniency, algorithms::tolerance_factor(fft::plan_config::parse(each.config())));
    return data_.trial([this, inputs = data_.arrays(false),
                        outputs = data_.arrays(true)] { split_->execute(inputs, outputs, stream_); },
                       leniency);
}

std::shared_ptr<const autotune::tuning_problem> bench_problem(const distributed::request& asked,
                                                              const algorithms::fft_input& input) {
    const fft::checked_problem whole = asked.checked();
    const auto prepare = [=](const autotune::trial_context& context) {
        return context.inputs.get("run", [&] { return bench_run(context.owner, context.stream, asked, input); })
            .trial();
    };
    // The key differs from the tuner's, so that a run of a single config can never replace a tuned config.
    return std::make_shared<listed_problem>(
        whole.key().set("algo", "fft_bench").set("token", algorithms::to_token(asked)), algorithms::work_of(whole),
        std::vector{listed_config{value::record(), std::bind_front(kernels_of, asked, input), prepare}});
}

} // namespace hiptune::benchmarks

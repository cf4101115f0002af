#include "benchmark/comparisons/host_times.hpp"

#include "algorithms/fft/flags.hpp"
#include "algorithms/histogram/flags.hpp"
#include "autotune/worker/measure_worker.hpp"
#include "autotune/worker/timed_round.hpp"
#include "base/strings.hpp"
#include "benchmark/comparisons/fft_libraries.hpp"
#include "results/statistics.hpp"

#include <chrono>

namespace hiptune::benchmarks {
namespace {

using call = std::function<void()>;

double seconds_of(const call& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct setting {
    device owner;
    stream queue{owner};
    autotune::problem_context context = autotune::make_context({}, owner.info(), 0);

    /// The host's time does not depend on the data.
    [[nodiscard]] buffer zeros(std::size_t bytes) const {
        buffer memory(owner, bytes);
        memory.fill(0, queue);
        owner.synchronize(queue);
        return memory;
    }

    [[nodiscard]] value time(const std::function<call()>& plan) const {
        // These are too few calls to fill the driver's queue, which would block the host. The cpu backend runs each
        // call synchronously.
        const std::size_t calls = owner.info().is_gpu() ? 16 : 1;
        const std::size_t samples = owner.info().is_gpu() ? 7 : 1;
        call run;
        const double planning = seconds_of([&] { run = plan(); });
        const double first_call = seconds_of(run);
        const autotune::timed_round round = autotune::run_round(samples, [&] {
            owner.synchronize(queue);
            return seconds_of([&] {
                for (std::size_t i = 0; i < calls; ++i) run();
            });
        });
        owner.synchronize(queue);
        return value::record({{"plan", planning},
                              {"first_call", first_call},
                              {"call", results::median(round.seconds) / static_cast<double>(calls)}});
    }
};

value fft_times(const setting& on, const value& row) {
    const fft::checked_problem problem = algorithms::sized(algorithms::fft_problem_of(row), on.context);
    const auto bytes = [](const fft::tensor& side) {
        return side.batch() * side.distance() * side.element_bytes();
    };
    const buffer input = on.zeros(bytes(problem.input()));
    const buffer other = on.zeros(bytes(problem.output()));
    const buffer& output = problem->in_place ? input : other;
    value times = value::record(
        {{"problem", fmt::format("fft {} {} {}", join(problem->lengths, "x"),
                                 fft::precision_names.at(static_cast<std::size_t>(problem->precision)),
                                 fft::transform_names.at(static_cast<std::size_t>(problem->transform)))}});
    times.set("ours", on.time([&]() -> call {
        const fft_plan plan(on.owner, *problem);
        times.set("origin", to_string(plan.origin()));
        return [&, plan] { plan.execute(input.data(), output.data(), on.queue); };
    }));
    for (const fft_library& baseline : fft_libraries(on.owner.info(), false)) {
        if (!baseline.can_do(problem)) continue;
        times.set("peer", on.time([&]() -> call {
            return
                [&, run = baseline.plan(problem, on.owner.info(), on.queue)] { run(input.data(), output.data()); };
        }));
    }
    return times;
}

value histogram_times(const setting& on, const value& row) {
    const histogram::checked_problem problem = algorithms::histogram_case_of(row).sized(on.context);
    const std::size_t bins = problem->levels.front().count - 1;
    const std::size_t channel_bytes = bins * problem->counter_bits / 8;
    const buffer samples = on.zeros(problem.expected_bytes());
    const buffer counts = on.zeros(problem->levels.size() * channel_bytes);
    std::array<void*, 4> counters{};
    for (std::size_t channel = 0; channel < problem->levels.size(); ++channel)
        counters.at(channel) = counts.data<std::byte>() + channel * channel_bytes;
    value times =
        value::record({{"problem", fmt::format("histogram {} {}x{} bins", histogram::name_of(problem->type),
                                               problem->levels.size(), bins)}});
    times.set("ours", on.time([&]() -> call {
        const histogram_plan plan(on.owner, *problem);
        times.set("origin", to_string(plan.origin()));
        return [&, plan] { plan.execute({samples.data(), problem->expected_pixels}, counters, on.queue); };
    }));
    return times;
}

} // namespace

value host_times(const device& owner, const algorithms::workload_row& row) {
    autotune::start_google_benchmark("");
    const setting on{owner};
    return row.algorithm == "fft" ? fft_times(on, row.cells) : histogram_times(on, row.cells);
}

} // namespace hiptune::benchmarks

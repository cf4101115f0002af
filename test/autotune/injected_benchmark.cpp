// A benchmark program whose configs misbehave to order. INJECTED lists them, as in "ok:8,wrong:1": a kind, and how
// much work it does. "many:N" stands for N plain ones.

#include "base/files.hpp"
#include "base/strings.hpp"

#include <hiptune/autotune/benchmark.hpp>
#include <hiptune/error.hpp>

#include <chrono>
#include <cstdlib>
#include <numeric>
#include <thread>

namespace hiptune::test {
namespace {

using namespace autotune;

constexpr unsigned threads = 64;

/// Adds its mirror image to each element, in place.
constexpr const char* kernel_text = R"(
HIPTUNE_KERNEL(64, 1) injected(unsigned* data, unsigned* runs, unsigned long long work) {
    unsigned* tile = hiptune::gpu::shared_memory<unsigned>();
    unsigned* own = data + blockIdx.x * 64 + threadIdx.x;
    tile[threadIdx.x] = *own;
    if (KIND != 'b') __syncthreads();
    *own += tile[63 - threadIdx.x];
    if (blockIdx.x != 0 || threadIdx.x != 0) return;
    // Each step waits for memory, so the time goes with the work on any device.
    for (unsigned long long i = 0; i < work; ++i) *static_cast<volatile unsigned*>(runs + 1) += 1;
    if (KIND == 'w' || (KIND == 's' && ++*runs > 1)) *own += 1;
    if (KIND == 'i') own[1ULL << 40] = 1;
    if (KIND == 'v') data[128] = 1;
})";

class injected_benchmark final : public config_autotune_interface {
public:
    injected_benchmark(std::size_t index, std::string kind, std::uint64_t work)
        : index_(index), kind_(std::move(kind)), work_(work) {}

    [[nodiscard]] value config() const override { return value::record({{"index", index_}, {"kind", kind_}}); }

    [[nodiscard]] std::vector<kernel_source> kernels(const device_info& /*target*/) const override {
        if (kind_ == "impossible") throw error(error_kind::limits, "this config is impossible");
        if (kind_ == "throwing") throw std::invalid_argument("this config is impossible too");
        if (kind_ == "unparsable") return {{"injected", "#error \x1b[31m\"\xff not code\n"}};
        const std::string letters = "b=barrierless w=wrong s=stateful i=illegal v=overrun";
        const std::size_t at = letters.find("=" + kind_);
        const std::string remark =
            "// " + environment("INJECTED_REVISION") + (kind_ == "uncompilable" ? " never ends\n" : "\n");
        return {{"injected", remark + "constexpr char KIND = '" +
                                 (at == std::string::npos ? 'o' : letters[at - 1]) + "';" + kernel_text}};
    }

    [[nodiscard]] std::vector<trial> prepare(const trial_context& context) const override {
        if (kind_ == "crash") std::abort();
        if (kind_ == "greedy") static_cast<void>(buffer(context.owner, std::size_t{1} << 50));
        const buffer& data =
            context.inputs.get("data", [&] { return buffer(context.owner, sizeof(unsigned) * 2 * threads); });
        const auto runs = std::make_shared<buffer>(context.owner, std::vector<unsigned>(2));
        const kernel code(context.owner, kernels(context.owner.info()).front());
        const stream_ref stream = context.stream;
        // A GPU's endless kernel does end, long after the timeout, in case nothing else stops it.
        const std::uint64_t endless = context.owner.info().is_gpu() ? 40000000 : 1ULL << 50;
        const std::uint64_t work =
            kind_ == "endless" ? endless : work_ * (context.owner.info().is_gpu() ? 100 : 100000);
        const auto restore = [&data, stream, is_slow = kind_ == "slow_host", is_drifting = kind_ == "ok"] {
            std::vector<unsigned> input(std::size_t{2} * threads);
            std::iota(input.begin(), input.end(), 0);
            // Whatever ran last must have run once on this input, and no more.
            const unsigned last = data.to_vector<unsigned>(stream)[1];
            if (is_drifting && last > threads && last != ~0U)
                throw error(error_kind::wrong_result, "the data has drifted");
            data.upload(input.data(), data.bytes(), stream);
            if (is_slow) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        };
        const auto check = [&data, stream] {
            const std::vector<unsigned> found = data.to_vector<unsigned>(stream);
            for (unsigned i = 0; i < found.size(); ++i)
                if (found[i] != i / threads * 2 * threads + threads - 1)
                    throw error(error_kind::wrong_result, "an element is wrong");
            return 0.0;
        };
        return {{.poison = [&data, stream] { data.fill(0xFF, stream); },
                 .run =
                     [=, &data, block = kind_ == "oversized" ? 2048 : threads] {
                         code.launch({2, block, sizeof(unsigned) * threads}, stream, data.data(), runs->data(),
                                     work);
                     },
                 .check = check,
                 .restore = restore}};
    }

    [[nodiscard]] config_estimate estimate(const device_info& /*target*/) const override {
        return {.time = kind_ == "instant" ? 0.0 : 1.0};
    }

private:
    std::size_t index_;
    std::string kind_;
    std::uint64_t work_;
};

class injected_problem final : public tuning_problem {
public:
    [[nodiscard]] value key() const override { return value::record({{"lvl", "device"}, {"algo", "injected"}}); }
    [[nodiscard]] work_size work() const override { return {1024, 128}; }

    void register_configs(config_registry& registry, const device_info& /*target*/) const override {
        std::size_t index = 0;
        for (const std::string& order : split(environment("INJECTED"), ',')) {
            const std::vector<std::string> words = split(order, ':');
            const std::uint64_t number = to_unsigned(words.back()).value_or(0);
            if (words.front() != "many") registry.add<injected_benchmark>(index++, words.front(), number);
            for (std::uint64_t i = 0; words.front() == "many" && i < number; ++i)
                registry.add<injected_benchmark>(index++, "ok", 0);
        }
    }
};

} // namespace
} // namespace hiptune::test

int main(int argc, char** argv) {
    return hiptune::autotune::benchmark_main(
        argc, argv, [](const hiptune::autotune::problem_context&) -> hiptune::autotune::problem_list {
            return {std::make_shared<hiptune::test::injected_problem>()};
        });
}

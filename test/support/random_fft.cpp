#include "test/support/random_fft.hpp"

#include "base/strings.hpp"
#include "fft/planner/program.hpp"
#include "test/support/random_problem.hpp"

#include <hiptune/error.hpp>

#include <fmt/format.h>

namespace hiptune::test {
namespace {

class drawer {
public:
    explicit drawer(std::mt19937_64& random) : random_(random) {}

    random_fft draw() {
        random_fft drawn;
        fft_problem& problem = drawn.problem;
        generator::step_config& kernel = drawn.config.steps.emplace_back().config;
        problem = draw_kind(random_);
        const bool real = problem.transform >= fft_transform::real_forward;
        const bool packed = real && one_in(2);
        unsigned length = 1;
        for (unsigned passes = below(5); passes > 0; --passes) {
            const unsigned radix = (2 + below(one_in(4) ? 39 : 11)) | (real && !packed ? 1U : 0U);
            if (length * radix > 3000) continue;
            kernel.factors.push_back(radix);
            length *= radix;
        }
        if (kernel.factors.empty()) kernel.factors = {1};
        problem.lengths = {packed ? 2 * length : length};
        problem.batch = 1 + below(length > 500 ? 6 : 20);
        draw_layouts(problem, random_);

        kernel.threads_per_transform =
            std::max(1U, length / kernel.factors[below(static_cast<unsigned>(kernel.factors.size()))] /
                             (1 + below(3))) +
            (one_in(3) ? below(5) : 0);
        kernel.transforms_per_block = one_in(3) ? 1 : 1 + below(9);
        kernel.direct_reg = !one_in(3);
        kernel.half_lds = kernel.direct_reg && one_in(2);
        kernel.padding = !one_in(4);
        kernel.twiddles = static_cast<generator::twiddle_policy>(below(3));
        kernel.streaming = one_in(2);
        kernel.prefetch = below(3);
        drawn.config = fft::adapted(drawn.config, fft::checked_problem(problem));
        drawn.config.steps.front().tiles = static_cast<generator::tiling>(below(4));
        return drawn;
    }

private:
    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }
    bool one_in(unsigned chances) { return below(chances) == 0; }

    std::mt19937_64& random_;
};

std::string describe_layout(const fft_layout& layout) {
    return fmt::format("strides {} distance {} offset {}", join(layout.strides, " "), layout.distance,
                       layout.offset);
}

} // namespace

random_fft random_fft::draw(std::mt19937_64& random, const device_info& target) {
    for (;;) {
        try {
            random_fft drawn = drawer(random).draw();
            fft::program::validated(fft::checked_problem(drawn.problem), drawn.config, target);
            // More only makes the test slow.
            if (drawn.problem.lengths[0] / drawn.config.steps[0].config.threads_per_transform <= 48) return drawn;
        } catch (const error& cause) {
            if (cause.kind() != error_kind::limits) throw;
        }
    }
}

std::string random_fft::describe() const {
    return fmt::format("{} batch {}, from {} to {}, scale {}, callbacks {} {}: {}",
                       fft::checked_problem(problem).key().json(), problem.batch, describe_layout(problem.input),
                       describe_layout(problem.output), problem.scale, !problem.load_callback.empty(),
                       !problem.store_callback.empty(), config.to_value().json());
}

} // namespace hiptune::test

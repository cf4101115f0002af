#include "test/support/random_fft.hpp"

#include "test/support/fft_oracle.hpp"

#include <hiptune/error.hpp>

#include <fmt/core.h>

namespace hiptune::test {
namespace {

class drawer {
public:
    explicit drawer(std::mt19937_64& random) : random_(random) {}

    random_fft draw() {
        random_fft drawn;
        fft_problem& problem = drawn.problem;
        generator::kernel_config& kernel = drawn.config.kernel;
        problem.transform = static_cast<fft_transform>(below(4));
        problem.precision = static_cast<fft_precision>(below(3));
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
        problem.in_place = one_in(3);
        problem.scale = one_in(3) ? -0.3 : 1;
        if (one_in(4))
            problem.load_callback = sample_load_callback(problem.transform == fft_transform::real_forward);
        if (one_in(4))
            problem.store_callback = sample_store_callback(problem.transform == fft_transform::real_inverse);
        draw_layouts(problem, real);

        drawn.config.tiles = static_cast<generator::tiling>(real ? 0 : below(4));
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
        kernel.prefetch = generator::can_prefetch(fft::checked_problem(problem).kernel_spec()) ? below(3) : 0;
        return drawn;
    }

private:
    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }
    bool one_in(unsigned chances) { return below(chances) == 0; }

    fft_layout draw_layout(std::size_t length, std::size_t batch, bool real) {
        fft_layout layout{
            .offset = one_in(2) ? 0 : below(5), .planar = !real && one_in(4), .imaginary_offset = below(3)};
        const unsigned kind = below(4);
        if (kind == 0) layout.strides = {1 + below(3)};
        if (kind == 0) layout.distance = length * layout.strides[0] + below(4);
        if (kind == 1) layout.strides = {batch + below(3)};
        if (kind == 1) layout.distance = 1;
        return layout;
    }

    void draw_layouts(fft_problem& problem, bool real) {
        const std::size_t length = problem.lengths[0];
        fft_layout plain = draw_layout(length, problem.batch, real);
        fft_layout spectrum = draw_layout(real ? length / 2 + 1 : length, problem.batch, false);
        if (problem.in_place && real) {
            spectrum = {.distance = length / 2 + 1 + below(3), .offset = below(3)};
            plain = {.distance = 2 * spectrum.distance, .offset = 2 * spectrum.offset};
        } else if (problem.in_place) {
            spectrum = plain;
        }
        const bool to_real = problem.transform == fft_transform::real_inverse;
        problem.input = to_real ? spectrum : plain;
        problem.output = to_real ? plain : spectrum;
    }

    std::mt19937_64& random_;
};

std::string describe_layout(const fft_layout& layout) {
    return fmt::format("stride {} distance {} offset {}", layout.strides.empty() ? 1 : layout.strides[0],
                       layout.distance, layout.offset);
}

} // namespace

random_fft random_fft::draw(std::mt19937_64& random, const device_info& target) {
    for (;;) {
        try {
            random_fft drawn = drawer(random).draw();
            drawn.config.validate(fft::checked_problem(drawn.problem), target);
            // More only makes the test slow.
            if (drawn.problem.lengths[0] / drawn.config.kernel.threads_per_transform <= 48) return drawn;
        } catch (const error& cause) {
            if (cause.kind() != error_kind::limits &&
                std::string_view(cause.what()).find("prime factor") == std::string_view::npos)
                throw;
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

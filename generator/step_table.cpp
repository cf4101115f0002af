#include "generator/step_table.hpp"

#include "generator/convolution.hpp"
#include "generator/rounding.hpp"
#include "generator/twiddles.hpp"

#include <algorithm>
#include <bit>

namespace hiptune::generator {
namespace {

/// Little enough to stay in L2 beside the data.
constexpr std::uint64_t max_single_table = std::uint64_t{1} << 17;

void fill_large_twiddle(std::span<std::complex<double>> table, const kernel_spec& spec, const table_layout& at) {
    const std::uint64_t order = spec.large_twiddle.order;
    const unit_roots roots(order, spec.inverse);
    for (std::uint64_t row = 0; row < at.first_values + at.step_bits; ++row) {
        const std::uint64_t n = row < at.first_values ? row : at.first_values << (row - at.first_values);
        for (std::uint64_t i = 0; i < at.fine_columns; ++i)
            table[at.fine + row * at.fine_columns + i] = roots(n * i);
        for (std::uint64_t i = 0; i < at.coarse_columns; ++i)
            table[at.coarse + row * at.coarse_columns + i] = roots(n * i * at.fine_columns);
    }
}

void fill_spectrum(std::span<std::complex<double>> table, const kernel_spec& spec) {
    const bool extended = spec.storage == precision::double_;
    const std::uint64_t rows = spec.spectrum_rows;
    const constant_table bins =
        spec.algorithm == method::rader
            ? rader_spectrum(spec.length, spec.inverse, extended)
            : bluestein_spectrum(spec.chirp_length, rows * spec.length, spec.inverse, extended);
    for (std::uint64_t bin = 0; bin < bins.size(); ++bin) table[bin % rows * spec.length + bin / rows] = bins[bin];
}

} // namespace

std::size_t large_twiddle_stage(const kernel_spec& spec, const std::vector<stage>& stages) {
    if (spec.algorithm == method::transpose) return 0;
    const std::size_t outermost = spec.large_twiddle.on_input ? 0 : stages.size() - 1;
    if (stages[outermost].kind == stage_kind::pass) return outermost;
    return outermost == 0 ? 1 : outermost - 1;
}

table_layout lay_out_table(const step& now, const std::vector<stage>& stages) {
    const kernel_spec& spec = now.spec;
    table_layout at;
    if (spec.large_twiddle.order != 0) {
        const stage& owner = stages[large_twiddle_stage(spec, stages)];
        // A transpose's tile is only a stretch of the axis, and the last may reach past its end.
        at.first_values = spec.algorithm == method::transpose ? spec.input.extent + spec.length : owner.items();
        at.step_bits = static_cast<unsigned>(std::bit_width(owner.width - 1));
        const std::uint64_t columns = spec.large_twiddle.columns;
        at.fine_columns = whole_lines(columns);
        if ((at.first_values + at.step_bits) * columns > max_single_table) {
            at.fine_columns = whole_lines(std::uint64_t{1} << (std::bit_width(columns) / 2));
            at.coarse_columns = (columns + at.fine_columns - 1) / at.fine_columns;
        }
    }
    const std::uint64_t rows = at.first_values + at.step_bits;
    at.fine = twiddle_offset(stages, stages.size(), now.config.twiddles);
    at.coarse = at.fine + rows * at.fine_columns;
    at.chirp = whole_lines(at.coarse + rows * at.coarse_columns);
    at.spectrum = at.chirp + (spec.input.chirped || spec.output.chirped ? whole_lines(spec.chirp_length) : 0);
    at.end = at.spectrum + (spec.convolves() ? whole_lines(spec.spectrum_rows * spec.length) : 0);
    return at;
}

std::size_t table_bytes(const launch_spec& launch) {
    std::size_t bytes = 0;
    for (const step& now : launch.steps)
        bytes += lay_out_table(now, plan_stages(now.spec, now.config)).end * 2 * now.spec.computed_scalar_bytes();
    return bytes;
}

constant_table table_of(const launch_spec& launch) {
    constant_table all;
    for (const step& now : launch.steps) {
        const kernel_spec& spec = now.spec;
        const std::vector<stage> stages = plan_stages(spec, now.config);
        const table_layout at = lay_out_table(now, stages);
        all.resize(all.size() + at.end);
        const std::span<std::complex<double>> own = std::span(all).last(at.end);
        std::ranges::copy(stage_twiddles(spec, now.config, stages), own.begin());
        if (spec.large_twiddle.order != 0) fill_large_twiddle(own, spec, at);
        if (at.spectrum > at.chirp)
            std::ranges::copy(chirp(spec.chirp_length, spec.inverse), own.subspan(at.chirp).begin());
        if (spec.convolves()) fill_spectrum(own.subspan(at.spectrum), spec);
    }
    return all;
}

} // namespace hiptune::generator

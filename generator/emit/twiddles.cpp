#include "generator/emit/twiddles.hpp"

#include "generator/codelets/expression_graph.hpp"
#include "generator/ops/frequency_shift.hpp"
#include "generator/rounding.hpp"

#include <bit>

namespace hiptune::generator {
namespace {

/// If this returns `power` itself, w^power is loaded. For any other result r, it is computed as w^r * w^(power -
/// r).
unsigned loaded_part(unsigned power, twiddle_policy policy) {
    // Without its lowest bit, the power is one that was computed just before, so few powers are live at once.
    if (policy == twiddle_policy::powers) return 1U << std::countr_zero(power);
    if (policy == twiddle_policy::mixed && power > 4) return power - power % 4;
    return power;
}

/// The twiddle factor of value `power` in the butterfly for bin k of a pass.
std::complex<long double> pass_twiddle(const step_spec& spec, const stage& owner, unsigned power, std::uint64_t k) {
    const std::uint64_t order = std::uint64_t{owner.sub_length} * owner.width;
    if (!spec.loads.has<frequency_shift>()) return unit_root(power * k, order, spec.core.inverse);
    constexpr unsigned parts = frequency_shift::parts_of_a_bin;
    return unit_root(power * (parts * (k + order) - 1) % (parts * order), parts * order, false);
}

} // namespace

unsigned twiddles_loaded(const stage& owner, twiddle_policy policy) {
    if (!owner.has_twiddles()) return 0;
    unsigned loaded = 0;
    for (unsigned power = 1; power < owner.width; ++power)
        if (loaded_part(power, policy) == power) ++loaded;
    return loaded;
}

bool rotates_twiddle(const stage& owner, const step_config& config) {
    return owner.kind == stage_kind::merge_real && config.twiddles != twiddle_policy::table &&
           owner.items_per_thread(config) > 2 && owner.map != thread_map::stacked &&
           (owner.map != thread_map::flat || config.transforms_per_block == 1);
}

void write_rotations(source_writer& out, const stage& owner, const step_spec& spec, const step_config& config) {
    out.open("constexpr cplx rotations[] =");
    for (std::uint64_t item = 0; item < owner.items_per_thread(config); ++item) {
        const auto w = unit_root(item * config.threads_per_transform, spec.core.length, spec.core.inverse);
        out.line("{{{}, {}}},", literal(w.real(), spec.is_double()), literal(w.imag(), spec.is_double()));
    }
    out.close_declaration();
}

std::size_t twiddle_offset(const std::vector<stage>& stages, std::size_t index, twiddle_policy policy) {
    std::size_t offset = 0;
    for (std::size_t i = 0; i < index; ++i)
        offset += whole_lines(std::size_t{twiddles_loaded(stages[i], policy)} * stages[i].bins);
    return offset;
}

void write_twiddle_function(source_writer& out, unsigned radix, twiddle_policy policy) {
    out.line("// Multiplies x[m] by w^m. The table has the powers that are loaded, `row` entries apart.");
    out.open("HIPTUNE_DEVICE void twiddle{0}(cplx (&x)[{0}], const cplx* w, int row)", radix);
    unsigned row = 0;
    for (unsigned power = 1; power < radix; ++power) {
        const unsigned part = loaded_part(power, policy);
        out.line("const cplx w{} = {};", power,
                 part == power ? fmt::format("load_constant(w + {} * row)", row++)
                               : fmt::format("times(w{}, w{})", part, power - part));
        out.line("x[{0}] = times(x[{0}], w{0});", power);
    }
    out.close();
}

constant_table stage_twiddles(const step_spec& spec, const step_config& config, const std::vector<stage>& stages) {
    const bool inverse = spec.core.inverse;
    // The entries of a real stage include the constant factor of the odd samples, as mix_halves expects.
    const std::complex<long double> odd_factor(0, inverse ? 1 : -0.5L);
    constant_table table;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const stage& owner = stages[i];
        for (unsigned power = 1; owner.has_twiddles() && power < owner.width; ++power) {
            if (loaded_part(power, config.twiddles) != power) continue;
            for (std::uint64_t k = 0; k < owner.bins; ++k)
                table.emplace_back(owner.kind == stage_kind::pass
                                       ? pass_twiddle(spec, owner, power, k)
                                       : odd_factor * unit_root(k, spec.core.length, inverse));
        }
        table.resize(twiddle_offset(stages, i + 1, config.twiddles));
    }
    return table;
}

} // namespace hiptune::generator

#include "generator/twiddles.hpp"

#include "generator/expression_graph.hpp"
#include "generator/rounding.hpp"
#include "generator/unit_root.hpp"

#include <bit>

namespace hiptune::generator {
namespace {

/// The power is loaded if this gives it back; otherwise it is this one times the rest.
unsigned loaded_part(unsigned power, twiddle_policy policy) {
    // Taking off the lowest bit leaves a power that was made just before, so few are held at once.
    if (policy == twiddle_policy::powers) return 1U << std::countr_zero(power);
    if (policy == twiddle_policy::mixed && power > 4) return power - power % 4;
    return power;
}

} // namespace

unsigned twiddles_loaded(const stage& owner, twiddle_policy policy) {
    if (!owner.has_twiddles()) return 0;
    unsigned loaded = 0;
    for (unsigned power = 1; power < owner.width; ++power)
        if (loaded_part(power, policy) == power) ++loaded;
    return loaded;
}

bool turns_twiddle(const stage& owner, const kernel_config& config) {
    return owner.kind == stage_kind::merge_real && config.twiddles != twiddle_policy::table &&
           owner.rounds(config) > 2 && (owner.map != thread_map::flat || config.transforms_per_block == 1);
}

void write_turns(source_writer& out, const stage& owner, const kernel_spec& spec, const kernel_config& config) {
    const bool double_precision = spec.storage == precision::double_;
    out.open("constexpr cplx turns[] =");
    for (std::uint64_t round = 0; round < owner.rounds(config); ++round) {
        const std::complex<long double> turn =
            unit_root(round * config.threads_per_transform, spec.length, spec.inverse);
        out.line("{{{}, {}}},", literal(turn.real(), double_precision), literal(turn.imag(), double_precision));
    }
    out.outdent();
    out.line("}};");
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
        if (part == power) {
            out.line("const cplx w{} = load_constant(w + {} * row);", power, row++);
        } else {
            out.line("const cplx w{} = times(w{}, w{});", power, part, power - part);
        }
        out.line("x[{0}] = times(x[{0}], w{0});", power);
    }
    out.close();
}

constant_table stage_twiddles(const kernel_spec& spec, const kernel_config& config,
                              const std::vector<stage>& stages) {
    constant_table table;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const stage& owner = stages[i];
        for (unsigned power = 1; owner.has_twiddles() && power < owner.width; ++power) {
            if (loaded_part(power, config.twiddles) != power) continue;
            for (std::uint64_t k = 0; k < owner.bins; ++k) {
                if (owner.kind == stage_kind::pass) {
                    table.emplace_back(
                        unit_root(power * k, std::uint64_t{owner.sub_length} * owner.width, spec.inverse));
                } else {
                    // With the constant factor of the odd samples' part, as fft_device.hpp expects.
                    const std::complex<long double> constant(0, spec.inverse ? 1 : -0.5L);
                    table.emplace_back(constant * unit_root(k, spec.length, spec.inverse));
                }
            }
        }
        table.resize(twiddle_offset(stages, i + 1, config.twiddles));
    }
    return table;
}

} // namespace hiptune::generator

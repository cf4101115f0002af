#include "generator/twiddles.hpp"

#include "generator/unit_root.hpp"

#include <bit>

namespace hiptune::generator {
namespace {

/// The power is loaded if this gives it back; otherwise it is this one times the rest.
unsigned loaded_part(unsigned power, twiddle_policy policy) {
    if (policy == twiddle_policy::powers) return std::bit_floor(power);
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

std::size_t twiddle_offset(const std::vector<stage>& stages, std::size_t index, twiddle_policy policy) {
    // Each part starts on a cache line.
    constexpr std::size_t alignment = 16;
    std::size_t offset = 0;
    for (std::size_t i = 0; i < index; ++i)
        offset += (std::size_t{twiddles_loaded(stages[i], policy)} * stages[i].bins + alignment - 1) / alignment *
                  alignment;
    return offset;
}

unsigned large_twiddle_low_bits(std::uint64_t order) {
    return (static_cast<unsigned>(std::bit_width(order)) + 1) / 2;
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

std::vector<std::complex<long double>> twiddle_table(const kernel_spec& spec, const kernel_config& config) {
    const std::vector<stage> stages = plan_stages(spec, config);
    std::vector<std::complex<long double>> table;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const stage& owner = stages[i];
        for (unsigned power = 1; owner.has_twiddles() && power < owner.width; ++power) {
            if (loaded_part(power, config.twiddles) != power) continue;
            for (std::uint64_t k = 0; k < owner.bins; ++k) {
                if (owner.kind == stage_kind::pass) {
                    table.push_back(
                        unit_root(power * k, std::uint64_t{owner.sub_length} * owner.width, spec.inverse));
                } else {
                    // With the constant factor of the odd samples' part, as fft_device.hpp expects.
                    const std::complex<long double> constant(0, spec.inverse ? 1 : -0.5L);
                    table.push_back(constant * unit_root(k, spec.length, spec.inverse));
                }
            }
        }
        table.resize(twiddle_offset(stages, i + 1, config.twiddles));
    }
    if (const std::uint64_t order = spec.large_twiddle; order != 0) {
        const std::uint64_t step = std::uint64_t{1} << large_twiddle_low_bits(order);
        for (std::uint64_t power = 0; power < step; ++power) table.push_back(unit_root(power, order, spec.inverse));
        for (std::uint64_t power = 0; power < order; power += step)
            table.push_back(unit_root(power, order, spec.inverse));
    }
    return table;
}

} // namespace hiptune::generator

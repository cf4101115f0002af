#pragma once

#include "generator/codelets/expression_graph.hpp"
#include "generator/codelets/unit_root.hpp"
#include "generator/step.hpp"

namespace hiptune::generator {

/// Has the effect of a phase_ramp of a quarter turn over the length of a forward core, but needs no table. That
/// ramp shifts every frequency by a quarter of a bin. stage_twiddles() builds the shift into the twiddle factors,
/// and only the first pass, which has none, needs constants of its own.
///
/// A filter's second transform is the transpose of its first, so a filter that has this load needs it as a store
/// too. That store multiplies by the ramp before filter_product conjugates the result.
struct frequency_shift : operation {
    static constexpr unsigned parts_of_a_bin = 4;

    frequency_shift() : operation("frequency shift", operation_scope::butterfly) {}

    void write(operation_code& code, const operation_site& site) const override {
        const std::string function = site.is_store ? "shift_results" : "shift_samples";
        const bool is_double = site.now.spec.is_double();
        code.members.open("HIPTUNE_DEVICE void {}(int c, int n, cplx (&x)[{}]) const", function, site.width);
        for (unsigned m = 1; m < site.width; ++m) {
            const auto w = unit_root(m, std::uint64_t{parts_of_a_bin} * site.width, true);
            code.members.line("x[{0}] = times(x[{0}], cplx{{{1}, {2}}});", m, literal(w.real(), is_double),
                              literal(w.imag(), is_double));
        }
        code.members.close();
        code.butterfly_functions.push_back(function);
    }

    [[nodiscard]] operation_cost cost(unsigned width) const override { return {.products = width - 1.0}; }
};

} // namespace hiptune::generator

#pragma once

// One table holds each stage's twiddles in turn, then the large twiddle's. A stage's part has a row for each power
// that is loaded and a column for each k, so that neighbouring threads read neighbours.

#include "generator/source_writer.hpp"
#include "generator/stages.hpp"

namespace hiptune::generator {

/// How many twiddles an item of this stage loads.
unsigned twiddles_loaded(const stage& owner, twiddle_policy policy);

/// Where stage `index` starts in the table; with the number of stages, where the large twiddle does.
std::size_t twiddle_offset(const std::vector<stage>& stages, std::size_t index, twiddle_policy policy);

/// The large twiddle is a product: of the entry for the power's low bits, and of one for the rest.
unsigned large_twiddle_low_bits(std::uint64_t order);

/// Defines `void twiddle<radix>(cplx (&x)[radix], const cplx* w, int row)`.
void write_twiddle_function(source_writer& out, unsigned radix, twiddle_policy policy);

} // namespace hiptune::generator

#pragma once

// A step's table starts with each stage's twiddles in turn. A stage's part has a row for each power
// that is loaded and a column for each k, so that neighbouring threads read neighbours.

#include "generator/source_writer.hpp"
#include "generator/stages.hpp"
#include "generator/unit_root.hpp"

namespace hiptune::generator {

/// How many twiddles an item of this stage loads.
unsigned twiddles_loaded(const stage& owner, twiddle_policy policy);

/// Whether a real inverse's first stage loads a twiddle for a thread's first item alone, and turns it for the
/// others. Their loads would follow the data's and wait in turn, since no registers are left to have them all under
/// way.
bool turns_twiddle(const stage& owner, const kernel_config& config);

/// Defines `turns`, which has the factor for each of such a stage's rounds.
void write_turns(source_writer& out, const stage& owner, const kernel_spec& spec, const kernel_config& config);

/// Where stage `index` starts in the table; with the number of stages, where they end.
std::size_t twiddle_offset(const std::vector<stage>& stages, std::size_t index, twiddle_policy policy);

constant_table stage_twiddles(const kernel_spec& spec, const kernel_config& config,
                              const std::vector<stage>& stages);

/// Defines `void twiddle<radix>(cplx (&x)[radix], const cplx* w, int row)`.
void write_twiddle_function(source_writer& out, unsigned radix, twiddle_policy policy);

} // namespace hiptune::generator

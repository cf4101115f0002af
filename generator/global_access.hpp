#pragma once

#include "generator/source_writer.hpp"
#include "generator/stages.hpp"

namespace hiptune::generator {

/// Declares the buffer types, the callbacks, and `struct tile`: a block's transforms in global memory, with
/// `cplx load(c, n)` and `store(c, n, cplx)` for value n of its transform c. Layouts, packing, callbacks, the scale
/// and the large twiddle all end there, so the stages know nothing of them.
void write_tile(source_writer& out, const kernel_spec& spec, const kernel_config& config,
                const std::vector<stage>& stages);

/// Statements that ask L2 for a later block's input.
void write_prefetch(source_writer& out, const kernel_spec& spec, const kernel_config& config);

} // namespace hiptune::generator

#pragma once

#include "generator/source_writer.hpp"
#include "generator/stages.hpp"

namespace hiptune::generator {

/// The statements of the kernel itself: each stage in turn, with the exchanges between them.
void write_kernel_body(source_writer& out, const kernel_spec& spec, const kernel_config& config,
                       const std::vector<stage>& stages);

} // namespace hiptune::generator

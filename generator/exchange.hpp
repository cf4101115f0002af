#pragma once

#include "generator/stages.hpp"

namespace hiptune::generator {

/// How the values lie in shared memory between two stages.
struct exchange_layout {
    bool by_parts = false;        ///< Its elements are scalars, not complex numbers.
    unsigned row_padding = 0;     ///< Spare elements after each row of an access.
    unsigned transform_pitch = 0; ///< Elements from one transform to the next.
    std::size_t bytes = 0;
};

/// With padding on, this plays the block's accesses against 32 banks of 4 bytes and takes the best spacing.
exchange_layout lay_out_exchange(const stage& from, const stage& to, const kernel_spec& spec,
                                 const kernel_config& config);

} // namespace hiptune::generator

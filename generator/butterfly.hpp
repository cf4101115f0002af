#pragma once

#include "generator/source_writer.hpp"

#include <compare>
#include <string>

namespace hiptune::generator {

/// A transform of a few values in one thread's registers.
struct butterfly {
    unsigned radix = 1;
    bool inverse = false;
    bool real_input =
        false; ///< The imaginary parts are taken as zero, and only the lower half of the bins is made.

    [[nodiscard]] std::string name() const;

    /// Defines `void name(cplx (&x)[radix])`, which works in place.
    void write(source_writer& out, bool double_precision) const;

    /// Its additions and fused multiply-adds.
    [[nodiscard]] unsigned cost() const;

    bool operator==(const butterfly&) const = default;
};

} // namespace hiptune::generator

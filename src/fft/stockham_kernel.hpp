#pragma once

#include "generator/stockham.hpp"

#include <hiptune/fft.hpp>
#include <hiptune/kernel.hpp>

namespace hiptune::fft {

kernel_source stockham_source(const generator::kernel_spec& spec, const generator::kernel_config& config);

/// A generated kernel on a device, with its twiddles.
class stockham_kernel {
public:
    stockham_kernel(const device& owner, const generator::kernel_spec& spec,
                    const generator::kernel_config& config);

    /// The arrays point at the first transform's first element.
    void launch(fft_array input, fft_array output, std::uint64_t transforms, double scale,
                fft_callback_data callbacks, stream_ref stream) const;

private:
    stockham_kernel(const device& owner, const generator::kernel_spec& spec, const generator::kernel_config& config,
                    const generator::generated_kernel& code);

    kernel kernel_;
    buffer twiddles_;
    unsigned threads_;
    std::size_t shared_bytes_;
    unsigned transforms_per_block_;
    bool double_precision_;
};

} // namespace hiptune::fft

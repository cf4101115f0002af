#include "fft/stockham_kernel.hpp"

#include <algorithm>

namespace hiptune::fft {
namespace {

template <class Real>
buffer upload_rounded(const device& owner, const std::vector<std::complex<long double>>& table) {
    std::vector<std::complex<Real>> rounded;
    rounded.reserve(table.size());
    for (const std::complex<long double>& root : table)
        rounded.emplace_back(static_cast<Real>(root.real()), static_cast<Real>(root.imag()));
    return {owner, rounded};
}

} // namespace

kernel_source stockham_source(const generator::kernel_spec& spec, const generator::kernel_config& config) {
    generator::generated_kernel code = generator::generate(spec, config);
    return {std::move(code.name), std::move(code.source)};
}

stockham_kernel::stockham_kernel(const device& owner, const generator::kernel_spec& spec,
                                 const generator::kernel_config& config)
    : stockham_kernel(owner, spec, config, generator::generate(spec, config)) {}

stockham_kernel::stockham_kernel(const device& owner, const generator::kernel_spec& spec,
                                 const generator::kernel_config& config, const generator::generated_kernel& code)
    : kernel_(owner, {code.name, code.source}),
      twiddles_(spec.storage == generator::precision::double_
                    ? upload_rounded<double>(owner, generator::twiddle_table(spec, config))
                    : upload_rounded<float>(owner, generator::twiddle_table(spec, config))),
      threads_(code.threads), shared_bytes_(code.shared_bytes), transforms_per_block_(config.transforms_per_block),
      double_precision_(spec.storage == generator::precision::double_) {}

void stockham_kernel::launch(fft_array input, fft_array output, std::uint64_t transforms, double scale,
                             fft_callback_data callbacks, stream_ref stream) const {
    // A grid has fewer than 2^31 threads here, which every vendor takes; a longer batch needs several launches.
    const std::uint64_t max_blocks = ((std::uint64_t{1} << 31) - 1) / threads_;
    for (std::uint64_t first = 0; first < transforms; first += max_blocks * transforms_per_block_) {
        const std::uint64_t blocks =
            std::min(max_blocks, (transforms - first + transforms_per_block_ - 1) / transforms_per_block_);
        const auto launch_with = [&](auto typed_scale) {
            kernel_.launch({static_cast<unsigned>(blocks), threads_, shared_bytes_}, stream, input.data,
                           input.imaginary, output.data, output.imaginary, twiddles_.data(), first, transforms,
                           typed_scale, callbacks.load, callbacks.store);
        };
        if (double_precision_)
            launch_with(scale);
        else
            launch_with(static_cast<float>(scale));
    }
}

} // namespace hiptune::fft

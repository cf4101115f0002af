#include "benchmark/comparisons/fft_libraries.hpp"

#include "fft/exact_problem.hpp"
#include "fft/fused/convolution_problem.hpp"
#include "fft/fused/dct_problem.hpp"

#include <algorithm>
#include <bit>

namespace hiptune::benchmarks {
namespace {

/// Whether the problem has nothing but its lengths, its batch, its kind and this layout on both sides.
bool has_only(const fft::checked_problem& problem, const fft_layout& layout) {
    if (problem->in_place && problem.is_real() && !layout.strides.empty()) return false;
    if (problem->scale != 1 || problem.input().offset != 0 || problem.output().offset != 0) return false;
    const fft::checked_problem plain({problem->lengths, problem->batch, problem->transform, problem->precision,
                                      problem->in_place, layout, layout});
    return fft::exact_part(plain) == fft::exact_part(problem) && plain.key() == problem.key();
}

[[maybe_unused]] bool cufft_can_do(const fft::checked_problem& problem) {
    return problem.rank() <= 3 && (has_only(problem, {}) || has_only(problem, {{problem->batch}, 1})) &&
           (problem->precision != fft_precision::half ||
            std::ranges::all_of(problem->lengths, std::has_single_bit<std::size_t>));
}

/// VkFFT 1.2 supports half precision only on Vulkan.
[[maybe_unused]] bool vkfft_can_do(const fft::checked_problem& problem) {
    return problem.rank() <= 3 && problem->precision != fft_precision::half && has_only(problem, {});
}

/// VkFFT 1.2 has circular convolutions, which zero padding makes causal, and DCTs. It has no overlap-save and no
/// STFT. It accepts a real convolution in one dimension, but generates no index into the filter's spectrum for it.
[[maybe_unused]] bool vkfft_can_fuse(const fft::fused_problem& problem) {
    if (const auto* convolution = dynamic_cast<const fft::checked_convolution*>(&problem)) {
        const convolution_problem& given = **convolution;
        return !given.correlates && given.filter_lengths == given.lengths &&
               (given.is_complex || given.lengths.size() > 1) &&
               (given.mode == convolution_mode::circular ||
                (given.mode == convolution_mode::causal && given.lengths.size() == 1));
    }
    const auto* dct = dynamic_cast<const fft::checked_dct*>(&problem);
    return dct != nullptr && (*dct)->kind <= dct_kind::dct4 && (*dct)->norm == dct_norm::backward &&
           (*dct)->axes.size() <= 3 && (*dct)->axes.size() + 1 == (*dct)->shape.size();
}

} // namespace

std::vector<fft_library> fft_libraries(const device_info& target, [[maybe_unused]] bool with_vkfft) {
    std::vector<fft_library> all;
    if (target.backend != "cuda") return all;
#ifdef HIPTUNE_HAS_CUFFT
    all.push_back({"cuFFT", "peer_ms", cufft_can_do, plan_cufft});
#endif
#ifdef HIPTUNE_HAS_VKFFT
    if (with_vkfft)
        all.push_back(
            {"VkFFT", "vkfft_ms", vkfft_can_do, plan_vkfft, vkfft_kernels, vkfft_can_fuse, plan_fused_vkfft});
#endif
    return all;
}

} // namespace hiptune::benchmarks

#pragma once

// One interface to the baseline FFT libraries, for problems with contiguous, interleaved data. For cuFFT the batch
// may also be the fastest axis.

#include "fft/fused/fused_problem.hpp"
#include "fft/problem.hpp"

#include <hiptune/kernel.hpp>

#include <functional>

namespace hiptune::benchmarks {

/// Multiplies the error that a baseline may have. cuFFT does half-precision arithmetic in half, and VkFFT uses fast
/// sines, so they cannot meet hiptune's tolerance. The looser check still shows that they computed the same thing.
inline constexpr double baseline_leniency = 10;

/// Queues one execution on the plan's stream. A real inverse may overwrite its input.
using fft_call = std::function<void(void* input, void* output)>;

/// Creates a plan, and leaves the device current for its calls. Throws error_kind::limits if the library refuses
/// the problem.
using fft_planner = fft_call(const fft::checked_problem& problem, const device_info& target, stream_ref stream);
fft_planner plan_cufft;
fft_planner plan_vkfft;

/// The kernels that planning will load. They are listed without a device, so that they can be compiled beforehand.
std::vector<kernel_source> vkfft_kernels(const fft::checked_problem& problem, const device_info& target);

/// Where a library's own convolution or DCT is planned. With `listed`, its kernels are only appended to that, and
/// only `target` is needed.
struct fused_setting {
    const device_info& target;
    std::vector<kernel_source>* listed = nullptr;
    const device* owner = nullptr;
    stream_ref stream = {};
    const void* operand = nullptr; ///< The filters.
};

/// If the library works only in an array of its own, `copy_in` and `copy_out` move the data, and are not timed.
struct fused_call {
    fft_call run;
    fft_call copy_in = {}, copy_out = {};
};
fused_call plan_fused_vkfft(const fft::fused_problem& problem, const fused_setting& setting);

struct fft_library {
    std::string name;
    std::string column; ///< The table's column for this library's time.
    bool (*can_do)(const fft::checked_problem& problem);
    fft_planner* plan;
    decltype(&vkfft_kernels) kernels = nullptr;
    /// These are null for a library that has no convolution or DCT of its own.
    bool (*can_fuse)(const fft::fused_problem& problem) = nullptr;
    decltype(&plan_fused_vkfft) plan_fused = nullptr;
};

/// The libraries that were built and can run on the device, starting with cuFFT.
std::vector<fft_library> fft_libraries(const device_info& target, bool with_vkfft);

} // namespace hiptune::benchmarks

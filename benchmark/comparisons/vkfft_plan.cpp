#include "base/fail.hpp"
#include "base/scope_exit.hpp"
#include "benchmark/comparisons/fft_libraries.hpp"
#include "benchmark/comparisons/vkfft_library.hpp"

#include <algorithm>

namespace hiptune::benchmarks {
namespace {

using namespace vkfft;

void check(VkFFTResult status) {
    if (status != VKFFT_SUCCESS) fail(error_kind::limits, "VkFFT failed with status {}", static_cast<int>(status));
}

/// A plan for `batch` of the problem's transforms. VkFFT keeps the addresses of its members.
class application {
public:
    application(const fft::checked_problem& problem, std::size_t batch, stream_ref stream)
        : is_inverse_(problem.is_inverse()), stream_(static_cast<cudaStream_t>(stream.native)) {
        VkFFTConfiguration settings{};
        settings.device = &device_;
        settings.stream = &stream_;
        settings.num_streams = 1;
        settings.FFTdim = problem.rank();
        std::ranges::reverse_copy(problem->lengths, settings.size);
        settings.numberBatches = batch;
        settings.doublePrecision = problem->precision == fft_precision::double_ ? 1 : 0;
        settings.performR2C = problem.is_real() ? 1 : 0;
        (is_inverse_ ? settings.makeInversePlanOnly : settings.makeForwardPlanOnly) = 1;

        // VkFFT works in its `buffer`, which is complex. Out of place, its `inputBuffer` is the other array, which
        // for a real inverse is the output.
        settings.buffer = &output_;
        if (!problem->in_place) {
            settings.isInputFormatted = 1;
            settings.inputBufferStride[0] = settings.size[0];
            settings.inputBuffer = &input_;
            if (problem->transform == fft_transform::real_inverse) {
                settings.inverseReturnToInputBuffer = 1;
                std::swap(settings.buffer, settings.inputBuffer);
            }
        }
        // If this fails, VkFFT has already freed its resources.
        check(initializeVkFFT(&state_, settings));
    }
    application(const application&) = delete;
    application& operator=(const application&) = delete;
    ~application() { deleteVkFFT(&state_); }

    void execute(void* input, void* output) {
        input_ = input;
        output_ = output;
        VkFFTLaunchParams launch{};
        check(VkFFTAppend(&state_, is_inverse_ ? 1 : -1, &launch));
    }

    /// VkFFT maps the batch to the grid's y or z dimension, which is limited to 65,535 blocks.
    [[nodiscard]] std::size_t most_in_one_grid() const {
        constexpr std::size_t most_blocks = 65534;
        const VkFFTConfiguration& settings = state_.configuration;
        const VkFFTPlan& plan = is_inverse_ ? *state_.localFFTPlan_inverse : *state_.localFFTPlan;
        if (settings.FFTdim == 3)
            return std::max<std::size_t>(1, most_blocks / std::max(settings.size[1], settings.size[2]));
        const bool shares_blocks = settings.FFTdim == 1 && plan.numAxisUploads[0] == 1 && plan.multiUploadR2C == 0;
        return most_blocks * (shares_blocks ? plan.axes[0][0].axisBlock[1] : 1);
    }

private:
    bool is_inverse_;
    CUdevice device_ = 0; ///< This is only passed to the intercepted cuDeviceGetAttribute.
    cudaStream_t stream_;
    void* input_ = nullptr;
    void* output_ = nullptr;
    VkFFTApplication state_{};
};

/// With `listed`, the kernels are only appended to it, and not loaded.
fft_call plan_in_slices(const fft::checked_problem& problem, const device_info& target, stream_ref stream,
                        std::vector<kernel_source>* listed) {
    current = {&target, listed};
    const scope_exit end_session([] { current = {}; });
    const auto plan_for = [&](std::size_t batch) { return std::make_shared<application>(problem, batch, stream); };
    const std::size_t batch = problem->batch;
    const auto whole = plan_for(batch);
    const std::size_t most = whole->most_in_one_grid();
    if (batch <= most) return [whole](void* input, void* output) { whole->execute(input, output); };

    // For a larger batch, VkFFT splits the grid into equal parts, even into single blocks, and synchronizes between
    // them. That would measure the host, so it is given slices that each fit in one grid.
    const auto stride = [](const fft::tensor& side) { return side.distance() * side.element_bytes(); };
    return [=, slice = plan_for(most), rest = batch % most != 0 ? plan_for(batch % most) : nullptr,
            from = stride(problem.input()), to = stride(problem.output())](void* input, void* output) {
        for (std::size_t done = 0; done < batch; done += most)
            (batch - done >= most ? slice : rest)
                ->execute(static_cast<std::byte*>(input) + done * from,
                          static_cast<std::byte*>(output) + done * to);
    };
}

} // namespace

fft_call plan_vkfft(const fft::checked_problem& problem, const device_info& target, stream_ref stream) {
    if (cudaSetDevice(target.index) != cudaSuccess)
        fail(error_kind::launch, "VkFFT cannot use device {}", target.index);
    return plan_in_slices(problem, target, stream, nullptr);
}

std::vector<kernel_source> vkfft_kernels(const fft::checked_problem& problem, const device_info& target) {
    std::vector<kernel_source> listed;
    plan_in_slices(problem, target, {}, &listed);
    return listed;
}

} // namespace hiptune::benchmarks

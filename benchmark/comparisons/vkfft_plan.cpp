#include "base/fail.hpp"
#include "base/scope_exit.hpp"
#include "benchmark/comparisons/fft_libraries.hpp"
#include "benchmark/comparisons/vkfft_library.hpp"
#include "fft/fused/convolution_problem.hpp"
#include "fft/fused/dct_problem.hpp"

#include <algorithm>
#include <bit>

namespace hiptune::benchmarks {
namespace {

using namespace vkfft;

void check(VkFFTResult status) {
    if (status != VKFFT_SUCCESS) fail(error_kind::limits, "VkFFT failed with status {}", static_cast<int>(status));
}

void check(cudaError_t status) {
    if (status != cudaSuccess) fail(error_kind::launch, "VkFFT's set-up failed: {}", cudaGetErrorString(status));
}

/// What VkFFT is to compute for each item of a batch.
struct operation {
    VkFFTConfiguration settings{}; ///< They hold no addresses.
    bool is_inverse = false;
    std::size_t input_bytes = 0, output_bytes = 0;
    /// For a convolution, the filters' spectra, with one for each item of a launch.
    void* spectra = nullptr;
    std::size_t channels = 1; ///< A launch must hold a multiple of this many items.

    operation(const std::vector<std::size_t>& lengths, fft_precision precision) {
        settings.FFTdim = lengths.size();
        std::ranges::reverse_copy(lengths, settings.size);
        settings.doublePrecision = precision == fft_precision::double_ ? 1 : 0;
    }
};

/// A plan for `batch` items. VkFFT keeps the addresses of its members.
class application {
public:
    application(const operation& what, std::size_t batch, stream_ref stream)
        : what_(what), stream_(static_cast<cudaStream_t>(stream.native)) {
        VkFFTConfiguration settings = what.settings;
        settings.device = &device_;
        settings.stream = &stream_;
        settings.num_streams = 1;
        // In several dimensions, this version's convolution inverts the rows of only the first item of a batch. It
        // does handle all of an item's features, which have the same layout.
        const bool needs_features = settings.performConvolution != 0 && settings.FFTdim > 1;
        (needs_features ? settings.coordinateFeatures : settings.numberBatches) = batch;
        // VkFFT works in its `buffer`. Out of place, its `inputBuffer` is the other array, which for a real
        // inverse is the output.
        settings.buffer = &output_;
        settings.inputBuffer = &input_;
        settings.kernel = &what_.spectra;
        if (settings.inverseReturnToInputBuffer != 0) std::swap(settings.buffer, settings.inputBuffer);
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
        check(VkFFTAppend(&state_, what_.is_inverse ? 1 : -1, &launch));
    }

    /// VkFFT maps the batch to the grid's y or z dimension, which is limited to 65,535 blocks.
    [[nodiscard]] std::size_t most_in_one_grid() const {
        constexpr std::size_t most_blocks = 65534;
        const VkFFTConfiguration& settings = state_.configuration;
        const VkFFTPlan& plan = what_.is_inverse ? *state_.localFFTPlan_inverse : *state_.localFFTPlan;
        if (settings.FFTdim == 3)
            return std::max<std::size_t>(1, most_blocks / std::max(settings.size[1], settings.size[2]));
        const bool shares_blocks = settings.FFTdim == 1 && plan.numAxisUploads[0] == 1 &&
                                   plan.multiUploadR2C == 0 && settings.performConvolution == 0 &&
                                   settings.kernelConvolution == 0;
        return most_blocks * (shares_blocks ? plan.axes[0][0].axisBlock[1] : 1) / what_.channels * what_.channels;
    }

private:
    operation what_;
    CUdevice device_ = 0; ///< This is only passed to the intercepted cuDeviceGetAttribute.
    cudaStream_t stream_;
    void* input_ = nullptr;
    void* output_ = nullptr;
    VkFFTApplication state_{};
};

/// With `listed`, the kernels are only appended to it, and not loaded.
fft_call plan_in_slices(const operation& what, std::size_t batch, const device_info& target, stream_ref stream,
                        std::vector<kernel_source>* listed) {
    if (listed == nullptr) check(cudaSetDevice(target.index));
    current = {&target, listed};
    const scope_exit end_session([] { current = {}; });
    const auto plan_for = [&](std::size_t items) { return std::make_shared<application>(what, items, stream); };
    const auto whole = plan_for(batch);
    const std::size_t most = whole->most_in_one_grid();
    if (batch <= most) return [whole](void* input, void* output) { whole->execute(input, output); };

    // For a larger batch, VkFFT splits the grid into equal parts, even into single blocks, and synchronizes between
    // them. That would measure the host, so it is given slices that each fit in one grid.
    return [=, slice = plan_for(most), rest = batch % most != 0 ? plan_for(batch % most) : nullptr,
            from = what.input_bytes, to = what.output_bytes](void* input, void* output) {
        for (std::size_t done = 0; done < batch; done += most)
            (batch - done >= most ? slice : rest)
                ->execute(static_cast<std::byte*>(input) + done * from,
                          static_cast<std::byte*>(output) + done * to);
    };
}

operation transform_of(const fft::checked_problem& problem) {
    operation what(problem->lengths, problem->precision);
    what.is_inverse = problem.is_inverse();
    what.input_bytes = problem.input().distance() * problem.input().element_bytes();
    what.output_bytes = problem.output().distance() * problem.output().element_bytes();
    what.settings.performR2C = problem.is_real() ? 1 : 0;
    (what.is_inverse ? what.settings.makeInversePlanOnly : what.settings.makeForwardPlanOnly) = 1;
    if (!problem->in_place) {
        what.settings.isInputFormatted = 1;
        what.settings.inputBufferStride[0] = what.settings.size[0];
        what.settings.inverseReturnToInputBuffer = problem->transform == fft_transform::real_inverse ? 1 : 0;
    }
    return what;
}

operation dct_of(const fft::checked_dct& problem) {
    operation what({problem->shape.begin() + 1, problem->shape.end()}, problem.precision);
    what.input_bytes = what.output_bytes = problem.input.bytes() / problem->shape.front();
    what.settings.performDCT = static_cast<std::uint64_t>(problem->kind) + 1;
    what.settings.makeForwardPlanOnly = what.settings.isInputFormatted = 1;
    what.settings.inputBufferStride[0] = what.settings.size[0];
    return what;
}

void copy_rows(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t rows,
               stream_ref stream) {
    check(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, std::min(to_pitch, from_pitch), rows,
                            cudaMemcpyDeviceToDevice, static_cast<cudaStream_t>(stream.native)));
}

/// Copies the filters into the first rows of VkFFT's layout, and repeats those until the array is full.
void spread_filters(const fft::checked_convolution& problem, const void* filters, const buffer& rows,
                    std::size_t row_bytes, stream_ref stream) {
    const std::size_t count = problem.operand.elements() / problem->filter_lengths.back();
    rows.fill(0, stream);
    copy_rows(rows.data(), row_bytes, filters, problem.operand.bytes() / count, count, stream);
    for (std::size_t done = count * row_bytes; done < rows.bytes(); done *= 2)
        check(cudaMemcpyAsync(rows.data<std::byte>() + done, rows.data(), std::min(done, rows.bytes() - done),
                              cudaMemcpyDeviceToDevice, static_cast<cudaStream_t>(stream.native)));
}

/// This version of VkFFT multiplies each item of a batch by a spectrum of its own, so the filters are repeated. A
/// batch of real or padded signals must be convolved in place, in rows of the padded length.
fused_call plan_convolution(const fft::checked_convolution& problem, const fused_setting& setting) {
    const bool is_padded = !problem.axes().front().is_circular;
    std::vector<std::size_t> lengths = problem->lengths;
    if (is_padded) lengths.back() = std::bit_ceil(problem.axes().back().least_period());
    const std::size_t items = problem->batch * problem->channels;
    const std::size_t row_bytes = (problem->is_complex ? lengths.back() : lengths.back() / 2 + 1) *
                                  (problem.precision == fft_precision::double_ ? 16 : 8);
    const std::size_t item_bytes = fft::dense_array{lengths}.elements() / lengths.back() * row_bytes;

    operation filter(lengths, problem.precision);
    filter.channels = problem->channels;
    filter.settings.performR2C = problem->is_complex ? 0 : 1;
    operation what = filter;
    filter.input_bytes = filter.output_bytes = item_bytes;
    filter.settings.kernelConvolution = filter.settings.makeForwardPlanOnly = 1;
    const fft_call transform_filters =
        plan_in_slices(filter, items, setting.target, setting.stream, setting.listed);

    const bool is_in_place = is_padded || !problem->is_complex;
    what.input_bytes = what.output_bytes = item_bytes;
    VkFFTConfiguration& settings = what.settings;
    settings.performConvolution = settings.normalize = 1;
    settings.isInputFormatted = is_in_place ? 0 : 1;
    settings.inputBufferStride[0] = is_in_place ? 0 : lengths.back();
    settings.performZeropadding[0] = is_padded ? 1 : 0;
    settings.fft_zeropad_left[0] = problem->lengths.back();
    settings.fft_zeropad_right[0] = lengths.back();
    if (setting.listed != nullptr) return {plan_in_slices(what, items, setting.target, {}, setting.listed)};

    const stream_ref stream = setting.stream;
    const auto spectra = std::make_shared<buffer>(*setting.owner, items * item_bytes);
    spread_filters(problem, setting.operand, *spectra, row_bytes, stream);
    transform_filters(spectra->data(), spectra->data());
    setting.owner->synchronize(stream);
    what.spectra = spectra->data();
    const fft_call convolve = [spectra, call = plan_in_slices(what, items, setting.target, stream, nullptr)](
                                  void* input, void* output) { call(input, output); };
    if (!is_in_place) return {convolve};

    const auto work = std::make_shared<buffer>(*setting.owner, spectra->bytes());
    const std::size_t rows = work->bytes() / row_bytes;
    const std::size_t width = problem.input.bytes() / rows;
    return {
        [=](void* /*input*/, void* /*output*/) { convolve(work->data(), work->data()); },
        [=](void* input, void* /*output*/) { copy_rows(work->data(), row_bytes, input, width, rows, stream); },
        [=](void* /*input*/, void* output) { copy_rows(output, width, work->data(), row_bytes, rows, stream); }};
}

} // namespace

fft_call plan_vkfft(const fft::checked_problem& problem, const device_info& target, stream_ref stream) {
    return plan_in_slices(transform_of(problem), problem->batch, target, stream, nullptr);
}

std::vector<kernel_source> vkfft_kernels(const fft::checked_problem& problem, const device_info& target) {
    std::vector<kernel_source> listed;
    plan_in_slices(transform_of(problem), problem->batch, target, {}, &listed);
    return listed;
}

fused_call plan_fused_vkfft(const fft::fused_problem& problem, const fused_setting& setting) {
    if (const auto* convolution = dynamic_cast<const fft::checked_convolution*>(&problem))
        return plan_convolution(*convolution, setting);
    const auto& dct = dynamic_cast<const fft::checked_dct&>(problem);
    return {plan_in_slices(dct_of(dct), dct->shape.front(), setting.target, setting.stream, setting.listed)};
}

} // namespace hiptune::benchmarks

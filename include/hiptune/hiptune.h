#ifndef HIPTUNE_HIPTUNE_H
#define HIPTUNE_HIPTUNE_H

// The C99 interface to hiptune's FFTs, convolutions and histograms. Link with -lhiptune.
//
//     hiptune_fft_problem problem = {.struct_size = sizeof problem,
//                                    .rank = 1, .dims = {{.length = 1000}},
//                                    .batch_rank = 1, .batch_dims = {{.length = 4096}}};
//     hiptune_fft_plan* plan = NULL;
//     if (hiptune_fft_plan_create(device, &problem, &plan) != HIPTUNE_SUCCESS) puts(hiptune_last_error());
//     hiptune_fft_execute(plan, input, output, NULL, 0, stream);
//
// A struct that has `struct_size` may gain members at its end. Set that member to the struct's size and all others
// to 0, which is their default, before you fill it in. The library keeps no pointer to a struct.
//
// A stream is a cudaStream_t or a hipStream_t, and NULL is the null stream. Any function may be called from several
// threads at once, except that a handle must not be destroyed while another thread uses it. No function changes the
// thread's current device or CUDA context. A function that fails sets the handle that it would return to NULL.

// NOLINTBEGIN(modernize-*): this header is C.

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Errors and logging

/// Later releases may add codes, so treat any value but HIPTUNE_SUCCESS as a failure.
typedef enum hiptune_status {
    HIPTUNE_SUCCESS = 0,
    HIPTUNE_ERROR_INVALID_ARGUMENT = 1,
    HIPTUNE_ERROR_UNSUPPORTED = 2, ///< A flag or a member of a struct belongs to a newer release than this library.
    HIPTUNE_ERROR_NO_DEVICE = 3,   ///< The backend's libraries, its driver or the device are missing.
    HIPTUNE_ERROR_LIMITS = 4,    ///< The request is valid, but exceeds the memory or a limit of the device or host.
    HIPTUNE_ERROR_COMPILE = 5,   ///< The run-time compiler rejected a kernel.
    HIPTUNE_ERROR_DEVICE = 6,    ///< The device or its runtime failed.
    HIPTUNE_ERROR_IO = 7,        ///< A file could not be read or written.
    HIPTUNE_ERROR_NOT_TUNED = 8, ///< See HIPTUNE_FFT_TUNED_ONLY.
    HIPTUNE_ERROR_INTERNAL = 9   ///< A fault in hiptune itself.
} hiptune_status;

/// Returns the library's release, such as "0.1.0". The string is never freed.
const char* hiptune_version(void);

/// Returns the enumerator's name, such as "HIPTUNE_ERROR_LIMITS". The string is never freed.
const char* hiptune_status_name(int status);

/// Returns the cause of the calling thread's most recent failure, or "" if it has had none. The string is valid
/// until that thread's next failure. Its wording may change between releases.
const char* hiptune_last_error(void);

typedef enum hiptune_log_level {
    HIPTUNE_LOG_ERROR = 0,   ///< A call is about to return a failure.
    HIPTUNE_LOG_WARNING = 1, ///< Each distinct warning is given once in a process.
    HIPTUNE_LOG_INFO = 2     ///< A plan was made. The message has its config and where that came from.
} hiptune_log_level;

/// `message` is valid until the callback returns. The callback may run on any thread, but on only one at a time. It
/// must not call hiptune or throw.
typedef void (*hiptune_log_callback)(hiptune_log_level level, const char* message, void* user);

/// Sends all of the process's messages to `callback`, and none to stderr. NULL restores the default, which prints
/// warnings to stderr and drops the rest. Once this returns, the previous callback is no longer running.
void hiptune_set_log_callback(hiptune_log_callback callback, void* user);

// Devices and their memory

typedef struct hiptune_device hiptune_device;

/// As an index, this is the calling thread's current device, or device 0 if it has none. On CUDA, the handle then
/// uses the thread's current context, even one from cuCtxCreate, which must outlive the handle and its plans.
#define HIPTUNE_CURRENT_DEVICE (-1)

/// Opens device number `index` of `backend`, which is "cuda", "hip", "cpu", or "auto" or NULL. It loads the
/// vendor's libraries if this is their first use. On CUDA, an index selects the device's primary context.
///
/// "auto" takes the backend in HIPTUNE_BACKEND if that is set, and otherwise the first that has a GPU, discrete
/// ones first. With no GPU it returns HIPTUNE_ERROR_NO_DEVICE: the "cpu" emulator is used only if it is named.
hiptune_status hiptune_device_open(const char* backend, int index, hiptune_device** device);

/// Releases the handle, which may be NULL. Plans keep their device open, so they remain valid.
void hiptune_device_close(hiptune_device* device);

/// The strings are valid until the device is closed.
typedef struct hiptune_device_info {
    size_t struct_size;
    const char* backend; ///< "cuda", "hip" or "cpu".
    const char* name;    ///< The GPU's model.
    const char* target;  ///< What kernels are compiled for, such as "sm_90".
    int64_t index;
    size_t memory_bytes;
} hiptune_device_info;

/// Fills in `info`, whose `struct_size` the caller has set.
hiptune_status hiptune_device_get_info(const hiptune_device* device, hiptune_device_info* info);

/// Allocates device memory, or gives NULL for 0 bytes. It may be called while a stream is capturing a graph. Plans
/// accept memory from cudaMalloc and hipMalloc too, so only a program that has neither needs this.
hiptune_status hiptune_malloc(const hiptune_device* device, size_t bytes, void** memory);

/// Frees memory from hiptune_malloc() on the same device, which may wait for the device. `memory` may be NULL.
hiptune_status hiptune_free(const hiptune_device* device, void* memory);

/// Copies in any direction between the host and the device, in order on `stream`, and waits for the copy.
hiptune_status hiptune_memcpy(const hiptune_device* device, void* destination, const void* source, size_t bytes,
                              void* stream);

/// Waits for all work on `stream`, and returns HIPTUNE_ERROR_DEVICE if any of it failed.
hiptune_status hiptune_synchronize(const hiptune_device* device, void* stream);

// What every plan reports

typedef enum hiptune_config_origin {
    HIPTUNE_ORIGIN_COMPUTED_DEFAULT = 0,
    HIPTUNE_ORIGIN_SHIPPED_TABLE = 1,
    HIPTUNE_ORIGIN_USER_TABLE = 2
} hiptune_config_origin;

typedef struct hiptune_plan_info {
    size_t struct_size;
    size_t work_bytes;  ///< The work memory that one execution needs.
    const char* config; ///< JSON, as in the tuned tables. It is valid until the plan is destroyed.
    int64_t origin;     ///< A hiptune_config_origin.
} hiptune_plan_info;

// FFTs. They are not normalized, and the forward transform has the negative exponent.

typedef struct hiptune_fft_plan hiptune_fft_plan;

#define HIPTUNE_FFT_MAX_RANK 8

/// The complex array of a real transform has length / 2 + 1 elements along dims[rank - 1].
typedef enum hiptune_fft_transform {
    HIPTUNE_FFT_COMPLEX_FORWARD = 0,
    HIPTUNE_FFT_COMPLEX_INVERSE = 1,
    HIPTUNE_FFT_REAL_FORWARD = 2,
    HIPTUNE_FFT_REAL_INVERSE = 3
} hiptune_fft_transform;

/// Half is a storage format: the arithmetic is done in float.
typedef enum hiptune_fft_precision {
    HIPTUNE_FFT_SINGLE = 0,
    HIPTUNE_FFT_DOUBLE = 1,
    HIPTUNE_FFT_HALF = 2
} hiptune_fft_precision;

typedef enum hiptune_fft_flag {
    /// The input and the output are the same array.
    HIPTUNE_FFT_IN_PLACE = 1,
    /// The plan allocates no work memory, and each execution must be given some.
    HIPTUNE_FFT_CALLER_WORK = 2,
    /// The arrays may be aligned to one scalar instead of two. The plan then compiles a second set of kernels.
    HIPTUNE_FFT_UNALIGNED = 4,
    /// Unless a tuned table has an entry for this problem, or for one so similar that its timing carries over,
    /// compile nothing and return HIPTUNE_ERROR_NOT_TUNED.
    HIPTUNE_FFT_TUNED_ONLY = 8
} hiptune_fft_flag;

/// One dimension of both arrays, as in FFTW's guru interface. A stride counts elements of that array's own type,
/// real or complex, and may be negative. The pointers always lead to the element whose indices are all 0.
typedef struct hiptune_fft_dimension {
    int64_t length; ///< For a real transform, the length of the real array.
    int64_t input_stride;
    int64_t output_stride;
} hiptune_fft_dimension;

/// If every stride is 0, both arrays are contiguous and row-major, with the batch dimensions outermost. In place,
/// real rows are then padded to 2 (length / 2 + 1) scalars. Otherwise, every stride is taken as it is given.
///
/// Out of place, the input may overlap itself, and a stride of 0 broadcasts it. The output must never overlap
/// itself. A batch dimension of length 0 is valid, and its plan does nothing. Complex numbers are interleaved.
typedef struct hiptune_fft_problem {
    size_t struct_size;
    int32_t transform;  ///< A hiptune_fft_transform.
    int32_t precision;  ///< A hiptune_fft_precision.
    int32_t rank;       ///< How many of `dims` are used, from 1 to 8.
    int32_t batch_rank; ///< How many of `batch_dims` are used, from 0 to 8. With 0 there is one transform.
    hiptune_fft_dimension dims[HIPTUNE_FFT_MAX_RANK];       ///< The dimensions to transform.
    hiptune_fft_dimension batch_dims[HIPTUNE_FFT_MAX_RANK]; ///< The dimensions over which it is repeated.
    double scale;                                           ///< Multiplies the result. 0 stands for 1.
    uint64_t flags;                                         ///< The bitwise or of any hiptune_fft_flag values.
} hiptune_fft_problem;

/// Gives the work memory that a plan for this problem would need, without compiling, allocating on the device or
/// recording anything. It checks the problem as hiptune_fft_plan_create() does. The answer holds until the tuned
/// tables or the device's cost model change.
hiptune_status hiptune_fft_work_bytes(const hiptune_device* device, const hiptune_fft_problem* problem,
                                      size_t* work_bytes);

/// Chooses a config, compiles its kernels unless they are cached, and allocates their tables and the work memory.
/// That takes up to a few seconds. It may be called while a stream is capturing a graph. If HIPTUNE_RECORD names a
/// workload file, the problem is added to it, even if the result is HIPTUNE_ERROR_NOT_TUNED.
hiptune_status hiptune_fft_plan_create(const hiptune_device* device, const hiptune_fft_problem* problem,
                                       hiptune_fft_plan** plan);

/// Frees the plan, which may be NULL. Its executions must have finished, and this may wait for the device. A graph
/// that has captured the plan keeps its kernels, tables and own work memory alive.
void hiptune_fft_plan_destroy(hiptune_fft_plan* plan);

/// Fills in `info`, whose `struct_size` the caller has set.
hiptune_status hiptune_fft_plan_get_info(const hiptune_fft_plan* plan, hiptune_plan_info* info);

/// Queues the transform on `stream`. It does not compile, allocate device memory or wait, and it can be captured in
/// a graph. Both arrays must be aligned to two scalars, unless the plan has HIPTUNE_FFT_UNALIGNED. In place they
/// must be the same. Out of place they must not overlap, and the input is not changed.
///
/// `work` is `work_bytes` of device memory, aligned to 16 bytes, or NULL for the plan's own. Executions that may
/// overlap on the device, because they are on different streams or in graphs, must not share work memory.
///
/// After HIPTUNE_ERROR_DEVICE, a part of the transform may have been queued. After any other failure, nothing has.
hiptune_status hiptune_fft_execute(const hiptune_fft_plan* plan, const void* input, void* output, void* work,
                                   size_t work_bytes, void* stream);

// Convolutions, short-time Fourier transforms and cosine transforms, which fuse an FFT with the work around it.
// Their arrays are contiguous and row-major. convolution.hpp, stft.hpp and dct.hpp have the definitions.

typedef struct hiptune_fused_plan hiptune_fused_plan;

/// Which results are kept along an axis with n samples and k taps.
typedef enum hiptune_convolution_mode {
    HIPTUNE_CONVOLUTION_FULL = 0,    ///< All n + k - 1.
    HIPTUNE_CONVOLUTION_SAME = 1,    ///< The n in the middle of those.
    HIPTUNE_CONVOLUTION_VALID = 2,   ///< The n - k + 1 that need no sample beyond the signal's ends.
    HIPTUNE_CONVOLUTION_CAUSAL = 3,  ///< The first n.
    HIPTUNE_CONVOLUTION_CIRCULAR = 4 ///< The n results for a signal that repeats.
} hiptune_convolution_mode;

/// The input has the shape [batch][channels][lengths...], and the filters have [channels][filter_lengths...].
typedef struct hiptune_convolution_problem {
    size_t struct_size;
    int32_t rank; ///< From 1 to 3.
    int32_t mode; ///< A hiptune_convolution_mode.
    int64_t lengths[3];
    int64_t filter_lengths[3];
    int64_t batch;      ///< At least 1.
    int64_t channels;   ///< Each has a filter of its own. 0 stands for 1.
    int32_t is_complex; ///< If it is not 0, the signals and the filters are complex.
    int32_t correlates; ///< If it is not 0, the filter is reversed and conjugated.
    int64_t precision;  ///< HIPTUNE_FFT_SINGLE or HIPTUNE_FFT_DOUBLE.
} hiptune_convolution_problem;

/// Any choice but the last centres the frames, by extending the signal by frame / 2 at both ends.
typedef enum hiptune_stft_padding {
    HIPTUNE_STFT_REFLECT = 0,
    HIPTUNE_STFT_ZEROS = 1,
    HIPTUNE_STFT_CIRCULAR = 2,
    HIPTUNE_STFT_NO_PADDING = 3
} hiptune_stft_padding;

typedef enum hiptune_stft_output {
    HIPTUNE_STFT_COMPLEX = 0,
    HIPTUNE_STFT_MAGNITUDE = 1,
    HIPTUNE_STFT_POWER = 2
} hiptune_stft_output;

/// The real input has the shape [batch][samples], and the output has [batch][frames][frame / 2 + 1]. There are
/// 1 + (padded samples - frame) / hop frames.
typedef struct hiptune_stft_problem {
    size_t struct_size;
    int64_t samples;
    int64_t frame;
    int64_t hop;
    int64_t window;    ///< The window's length, or 0 for none. A shorter window is centred in the frame.
    int64_t batch;     ///< At least 1.
    int32_t padding;   ///< A hiptune_stft_padding.
    int32_t output;    ///< A hiptune_stft_output.
    double scale;      ///< Multiplies the complex spectrum. 0 stands for 1.
    int64_t precision; ///< HIPTUNE_FFT_SINGLE or HIPTUNE_FFT_DOUBLE.
} hiptune_stft_problem;

typedef enum hiptune_dct_kind {
    HIPTUNE_DCT1 = 1,
    HIPTUNE_DCT2 = 2,
    HIPTUNE_DCT3 = 3,
    HIPTUNE_DCT4 = 4,
    HIPTUNE_DST1 = 5,
    HIPTUNE_DST2 = 6,
    HIPTUNE_DST3 = 7,
    HIPTUNE_DST4 = 8
} hiptune_dct_kind;

/// The norms of scipy.fft.
typedef enum hiptune_dct_norm {
    HIPTUNE_DCT_BACKWARD = 0,
    HIPTUNE_DCT_ORTHO = 1,
    HIPTUNE_DCT_FORWARD = 2
} hiptune_dct_norm;

typedef struct hiptune_dct_problem {
    size_t struct_size;
    int32_t kind;      ///< A hiptune_dct_kind. It has no default.
    int32_t norm;      ///< A hiptune_dct_norm.
    int32_t precision; ///< HIPTUNE_FFT_SINGLE or HIPTUNE_FFT_DOUBLE.
    int32_t rank;      ///< How many lengths of `shape` are used, from 1 to 16.
    int64_t shape[16]; ///< Of the real input and of the output.
    uint64_t axes;     ///< Bit i is set if axis i is transformed, for up to 8 axes. 0 stands for all.
} hiptune_dct_problem;

/// Each chooses a config, compiles its kernels unless they are cached, and allocates the tables and the work
/// memory.
hiptune_status hiptune_convolution_plan_create(const hiptune_device* device,
                                               const hiptune_convolution_problem* problem,
                                               hiptune_fused_plan** plan);
hiptune_status hiptune_stft_plan_create(const hiptune_device* device, const hiptune_stft_problem* problem,
                                        hiptune_fused_plan** plan);
hiptune_status hiptune_dct_plan_create(const hiptune_device* device, const hiptune_dct_problem* problem,
                                       hiptune_fused_plan** plan);

/// These two are like hiptune_fft_plan_destroy() and hiptune_fft_plan_get_info().
void hiptune_fused_plan_destroy(hiptune_fused_plan* plan);
hiptune_status hiptune_fused_plan_get_info(const hiptune_fused_plan* plan, hiptune_plan_info* info);

/// Queues the transform of a convolution's filters into the plan's own memory. It must be called before the first
/// execution, and may be called again. The caller must order it with the executions, as one stream does.
hiptune_status hiptune_convolution_set_filter(const hiptune_fused_plan* plan, const void* filters, void* work,
                                              size_t work_bytes, void* stream);

/// Queues the plan on `stream`, with the rules of hiptune_fft_execute() for `work` and for graphs. `window` is a
/// device array for an STFT that has one, and otherwise NULL. All arrays must be aligned to two scalars and must
/// not overlap, except that a cosine or sine transform may have one array as both its input and its output.
hiptune_status hiptune_fused_execute(const hiptune_fused_plan* plan, const void* input, const void* window,
                                     void* output, void* work, size_t work_bytes, void* stream);

// Histograms. Bins are half-open, and samples outside them, NaN included, are dropped.

typedef struct hiptune_histogram_plan hiptune_histogram_plan;

#define HIPTUNE_HISTOGRAM_MAX_CHANNELS 4

typedef enum hiptune_sample_type {
    HIPTUNE_SAMPLE_INT8 = 1,
    HIPTUNE_SAMPLE_UINT8 = 2,
    HIPTUNE_SAMPLE_INT16 = 3,
    HIPTUNE_SAMPLE_UINT16 = 4,
    HIPTUNE_SAMPLE_INT32 = 5,
    HIPTUNE_SAMPLE_UINT32 = 6,
    HIPTUNE_SAMPLE_INT64 = 7,
    HIPTUNE_SAMPLE_HALF = 8,
    HIPTUNE_SAMPLE_FLOAT = 9,
    HIPTUNE_SAMPLE_DOUBLE = 10,
    HIPTUNE_SAMPLE_UINT64 = 11,
    HIPTUNE_SAMPLE_BFLOAT16 = 12
} hiptune_sample_type;

typedef enum hiptune_histogram_spacing {
    HIPTUNE_HISTOGRAM_EVEN = 0, ///< Bins of equal width. The values are the first and the last level.
    HIPTUNE_HISTOGRAM_RANGE = 1 ///< The values are all of the levels.
} hiptune_histogram_spacing;

/// Says whether the active channels are the two or three coordinates of one joint histogram.
typedef enum hiptune_histogram_joint {
    HIPTUNE_HISTOGRAM_SEPARATE = 0,    ///< Each channel has a histogram of its own.
    HIPTUNE_HISTOGRAM_INTERLEAVED = 1, ///< The coordinates are the first samples of a pixel.
    HIPTUNE_HISTOGRAM_PLANAR = 2       ///< Each coordinate has an array of its own.
} hiptune_histogram_joint;

/// The edges of one channel's bins. Even levels must be finite and increasing. Range levels may be infinite or
/// repeated, but must not decrease. Set one of the two pointers. It leads to host memory, which is copied.
typedef struct hiptune_histogram_levels {
    int64_t count; ///< The number of bins plus one.
    const double* values;
    /// For levels that a double cannot hold. With HIPTUNE_SAMPLE_UINT64 they are read as uint64_t.
    const int64_t* integer_values;
} hiptune_histogram_levels;

typedef struct hiptune_histogram_problem {
    size_t struct_size;
    int32_t sample_type;     ///< A hiptune_sample_type. It has no default.
    int32_t spacing;         ///< A hiptune_histogram_spacing.
    int32_t channels;        ///< The samples in a pixel, up to 4. 0 stands for 1.
    int32_t active_channels; ///< How many of the first channels are counted. 0 stands for all.
    hiptune_histogram_levels levels[HIPTUNE_HISTOGRAM_MAX_CHANNELS]; ///< One for each active channel.
    int64_t counter_bits;   ///< 32 or 64, and 0 stands for 32. An input of 2^32 or more pixels needs 64.
    size_t expected_pixels; ///< Selects the config that was tuned for this size. 0 means a large input.
    const char* data_tag;   ///< Selects a config that was tuned on your own data under this tag. It may be NULL.
    /// A hiptune_histogram_joint. The output of a joint histogram is one row-major array of up to 2^28 bins.
    int32_t joint;
    /// In a joint histogram with HIPTUNE_HISTOGRAM_EVEN, bit i gives axis i range levels instead.
    uint32_t range_axes;
    /// The hiptune_sample_type of the weights, or 0 for none. Weights need a joint problem or one active channel.
    /// Integer weights give int64_t sums, modulo 2^64. Other weights give doubles: the exact sum, rounded once.
    int32_t weight_type;
    int32_t accumulate; ///< If it is 1, an execution adds to the output instead of overwriting it.
} hiptune_histogram_problem;

/// Chooses a config, compiles its kernels unless they are cached, and uploads any range levels. The plan can count
/// an input of any size. Only with floating-point weights does it need work memory, and it allocates none.
hiptune_status hiptune_histogram_plan_create(const hiptune_device* device, const hiptune_histogram_problem* problem,
                                             hiptune_histogram_plan** plan);

/// Frees the plan, which may be NULL. Its executions must have finished, and this may wait for the device. A graph
/// that has captured the plan keeps its kernels and levels alive.
void hiptune_histogram_plan_destroy(hiptune_histogram_plan* plan);

/// Fills in `info`, whose `struct_size` the caller has set.
hiptune_status hiptune_histogram_plan_get_info(const hiptune_histogram_plan* plan, hiptune_plan_info* info);

/// Queues the histogram of `rows` rows of `columns` pixels on `stream`. It does not compile, allocate device memory
/// or wait, and it can be captured in a graph. A flat array is one row, and its `row_stride_bytes` may be 0.
///
/// `counters` is a host array with a device pointer for each active channel. Each leads to one counter for each
/// bin, and those counters are overwritten unless the problem has `accumulate`.
hiptune_status hiptune_histogram_execute(const hiptune_histogram_plan* plan, const void* samples, size_t columns,
                                         size_t rows, size_t row_stride_bytes, void* const* counters, void* stream);

/// Queues a joint or weighted histogram of `points` points, and otherwise works like hiptune_histogram_execute.
/// `coordinates` is a host array with a device pointer for each axis if they are planar, and otherwise with one.
/// `weights` is NULL unless the problem has a `weight_type`. `output` has one counter or sum for each bin.
///
/// `work` is `work_bytes` of device memory, aligned to 16 bytes, that no overlapping execution uses. It must have
/// the size that hiptune_histogram_plan_get_info gives, and may be NULL if that is 0.
hiptune_status hiptune_histogram_execute_points(const hiptune_histogram_plan* plan, const void* const* coordinates,
                                                const void* weights, size_t points, void* output, void* work,
                                                size_t work_bytes, void* stream);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*)

#endif

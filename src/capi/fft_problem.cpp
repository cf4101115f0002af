#include "capi/fft_problem.hpp"

#include "base/ranges.hpp"
#include "capi/sized_struct.hpp"

#include <span>

namespace hiptune::capi {
namespace {

static_assert(HIPTUNE_FFT_MAX_RANK <= fft::max_rank);

constexpr std::uint64_t known_flags =
    HIPTUNE_FFT_IN_PLACE | HIPTUNE_FFT_CALLER_WORK | HIPTUNE_FFT_UNALIGNED | HIPTUNE_FFT_TUNED_ONLY;

fft_transform transform_of(std::int32_t given) {
    switch (given) {
    case HIPTUNE_FFT_COMPLEX_FORWARD: return fft_transform::complex_forward;
    case HIPTUNE_FFT_COMPLEX_INVERSE: return fft_transform::complex_inverse;
    case HIPTUNE_FFT_REAL_FORWARD: return fft_transform::real_forward;
    case HIPTUNE_FFT_REAL_INVERSE: return fft_transform::real_inverse;
    default: refuse("transform is {}, which is not a hiptune_fft_transform", given);
    }
}

std::vector<fft_dimension> dimensions_of(std::span<const hiptune_fft_dimension> given, std::string_view member,
                                         std::int64_t min_length) {
    std::vector<fft_dimension> dims;
    for (const auto& [length, input_stride, output_stride] : given) {
        if (length < min_length)
            refuse("{}[{}].length is {}, and it must be at least {}", member, dims.size(), length, min_length);
        dims.push_back({static_cast<std::size_t>(length), input_stride, output_stride});
    }
    return dims;
}

/// Restates a problem that has no strides in the form that stands for contiguous arrays.
void make_contiguous(fft_problem& problem) {
    problem.lengths = mapped(problem.dims, &fft_dimension::length);
    // Axes of length 1 are dropped from `dims` but not from `lengths`, and both forms must find the same tuned
    // entry.
    const bool is_real =
        problem.transform == fft_transform::real_forward || problem.transform == fft_transform::real_inverse;
    const std::size_t last = problem.lengths.back();
    problem.lengths.pop_back();
    std::erase(problem.lengths, 1);
    if (last > 1 || is_real || problem.lengths.empty()) problem.lengths.push_back(last);

    const std::vector<std::size_t> counts = mapped(problem.batch_dims, &fft_dimension::length);
    problem.batch = std::ranges::count(counts, 0) > 0 ? 0 : 1;
    for (const std::size_t count : counts)
        if (__builtin_mul_overflow(problem.batch, count, &problem.batch))
            refuse("the batch reaches past 2^48 elements");
    problem.dims.clear();
    problem.batch_dims.clear();
}

} // namespace

fft_precision precision_of(std::int64_t given) {
    switch (given) {
    case HIPTUNE_FFT_SINGLE: return fft_precision::single;
    case HIPTUNE_FFT_DOUBLE: return fft_precision::double_;
    case HIPTUNE_FFT_HALF: return fft_precision::half;
    default: refuse("precision is {}, which is not a hiptune_fft_precision", given);
    }
}

fft_request read_fft_problem(const hiptune_fft_problem* given) {
    const hiptune_fft_problem known = read_struct(given, "problem");
    if ((known.flags & ~known_flags) != 0)
        throw status_error(HIPTUNE_ERROR_UNSUPPORTED,
                           fmt::format("flags has the bits {:#x}, which hiptune {} does not know",
                                       known.flags & ~known_flags, hiptune_version()));
    if (known.rank < 1 || known.rank > HIPTUNE_FFT_MAX_RANK)
        refuse("rank is {}, and it must be from 1 to {}", known.rank, HIPTUNE_FFT_MAX_RANK);
    if (known.batch_rank < 0 || known.batch_rank > HIPTUNE_FFT_MAX_RANK)
        refuse("batch_rank is {}, and it must be from 0 to {}", known.batch_rank, HIPTUNE_FFT_MAX_RANK);
    if (known.batch_rank == 0 && known.batch_dims[0].length > 1)
        refuse("batch_dims[0].length is {}, but batch_rank is 0", known.batch_dims[0].length);

    fft_problem problem{.transform = transform_of(known.transform),
                        .precision = precision_of(known.precision),
                        .in_place = (known.flags & HIPTUNE_FFT_IN_PLACE) != 0,
                        .scale = known.scale == 0 ? 1 : known.scale,
                        .dims = dimensions_of(std::span(known.dims).first(known.rank), "dims", 1),
                        .batch_dims =
                            dimensions_of(std::span(known.batch_dims).first(known.batch_rank), "batch_dims", 0)};
    const auto has_stride = [](const fft_dimension& dim) {
        return dim.input_stride != 0 || dim.output_stride != 0;
    };
    if (std::ranges::none_of(problem.dims, has_stride) && std::ranges::none_of(problem.batch_dims, has_stride))
        make_contiguous(problem);
    return {fft::checked_problem(std::move(problem)), known.flags};
}

} // namespace hiptune::capi

#include "base/strings.hpp"
#include "benchmark/fft_bench/bench_problem.hpp"
#include "runtime/backend.hpp"

#include <hiptune/kernels/half_conversion.hpp>

#include <cstring>

namespace hiptune::benchmarks {
namespace {

using distributed::side_kind;

template <class T>
T load(const std::byte* from) {
    T stored{};
    std::memcpy(&stored, from, sizeof stored);
    return stored;
}

/// Formats a scalar with the fewest digits that identify its value.
std::string scalar_text(const std::byte* from, unsigned bytes) {
    if (bytes == 8) return fmt::format("{}", load<double>(from));
    return fmt::format("{}", bytes == 4 ? load<float>(from) : host::to_float(load<gpu::half>(from)));
}

void print_brick(const device& owner, const distributed::placed_brick& brick, fft_array array) {
    const fft::tensor& shape = brick.shape;
    const auto memory = distributed::array_memory::of_brick(array, shape);
    const auto download = [&](const std::byte* part) {
        std::vector<std::byte> copy(
            part == nullptr ? 0 : (shape.span() - 1) * memory.element_bytes + memory.scalar_bytes);
        if (part != nullptr) owner.driver().copy(copy.data(), part, copy.size(), {});
        owner.synchronize();
        return copy;
    };
    const std::vector<std::byte> real = download(memory.first);
    const std::vector<std::byte> imaginary = download(memory.imaginary);
    const distributed::coordinates lengths = brick.region.lengths();
    for (std::size_t row = 0; row < brick.region.elements() / lengths.back(); ++row) {
        distributed::coordinates place = brick.region.lower;
        std::size_t first = 0;
        for (std::size_t axis = lengths.size() - 1, rest = row; axis-- > 0; rest /= lengths[axis]) {
            place[axis] += rest % lengths[axis];
            first += rest % lengths[axis] * (axis == 0 ? shape.distance() : shape.strides[axis - 1]);
        }
        std::string line = fmt::format("[{}]", join(place, " "));
        for (std::size_t n = 0; n < lengths.back(); ++n) {
            const std::size_t at = (first + n * shape.strides.back()) * memory.element_bytes;
            const std::string x = scalar_text(&real[at], shape.scalar_bytes);
            line +=
                shape.real ? " " + x : fmt::format(" ({},{})", x, scalar_text(&imaginary[at], shape.scalar_bytes));
        }
        fmt::print("{}\n", line);
    }
}

} // namespace

void print_parameters(const distributed::request& asked, const device_info& home) {
    const distributed::split_problem problem(asked, home.index);
    const fft::checked_problem& whole = problem.whole();
    fmt::print("device: {} {}, {}\n", home.backend, home.index, home.name);
    fmt::print("transform: {}, {}, {}\n", fft::transform_names.at(static_cast<std::size_t>(whole->transform)),
               fft::precision_names.at(static_cast<std::size_t>(whole->precision)),
               whole->in_place ? "in place" : "out of place");
    fmt::print("length: {}\nbatch: {}\nscale: {}\ncallbacks: {}\n", join(whole->lengths, " "), whole->batch,
               whole->scale, asked.sample_callbacks ? "load and store" : "none");
    for (const side_kind which : {side_kind::input, side_kind::output})
        for (std::size_t index = 0; index < problem.bricks(which).size(); ++index) {
            const auto& [region, shape, holder] = problem.bricks(which)[index];
            fmt::print(
                "{} brick {}: device {}, lower {}, upper {}, distance {}, stride {}, offset {}, {} of {} bytes\n",
                name_of(which), index, holder, join(region.lower, " "), join(region.upper, " "), shape.distance(),
                join(shape.strides, " "),
                shape.planar ? fmt::format("{} {}", shape.offset, shape.imaginary_offset)
                             : std::to_string(shape.offset),
                shape.planar ? "2 planar buffers" : "1 buffer", grouped(problem.buffer_bytes(which, index)));
        }
    if (asked.is_split()) fmt::print("{}", describe(distributed::make_schedule(problem)));
}

void print_values(const bench_run& run, side_kind which) {
    fmt::print("GPU {}:\n", name_of(which));
    const std::vector<fft_array> arrays = run.data().arrays(which == side_kind::output);
    for (std::size_t index = 0; index < arrays.size(); ++index) {
        const distributed::placed_brick& brick = run.problem().bricks(which)[index];
        if (arrays.size() > 1) fmt::print("brick {} on device {}:\n", index, brick.device);
        print_brick(run.devices().at(brick.device), brick, arrays[index]);
    }
}

} // namespace hiptune::benchmarks

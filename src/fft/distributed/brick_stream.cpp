#include "fft/distributed/brick_stream.hpp"

#include "base/fail.hpp"
#include "embedded/box_copy_kernel.hpp"
#include "fft/distributed/box_copy_arguments.hpp"
#include "runtime/backend.hpp"

#include <algorithm>
#include <numeric>

namespace hiptune::distributed {

array_memory array_memory::of_brick(fft_array array, const fft::tensor& shape) {
    const auto start = [&](const void* pointer, std::size_t offset) {
        if (pointer == nullptr) refuse("a brick's pointer is null, and a planar one needs two");
        return static_cast<std::byte*>(const_cast<void*>(pointer)) + offset * shape.array_element_bytes();
    };
    std::byte* const first = start(array.data, shape.offset);
    if (!shape.planar) return interleaved(first, shape.scalar_bytes, shape.real);
    return {first, start(array.imaginary, shape.imaginary_offset), shape.scalar_bytes, shape.scalar_bytes};
}

array_memory array_memory::interleaved(std::byte* first, unsigned scalar_bytes, bool real) {
    const bool has_imaginary = !real && first != nullptr;
    return {first, has_imaginary ? first + scalar_bytes : nullptr, scalar_bytes,
            real ? scalar_bytes : 2 * scalar_bytes};
}

kernel_source box_copy_source(fft_precision work_precision) {
    return {"box_copy_kernel",
            fmt::format("{}\nHIPTUNE_KERNEL(256, 1) box_copy_kernel(hiptune::gpu::box_copy::arguments box) {{ "
                        "hiptune::gpu::box_copy::run<{}>(box); }}\n",
                        embedded::box_copy_kernel, work_precision == fft_precision::double_ ? "double" : "float")};
}

marker::marker(const device& owner)
    : owner_(owner),
      event_(owner.driver().create_event(false), [owner](void* handle) { owner.driver().destroy_event(handle); }) {}

void marker::set(stream_ref stream) const { owner_.driver().record_event(event_.get(), stream); }

void marker::hold_back(const device& waiting, stream_ref stream) const {
    waiting.driver().wait_for_event(event_.get(), stream);
}

brick_stream::brick_stream(const device& on, kernel box_copy, const brick_stream_needs& needs)
    : owner(on), queue(on), done(on), copier(std::move(box_copy)), work_input(on, needs.work_bytes),
      work_output(on, needs.work_bytes), outgoing(on, needs.send_bytes), incoming(on, needs.receive_bytes) {}

void brick_stream::copy_box(const view& from, const array_memory& source, const view& to,
                            const array_memory& destination) const {
    const coordinates lengths = to.region.lengths();
    // In the order of the destination, so that writes coalesce.
    std::vector<std::size_t> order(lengths.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t axis) { return to.strides[axis]; });
    const auto place_of = [&](const view& part, const array_memory& memory) {
        const auto advanced = [&](std::byte* array) {
            return array == nullptr ? nullptr : reinterpret_cast<char*>(array) + part.start * memory.element_bytes;
        };
        gpu::box_copy::place place{
            advanced(memory.first), advanced(memory.imaginary), {}, memory.scalar_bytes == 2};
        for (std::size_t i = 0; i < order.size(); ++i)
            place.byte_strides[i] = part.strides[order[i]] * memory.element_bytes;
        return place;
    };
    gpu::box_copy::arguments box{
        place_of(from, source), place_of(to, destination), {1, 1, 1, 1}, to.region.elements(), from.conjugated};
    for (std::size_t i = 0; i < order.size(); ++i) box.lengths[i] = lengths[order[i]];

    const device_info& info = owner.info();
    const auto blocks =
        static_cast<unsigned>(std::min<std::size_t>((box.elements + 255) / 256, 8 * info.multiprocessors));
    copier.launch(info.is_gpu() ? launch_shape{blocks, 256} : launch_shape{2, 32}, queue, box);
}

} // namespace hiptune::distributed

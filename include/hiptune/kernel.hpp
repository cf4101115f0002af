#pragma once

// Kernels compiled at run time.
//
//     hiptune::kernel twice(gpu, {"twice", "HIPTUNE_KERNEL(64, 1) twice(float* x) { x[threadIdx.x] *= 2; }"});
//     twice.launch({.grid = 1, .block = 64}, stream, data.data<float>());

#include <hiptune/device.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hiptune {

/// A kernel's source, which is HIP or CUDA C++. The device prelude (hiptune/kernels/prelude.hpp) is put in front of
/// it.
struct kernel_source {
    /// The kernel to launch, as C++ names it: "scale", or "image::scale<float, 4>". It need not be extern "C".
    std::string name;
    std::string text;
    /// The compiler's options. -D, -U, -I, -std and fast math work on every backend. Other options go to NVRTC or
    /// hipRTC as they are, and the cpu backend ignores them.
    std::vector<std::string> options = {};
    /// The path that compile errors name. Included files are looked for in its folder, and then in those of -I.
    /// Their contents are part of the cache key.
    std::string file = {};
    /// The __constant__ and __device__ variables that kernel::set_symbol() may fill.
    std::vector<std::string> symbols = {};

    /// Reads the text from a file. Throws hiptune::error of the kind `io` if it cannot be read.
    static kernel_source from_file(std::string name, std::string path);
};

/// The size of a grid in blocks, or of a block in threads, like dim3.
struct extent {
    extent(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1) : x(along_x), y(along_y), z(along_z) {}

    [[nodiscard]] std::size_t count() const { return std::size_t{x} * y * z; }

    unsigned x, y, z;
};

/// A launch configuration. `shared_bytes` is the dynamic shared memory of each block.
struct launch_shape {
    extent grid;
    extent block;
    std::size_t shared_bytes = 0;
    /// Requests programmatic dependent launch, which is ignored on a device that lacks it. The kernel may then
    /// start as soon as the previous one has called let_next_start(). It must call wait_for_previous() before it
    /// accesses anything that the previous kernel writes.
    bool overlaps_previous = false;
};

/// A loaded module with one kernel. Copies share the module, which keeps its device open and is unloaded with the
/// last copy. Keep it alive until its launches have finished. It may be launched from several threads.
class kernel {
public:
    /// Loads the binary from the disk cache, or compiles and caches it, which can take seconds. Throws
    /// hiptune::error of the kind `compile` if the source does not compile, and `launch` if the device cannot load
    /// the kernel.
    kernel(const device& dev, const kernel_source& source);

    /// Queues the kernel on `stream` and returns without waiting. The arguments are copied, and must have exactly
    /// the types of the kernel's parameters, which is not checked. Throws hiptune::error of the kind `limits` if
    /// the shape exceeds the device's limits, and `launch` if the runtime rejects the launch.
    template <class... Arguments>
    void launch(const launch_shape& shape, stream_ref stream, Arguments... arguments) const {
        std::array<void*, sizeof...(Arguments) + 1> addresses{static_cast<void*>(&arguments)..., nullptr};
        launch_packed(shape, stream, addresses.data());
    }

    /// Returns how many such blocks the whole device can run at once: the kernel's occupancy times the number of
    /// multiprocessors. It does not wait for the device. Throws hiptune::error if the runtime fails.
    [[nodiscard]] unsigned resident_blocks(unsigned threads, std::size_t shared_bytes) const;

    /// Copies host bytes to the start of one of the source's `symbols`. The copy is ordered on `stream`, and has
    /// finished when the call returns. Throws hiptune::error of the kind `usage` if the kernel has no such symbol
    /// or the bytes do not fit.
    void set_symbol(const std::string& name, std::span<const std::byte> contents, stream_ref stream = {}) const;

    /// These two are for hiptune's own use. symbol() returns device memory, which is empty if there is no such
    /// symbol.
    void launch_packed(const launch_shape& shape, stream_ref stream, void** arguments) const;
    [[nodiscard]] std::span<std::byte> symbol(const std::string& name) const;

private:
    struct loaded;
    std::shared_ptr<const loaded> loaded_;
};

} // namespace hiptune

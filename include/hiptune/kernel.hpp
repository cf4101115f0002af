#pragma once

// Kernels compiled at run time.
//
//     hiptune::kernel twice(gpu, {"twice", "HIPTUNE_KERNEL(64, 1) twice(float* x) { x[threadIdx.x] *= 2; }"});
//     twice.launch({.grid = 1, .block = 64}, stream, data.data<float>());

#include <hiptune/device.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <string>

namespace hiptune {

/// HIP C++ with no #include. The device prelude (hiptune/kernels/prelude.hpp) is put in front of it.
struct kernel_source {
    std::string name; ///< The extern "C" kernel to launch.
    std::string text;
};

struct extent {
    extent(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1) : x(along_x), y(along_y), z(along_z) {}

    [[nodiscard]] std::size_t count() const { return std::size_t{x} * y * z; }

    unsigned x, y, z;
};

struct launch_shape {
    extent grid;
    extent block;
    std::size_t shared_bytes = 0;
    /// Where the device can, the kernel starts once the one before it calls let_next_start(). It must call
    /// wait_for_previous() before it touches what that one writes.
    bool overlaps_previous = false;
};

/// A loaded module with one kernel. Copies share it, and it may be launched from several threads.
class kernel {
public:
    /// Takes the binary from the disk cache, or compiles it.
    kernel(const device& owner, const kernel_source& source);

    /// The arguments must have the very types of the kernel's parameters. Does not wait.
    template <class... Arguments>
    void launch(const launch_shape& shape, stream_ref stream, Arguments... arguments) const {
        std::array<void*, sizeof...(Arguments) + 1> addresses{static_cast<void*>(&arguments)..., nullptr};
        launch_packed(shape, stream, addresses.data());
    }

    /// How many blocks of this shape the whole device runs at once.
    [[nodiscard]] unsigned resident_blocks(unsigned threads, std::size_t shared_bytes) const;

private:
    void launch_packed(const launch_shape& shape, stream_ref stream, void** arguments) const;

    struct loaded;
    std::shared_ptr<const loaded> loaded_;
};

} // namespace hiptune

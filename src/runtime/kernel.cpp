#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/host_memory.hpp"
#include "base/strings.hpp"
#include "runtime/backend.hpp"
#include "runtime/kernel_cache.hpp"

#include <hiptune/kernel.hpp>

#include <algorithm>

namespace hiptune {

struct kernel::loaded {
    device dev;
    std::string name;
    std::unique_ptr<runtime::loaded_kernel> function;
};

kernel_source kernel_source::from_file(std::string name, std::string path) {
    std::string text = read_file(path);
    // A byte order mark is valid only at the very start of a translation unit, which is the prelude's.
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return {.name = std::move(name), .text = std::move(text), .file = std::move(path)};
}

kernel::kernel(const device& dev, const kernel_source& source) try {
    const std::string binary = runtime::cached_kernel(dev.info().backend, dev.info().target, source).binary();
    loaded_ = std::make_shared<const loaded>(loaded{dev, source.name, dev.driver().load(binary, source.name)});
} catch (const std::bad_alloc&) {
    fail_out_of_host_memory();
}

void kernel::launch_packed(const launch_shape& shape, stream_ref stream, void** arguments) const try {
    const device_info& info = loaded_->dev.info();
    const std::string& name = loaded_->name;
    if (shape.block.count() == 0 || shape.block.count() > info.max_threads_per_block)
        fail(error_kind::limits, "{} asks for {} threads a block and the device takes 1 to {}", name,
             shape.block.count(), info.max_threads_per_block);
    if (shape.shared_bytes > info.shared_bytes_per_block)
        fail(error_kind::limits, "{} needs {} bytes of shared memory and the device has {}", name,
             grouped(shape.shared_bytes), grouped(info.shared_bytes_per_block));
    // Every backend applies the stricter of the vendors' limits. HIP counts a grid's threads in 32 bits.
    if (shape.grid.count() == 0 || shape.grid.x >= 1U << 31 || std::max(shape.grid.y, shape.grid.z) > 65535 ||
        std::uint64_t{shape.grid.x} * shape.block.x >= std::uint64_t{1} << 32)
        fail(error_kind::limits, "{} cannot be launched on a grid of {} x {} x {} blocks", name, shape.grid.x,
             shape.grid.y, shape.grid.z);
    loaded_->function->launch(shape, stream, arguments);
} catch (const std::bad_alloc&) {
    fail_out_of_host_memory();
}

std::span<std::byte> kernel::symbol(const std::string& name) const { return loaded_->function->symbol(name); }

void kernel::set_symbol(const std::string& name, std::span<const std::byte> contents, stream_ref stream) const {
    const std::span<std::byte> memory = symbol(name);
    if (memory.empty())
        refuse("{} has no symbol {}: declare it in the source, and list it in kernel_source::symbols",
               loaded_->name, name);
    if (contents.size() > memory.size())
        refuse("the symbol {} holds {} bytes, and {} were given", name, grouped(memory.size()),
               grouped(contents.size()));
    if (!contents.empty()) loaded_->dev.driver().copy(memory.data(), contents.data(), contents.size(), stream);
    loaded_->dev.synchronize(stream);
}

unsigned kernel::resident_blocks(unsigned threads, std::size_t shared_bytes) const {
    return loaded_->function->blocks_per_multiprocessor(threads, shared_bytes) *
           loaded_->dev.info().multiprocessors;
}

} // namespace hiptune

#pragma once

#include "runtime/backend.hpp"

#include <atomic>
#include <cstring>

namespace hiptune::test {

/// A device whose kernels do nothing, which leaves the library's own work to be seen. It takes no lock, where the
/// cpu backend's would order the threads and hide their races from ThreadSanitizer.
class idle_device final : public runtime::device_driver {
public:
    explicit idle_device(device_info like) : info_(std::move(like)) {}

    [[nodiscard]] int loaded_kernels() const { return loaded_kernels_.load(std::memory_order_relaxed); }

    [[nodiscard]] const device_info& info() const override { return info_; }
    void* allocate(std::size_t bytes) override { return ::operator new(bytes); }
    void release(void* memory) noexcept override { ::operator delete(memory); }
    void* allocate_mapped(std::size_t bytes) override { return allocate(bytes); }
    void release_mapped(void* memory) noexcept override { release(memory); }
    void copy(void* to, const void* from, std::size_t bytes, stream_ref /*stream*/) override {
        std::memcpy(to, from, bytes);
    }
    /// It does write, so that two runs on the same work memory are a race.
    void fill(void* to, std::uint8_t byte, std::size_t bytes, stream_ref /*stream*/) override {
        std::memset(to, byte, bytes);
    }
    void* create_stream() override { return allocate(1); }
    void destroy_stream(void* stream) noexcept override { release(stream); }
    void synchronize(stream_ref /*stream*/) override {}
    void* create_event(bool /*is_for_timing*/) override { return this; }
    void destroy_event(void* /*event*/) noexcept override {}
    void record_event(void* /*event*/, stream_ref /*stream*/) override {}
    void wait_for_event(void* /*event*/, stream_ref /*stream*/) override {}
    double seconds_between(void* /*start*/, void* /*stop*/) override { return 0; }
    bool is_throttled() override { return false; }

    std::unique_ptr<runtime::loaded_kernel> load(const std::string& /*binary*/,
                                                 const std::string& /*name*/) override {
        loaded_kernels_.fetch_add(1, std::memory_order_relaxed);
        return std::make_unique<idle_kernel>();
    }

private:
    struct idle_kernel final : runtime::loaded_kernel {
        void launch(const launch_shape& /*shape*/, stream_ref /*stream*/, void** /*arguments*/) const override {}
        [[nodiscard]] unsigned blocks_per_multiprocessor(unsigned /*threads*/,
                                                         std::size_t /*bytes*/) const override {
            return 1;
        }
    };

    device_info info_;
    std::atomic<int> loaded_kernels_ = 0;
};

} // namespace hiptune::test

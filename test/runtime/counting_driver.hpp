#pragma once

#include "runtime/backend.hpp"

#include <atomic>

namespace hiptune::test {

/// Forwards to another device, and counts the allocations that are alive.
class counting_driver : public runtime::device_driver {
public:
    explicit counting_driver(device inner) : inner_(std::move(inner)) {}

    [[nodiscard]] int allocations() const { return allocations_; }

    [[nodiscard]] const device_info& info() const override { return inner_.info(); }
    void* allocate(std::size_t bytes) override {
        ++allocations_;
        return inner().allocate(bytes);
    }
    void release(void* memory) noexcept override {
        --allocations_;
        inner().release(memory);
    }
    void* allocate_mapped(std::size_t bytes) override { return inner().allocate_mapped(bytes); }
    void release_mapped(void* memory) noexcept override { inner().release_mapped(memory); }
    void copy(void* to, const void* from, std::size_t bytes, stream_ref stream) override {
        inner().copy(to, from, bytes, stream);
    }
    void fill(void* to, std::uint8_t byte, std::size_t bytes, stream_ref stream) override {
        inner().fill(to, byte, bytes, stream);
    }
    void upload(void* to, const void* from, std::size_t bytes) override { inner().upload(to, from, bytes); }
    void* create_stream() override { return inner().create_stream(); }
    void destroy_stream(void* stream) noexcept override { inner().destroy_stream(stream); }
    void synchronize(stream_ref stream) override { inner().synchronize(stream); }
    std::optional<std::uint64_t> capture_id(stream_ref stream) override { return inner().capture_id(stream); }
    void on_graph_destroyed(stream_ref stream, void (*notify)(void*), void* data) override {
        inner().on_graph_destroyed(stream, notify, data);
    }
    void* create_event(bool is_for_timing) override { return inner().create_event(is_for_timing); }
    void destroy_event(void* event) noexcept override { inner().destroy_event(event); }
    void record_event(void* event, stream_ref stream) override { inner().record_event(event, stream); }
    void wait_for_event(void* event, stream_ref stream) override { inner().wait_for_event(event, stream); }
    double seconds_between(void* start, void* stop) override { return inner().seconds_between(start, stop); }
    bool is_throttled() override { return inner().is_throttled(); }
    std::unique_ptr<runtime::loaded_kernel> load(const std::string& binary, const std::string& name) override {
        return inner().load(binary, name);
    }

protected:
    [[nodiscard]] runtime::device_driver& inner() const { return inner_.driver(); }

private:
    device inner_;
    std::atomic<int> allocations_ = 0;
};

} // namespace hiptune::test

#pragma once

// The cpu backend runs everything at once, so a missing wait would not spoil a result there. A watched device keeps
// vector clocks, and counts each use of a buffer that is not ordered after the uses that it conflicts with.

#include "fft/distributed/box_copy_arguments.hpp"
#include "fft/distributed/brick_stream.hpp"
#include "runtime/backend.hpp"

#include <list>

namespace hiptune::test {

using vector_clock = std::map<const void*, int>;

struct race_detector {
    struct uses {
        vector_clock reads, writes;
    };

    void touch(const void* address, bool writes, stream_ref stream) {
        if (stream.native == nullptr) return;
        vector_clock& now = clocks[stream.native];
        uses& earlier = std::prev(buffers.upper_bound(address))->second;
        for (const vector_clock& others : {earlier.writes, writes ? earlier.reads : vector_clock{}})
            for (const auto& [other, time] : others) races += now[other] < time ? 1 : 0;
        (writes ? earlier.writes : earlier.reads)[stream.native] = ++now[stream.native];
    }

    std::map<const void*, uses> buffers;
    std::map<const void*, vector_clock> clocks; ///< Of streams and events.
    std::list<char> streams;
    bool ignores_waits = false;
    int races = 0;
};

class watched_kernel final : public runtime::loaded_kernel {
public:
    watched_kernel(std::unique_ptr<loaded_kernel> inner, race_detector& detector)
        : inner_(std::move(inner)), detector_(detector) {}

    void launch(const launch_shape& shape, stream_ref stream, void** arguments) const override {
        const auto& box = *static_cast<const gpu::box_copy::arguments*>(arguments[0]);
        detector_.touch(box.from.first, false, stream);
        detector_.touch(box.to.first, true, stream);
        inner_->launch(shape, stream, arguments);
    }
    [[nodiscard]] unsigned blocks_per_multiprocessor(unsigned threads, std::size_t shared) const override {
        return inner_->blocks_per_multiprocessor(threads, shared);
    }

private:
    std::unique_ptr<loaded_kernel> inner_;
    race_detector& detector_;
};

class watched_driver : public runtime::device_driver {
public:
    watched_driver(device inner, race_detector& detector) : inner_(std::move(inner)), detector_(detector) {}

    [[nodiscard]] const device_info& info() const override { return inner_.info(); }
    void* allocate(std::size_t bytes) override {
        void* memory = inner_.driver().allocate(bytes);
        detector_.buffers[memory] = {};
        return memory;
    }
    void release(void* memory) noexcept override {
        detector_.buffers.erase(memory);
        inner_.driver().release(memory);
    }
    void* allocate_mapped(std::size_t bytes) override { return allocate(bytes); }
    void release_mapped(void* memory) noexcept override { release(memory); }
    void copy(void* destination, const void* source, std::size_t bytes, stream_ref stream) override {
        detector_.touch(source, false, stream);
        detector_.touch(destination, true, stream);
        inner_.driver().copy(destination, source, bytes, stream);
    }
    void fill(void* destination, std::uint8_t byte, std::size_t bytes, stream_ref stream) override {
        detector_.touch(destination, true, stream);
        inner_.driver().fill(destination, byte, bytes, stream);
    }
    void* create_stream() override { return &detector_.streams.emplace_back(); }
    void destroy_stream(void* /*stream*/) noexcept override {}
    void synchronize(stream_ref /*stream*/) override {}
    void* create_event(bool /*is_for_timing*/) override { return create_stream(); }
    void destroy_event(void* /*event*/) noexcept override {}
    void record_event(void* event, stream_ref stream) override {
        detector_.clocks[event] = detector_.clocks[stream.native];
    }
    void wait_for_event(void* event, stream_ref stream) override {
        vector_clock& now = detector_.clocks[stream.native];
        for (const auto& [other, time] : detector_.ignores_waits ? now : detector_.clocks[event])
            now[other] = std::max(now[other], time);
    }
    double seconds_between(void* /*start*/, void* /*stop*/) override { return 0; }
    bool is_throttled() override { return false; }
    std::unique_ptr<runtime::loaded_kernel> load(const std::string& binary, const std::string& name) override {
        std::unique_ptr<runtime::loaded_kernel> code = inner_.driver().load(binary, name);
        if (name != distributed::box_copy_source(fft_precision::single).name) return code;
        return std::make_unique<watched_kernel>(std::move(code), detector_);
    }

private:
    device inner_;
    race_detector& detector_;
};

} // namespace hiptune::test

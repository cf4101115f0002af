#include "base/fail.hpp"
#include "base/strings.hpp"
#include "runtime/backend.hpp"
#include "runtime/backend_choice.hpp"

#include <hiptune/device.hpp>

namespace hiptune {
namespace {

void require_within(std::size_t bytes, std::size_t capacity) {
    if (bytes > capacity) refuse("cannot copy {} bytes with a buffer of {}", grouped(bytes), grouped(capacity));
}

} // namespace

device device::open(std::string_view backend, int index) {
    const runtime::backend_choice choice = runtime::choose_backend(backend);
    runtime::report_fallback(choice);
    const runtime::backend& chosen = runtime::find_backend(choice.name);
    const int count = chosen.device_count();
    if (index < 0 || index >= count)
        refuse("there is no device {}: the {} backend has devices 0 to {}", index, choice.name, count - 1);
    return device(chosen.open(index));
}

const device_info& device::info() const { return driver_->info(); }

void device::synchronize(stream_ref stream) const { driver_->synchronize(stream); }

buffer::buffer(const device& dev, std::size_t bytes)
    : memory_(bytes > 0 ? dev.driver().allocate(bytes) : nullptr, {dev, &runtime::device_driver::release}),
      bytes_(bytes) {}

void detail::releaser::operator()(void* handle) const noexcept { (dev.driver().*release)(handle); }

void buffer::upload(const void* source, std::size_t bytes, stream_ref stream) const {
    require_within(bytes, bytes_);
    const device& dev = memory_.get_deleter().dev;
    if (bytes > 0) dev.driver().copy(data(), source, bytes, stream);
    dev.synchronize(stream);
}

void buffer::download(void* destination, std::size_t bytes, stream_ref stream) const {
    require_within(bytes, bytes_);
    const device& dev = memory_.get_deleter().dev;
    if (bytes > 0) dev.driver().copy(destination, data(), bytes, stream);
    dev.synchronize(stream);
}

void buffer::fill(std::uint8_t byte, stream_ref stream) const {
    if (bytes_ > 0) memory_.get_deleter().dev.driver().fill(data(), byte, bytes_, stream);
}

stream::stream(const device& dev)
    : handle_(dev.driver().create_stream(), {dev, &runtime::device_driver::destroy_stream}) {}

event::event(const device& dev)
    : handle_(dev.driver().create_event(false), {dev, &runtime::device_driver::destroy_event}) {}

void event::record(stream_ref stream) const {
    handle_.get_deleter().dev.driver().record_event(handle_.get(), stream);
}

double event::seconds_since(const event& start) const {
    return handle_.get_deleter().dev.driver().seconds_between(start.handle_.get(), handle_.get());
}

} // namespace hiptune

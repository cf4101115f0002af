#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/scope_exit.hpp"
#include "base/strings.hpp"
#include "runtime/cpu/grid_scheduler.hpp"
#include "runtime/cpu/guarded_memory.hpp"
#include "runtime/cpu/profile.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <list>
#include <map>
#include <mutex>

#include <dlfcn.h>
#include <sys/mman.h>

namespace hiptune::runtime::cpu {
namespace {

using clock = std::chrono::steady_clock;

constexpr unsigned resident_blocks_per_multiprocessor = 2;

/// All emulated devices share the host, so they share one list of buffers and run one kernel at a time.
struct machine {
    std::mutex mutex;
    std::list<guarded_memory> buffers;
    std::map<const guarded_memory*, int> owners; ///< The device of each buffer. Mapped memory has none.

    static machine& get() {
        // This is never destroyed, because a user's static buffer may be released after all of hiptune's statics.
        static auto* const only = new machine;
        return *only;
    }

    [[nodiscard]] std::string describe_access(const void* address, int running) const {
        for (const guarded_memory& memory : buffers) {
            const std::optional<std::string> place = memory.locate(address);
            if (!place) continue;
            if (const auto found = owners.find(&memory); found != owners.end() && found->second != running)
                return fmt::format("touched the memory of device {} from device {}", found->second, running);
            return fmt::format("touched memory {} a buffer of {} bytes", *place, grouped(memory.bytes()));
        }
        return fmt::format("made an illegal access to address {}", address);
    }
};

/// GPUs need not have peer access, so the other devices' memory is made inaccessible while one device runs a
/// kernel.
void allow_other_devices(int index, bool allowed) {
    for (const auto& [memory, owner] : machine::get().owners)
        if (owner != index) memory->allow_access(allowed);
}

class cpu_kernel final : public loaded_kernel {
public:
    cpu_kernel(const profile& emulated, int index, const std::string& binary, std::string name)
        : profile_(emulated), index_(index), name_(std::move(name)), file_(::memfd_create("kernel", MFD_CLOEXEC)) {
        if (!file_ || !file_.write_all(binary)) fail_io("load", name_);
        // The dynamic loader identifies libraries by path. The file stays open so that no other kernel gets the
        // same descriptor number, and so the same path.
        library_.reset(::dlopen(fmt::format("/proc/self/fd/{}", file_.get()).c_str(), RTLD_NOW | RTLD_LOCAL));
        if (!library_) fail(error_kind::launch, "cpu cannot load {}: {}", name_, ::dlerror());
        entry_ = reinterpret_cast<entry_point*>(::dlsym(library_.get(), "hiptune_entry"));
        has_static_shared_ = *static_cast<const bool*>(::dlsym(library_.get(), "hiptune_has_static_shared"));
    }

    void launch(const launch_shape& shape, stream_ref /*stream*/, void** arguments) const override {
        // A __shared__ variable is a static variable here, so only one block at a time can use it.
        const unsigned resident =
            has_static_shared_ ? 1 : resident_blocks_per_multiprocessor * profile_.describe(0).multiprocessors;
        machine& host = machine::get();
        const std::scoped_lock lock(host.mutex);
        allow_other_devices(index_, false);
        std::optional<grid_failure> failure = [&] {
            const scope_exit restore([this] { allow_other_devices(index_, true); });
            return run_grid({entry_, arguments, shape, profile_.warp_size, resident, profile_.order});
        }();
        for (const guarded_memory& memory : host.buffers)
            if (const void* damage = memory.take_overwritten(); damage != nullptr && !failure)
                failure = grid_failure{"", damage};
        if (failure)
            fail(error_kind::launch, "{} {}", name_,
                 failure->what.empty() ? host.describe_access(failure->address, index_) : failure->what);
    }

    [[nodiscard]] unsigned blocks_per_multiprocessor(unsigned /*threads*/,
                                                     std::size_t shared_bytes) const override {
        return static_cast<unsigned>(std::min<std::size_t>(
            resident_blocks_per_multiprocessor, profile_.shared_bytes / std::max<std::size_t>(shared_bytes, 1)));
    }

    [[nodiscard]] std::span<std::byte> symbol(const std::string& name) const override {
        const auto* entry = static_cast<const symbol_entry*>(::dlsym(library_.get(), "hiptune_symbols"));
        while (entry->name != nullptr && entry->name != name) ++entry;
        return {static_cast<std::byte*>(entry->address), entry->bytes};
    }

private:
    profile profile_;
    int index_;
    std::string name_;
    descriptor file_;
    std::unique_ptr<void, int (*)(void*)> library_{nullptr, ::dlclose};
    entry_point* entry_ = nullptr;
    bool has_static_shared_ = false;
};

/// All work has finished when a call returns, so streams have no state and an event is a reading of the clock.
class cpu_driver final : public device_driver {
public:
    cpu_driver(const profile& emulated, int index) : profile_(emulated), info_(emulated.describe(index)) {
        info_.compiler_version = host_compiler().version();
    }

    [[nodiscard]] const device_info& info() const override { return info_; }

    void* allocate(std::size_t bytes) override { return take(bytes, true); }
    void release(void* memory) noexcept override {
        const std::scoped_lock lock(machine::get().mutex);
        std::erase_if(machine::get().owners, [&](const auto& entry) { return entry.first->data() == memory; });
        machine::get().buffers.remove_if([&](const guarded_memory& buffer) { return buffer.data() == memory; });
    }
    void* allocate_mapped(std::size_t bytes) override { return take(bytes, false); }
    void release_mapped(void* memory) noexcept override { release(memory); }

    void copy(void* destination, const void* source, std::size_t bytes, stream_ref /*stream*/) override {
        const std::scoped_lock lock(machine::get().mutex);
        std::memcpy(destination, source, bytes);
    }
    void fill(void* destination, std::uint8_t byte, std::size_t bytes, stream_ref /*stream*/) override {
        const std::scoped_lock lock(machine::get().mutex);
        std::memset(destination, byte, bytes);
    }

    void* create_stream() override { return this; }
    void destroy_stream(void* /*stream*/) noexcept override {}
    void synchronize(stream_ref /*stream*/) override {}

    void* create_event(bool /*is_for_timing*/) override { return new clock::time_point; }
    void destroy_event(void* event) noexcept override { delete static_cast<clock::time_point*>(event); }
    void record_event(void* event, stream_ref /*stream*/) override {
        *static_cast<clock::time_point*>(event) = clock::now();
    }
    void wait_for_event(void* /*event*/, stream_ref /*stream*/) override {}
    double seconds_between(void* start, void* stop) override {
        return std::chrono::duration<double>(*static_cast<clock::time_point*>(stop) -
                                             *static_cast<clock::time_point*>(start))
            .count();
    }

    bool is_throttled() override { return profile_.throttled; }

    std::optional<double> energy_used() override {
        constexpr double watts = 100;
        const std::chrono::duration<double> now = clock::now().time_since_epoch();
        return profile_.metered ? std::optional(watts * now.count()) : std::nullopt;
    }

    std::unique_ptr<loaded_kernel> load(const std::string& binary, const std::string& name) override {
        return std::make_unique<cpu_kernel>(profile_, info_.index, binary, name);
    }

private:
    [[nodiscard]] void* take(std::size_t bytes, bool is_owned) const {
        if (bytes > info_.memory_bytes)
            fail(error_kind::limits, "cpu cannot allocate {} bytes: out of memory", grouped(bytes));
        machine& host = machine::get();
        const std::scoped_lock lock(host.mutex);
        const guarded_memory& memory = host.buffers.emplace_back(bytes);
        if (is_owned) host.owners[&memory] = info_.index;
        return memory.data();
    }

    profile profile_;
    device_info info_;
};

class cpu_backend final : public backend {
public:
    [[nodiscard]] int device_count() const override { return profile::current().devices; }

    [[nodiscard]] std::shared_ptr<device_driver> open(int index) const override {
        return std::make_shared<cpu_driver>(profile::current(), index);
    }

    [[nodiscard]] const compiler& kernel_compiler() const override { return host_compiler(); }
};

} // namespace

const backend& instance() {
    static const cpu_backend only;
    return only;
}

} // namespace hiptune::runtime::cpu

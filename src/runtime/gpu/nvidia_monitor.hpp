#pragma once

#include <array>
#include <optional>

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace hiptune::runtime::cuda {

/// Reads throttling and energy through NVML, which comes with the driver. The library is opened at the first call.
/// Its few names and constants are written out here, because not every toolkit has its header.
class device_monitor {
public:
    bool is_throttled(int index) {
        // These bits are the power cap, and the hardware, thermal and power brake slowdowns.
        constexpr unsigned long long slowing_reasons = 0x4 | 0x8 | 0x20 | 0x40 | 0x80;
        constexpr int multiprocessor_clock = 1;
        // A busy GPU often runs a little below its top clock because of the power cap, and that is its normal
        // speed.
        constexpr double tolerated_share = 0.8;
        if (!opened_) open(index);
        unsigned long long reasons = 0;
        unsigned now = 0;
        unsigned most = 0;
        return device_ != nullptr && call("nvmlDeviceGetCurrentClocksThrottleReasons", device_, &reasons) &&
               (reasons & slowing_reasons) != 0 &&
               call("nvmlDeviceGetClockInfo", device_, multiprocessor_clock, &now) &&
               call("nvmlDeviceGetMaxClockInfo", device_, multiprocessor_clock, &most) &&
               now < tolerated_share * most;
    }

    /// GPUs have this counter from Volta on. It counts millijoules.
    std::optional<double> energy_used(int index) {
        if (!opened_) open(index);
        unsigned long long used = 0;
        if (device_ == nullptr || !call("nvmlDeviceGetTotalEnergyConsumption", device_, &used)) return std::nullopt;
        return static_cast<double>(used) * 1e-3;
    }

private:
    void open(int index) {
        opened_ = true;
        library_ = ::dlopen("libnvidia-ml.so.1", RTLD_NOW);
        // The device is found by its PCI bus id, because NVML numbers devices differently from CUDA.
        std::array<char, 32> bus{};
        if (cudaDeviceGetPCIBusId(bus.data(), bus.size(), index) != cudaSuccess || !call("nvmlInit_v2") ||
            !call("nvmlDeviceGetHandleByPciBusId_v2", bus.data(), &device_))
            device_ = nullptr;
    }

    template <class... Arguments>
    bool call(const char* name, Arguments... arguments) const {
        auto* const function =
            reinterpret_cast<int (*)(Arguments...)>(library_ != nullptr ? ::dlsym(library_, name) : nullptr);
        return function != nullptr && function(arguments...) == 0;
    }

    bool opened_ = false;
    void* library_ = nullptr;
    void* device_ = nullptr;
};

} // namespace hiptune::runtime::cuda

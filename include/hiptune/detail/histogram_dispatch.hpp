#pragma once

// Chooses and launches the kernels of the header-only histogram. It is not public.

#include <hiptune/detail/histogram_config_header.hpp>
#include <hiptune/detail/histogram_layout.hpp>
#include <hiptune/detail/vendor_runtime.hpp>
#include <hiptune/kernels/histogram_kernels.hpp>

#include <map>
#include <type_traits>
#include <utility>

namespace hiptune::detail {

template <class Counter>
__global__ void clear_kernel(const gpu::histogram::arguments job) {
    gpu::histogram::clear_counters<Counter>(job);
}

template <class Kernels, bool Padded>
__global__ void HIPTUNE_BOUNDS(1024, 1) shared_kernel(const gpu::histogram::arguments job) {
    Kernels::template in_shared<Padded>(job);
}

template <class Kernels, class Packing>
__global__ void HIPTUNE_BOUNDS(1024, 1) packed_kernel(const gpu::histogram::arguments job) {
    Kernels::template packed<Packing>(job);
}

template <class Kernels>
__global__ void HIPTUNE_BOUNDS(1024, 1) global_kernel(const gpu::histogram::arguments job) {
    Kernels::in_global(job);
}

using histogram_kernel = void (*)(gpu::histogram::arguments);

template <class Config, class = void>
inline constexpr bool has_hiptune_keys = false;
template <class Config>
inline constexpr bool has_hiptune_keys<Config, std::void_t<decltype(Config::spread)>> = true;

template <class Config, class = void>
inline constexpr bool has_waves = false;
template <class Config>
inline constexpr bool has_waves<Config, std::void_t<decltype(Config::waves)>> = true;

template <class Config, class = void>
inline constexpr bool has_packed_bits = false;
template <class Config>
inline constexpr bool has_packed_bits<Config, std::void_t<decltype(Config::packed_bits)>> = true;

/// Converts a type whose constants are named after the keys of a result's "cfg". The type has either rocPRIM's five
/// keys or all of hiptune's, of which `waves` and `packed_bits` may be left out. `lookup_cells` is not
/// used, because a second binner would double the kernels that each call with range levels compiles.
template <class Config>
constexpr histogram_config config_of() {
    histogram_config config{Config::bs, Config::ipt, Config::max_grid_size, Config::shared_impl_max_bins,
                            Config::shared_impl_histograms};
    config.cache_slots = 0;
    if constexpr (has_hiptune_keys<Config>) {
        config.max_slices = Config::max_slices;
        config.cache_slots = Config::cache_slots;
        config.spread = Config::spread;
    }
    if constexpr (has_waves<Config>) config.waves = Config::waves;
    if constexpr (has_packed_bits<Config>) config.packed_bits = Config::packed_bits;
    return config;
}

/// Asking the runtime takes longer than a small histogram does, so each thread asks once for each device.
inline const vendor::device_properties& current_device_properties() {
    thread_local std::map<int, vendor::device_properties> known;
    const int index = vendor::current_device_index();
    vendor::device_properties& entry = known[index];
    if (entry.multiprocessors == 0) entry = vendor::properties_of(index);
    return entry;
}

// This class depends on the config header, so it has internal linkage. See histogram_config_header.hpp.
namespace {

/// Chooses and launches the kernel for one call, once its bins and its binner are known.
template <class Sample, class Counter, unsigned Channels, unsigned Active, class Binner>
class binned_histogram {
public:
    static constexpr histogram_types types{sizeof(Sample), sizeof(Counter), Channels, Active};

    binned_histogram(const histogram_layout& bins, const vendor::device_properties& device, vendor::stream stream)
        : bins_(bins), device_(device), stream_(stream) {}

    template <class Config>
    void with_config() const {
        constexpr histogram_config config = config_of<Config>();
        static_assert(config_fault(config, types.pixel_bytes()) == nullptr,
                      "see hiptune::histogram_config for what a config may hold");
        const histogram_layout layout = placed(config);
        run(layout.in_shared ? kernel_in_shared<config.items_per_thread, config.spread, config.packed_bits>()
                             : global_kernel<kernels<config.items_per_thread>>,
            layout, config);
    }

    void with_default() const {
        std::uint64_t total_bins = 0;
        for (const gpu::histogram::channel_bins& channel : bins_.job.channel) total_bins += channel.count;
        const std::uint64_t bytes = bins_.job.input.columns * bins_.job.input.rows * types.pixel_bytes();
        histogram_config config = computed_histogram_config(types, total_bins, bytes, device_.shared_bytes);
        // Packed kernels are slow to compile, so only the padded ones are instantiated.
        config.spread = config.spread || config.packed_bits != 32;
        const histogram_layout layout = placed(config);
#ifdef HIPTUNE_HAS_TUNED_HISTOGRAMS
        if (with_tuned(total_bins, bytes, layout.in_shared, config.packed_bits != 32,
                       std::make_index_sequence<tuned::histogram::problem_count>{}))
            return;
#endif
        constexpr unsigned usual_items = computed_histogram_config(types, 1, 1, 65536).items_per_thread;
        using usual = kernels<usual_items>;
        if (!layout.in_shared) return run(global_kernel<usual>, layout, config);
        if (config.packed_bits == 16) return run(kernel_in_shared<usual_items, true, 16>(), layout, config);
        if (config.packed_bits != 32) return run(kernel_in_shared<usual_items, true, 8>(), layout, config);
        run(config.spread ? shared_kernel<usual, true> : shared_kernel<usual, false>, layout, config);
    }

private:
    template <unsigned Items>
    using kernels = gpu::histogram::kernels<Sample, Counter, Channels, Active, Items, Binner>;

    /// One kernel serves all packed counters of fewer than 16 bits.
    template <unsigned Items, bool Padded, unsigned PackedBits>
    static histogram_kernel kernel_in_shared() {
        if constexpr (PackedBits == 32 || sizeof(Sample) == 1)
            return shared_kernel<kernels<Items>, Padded>;
        else if constexpr (PackedBits == 16)
            return packed_kernel<kernels<Items>, gpu::histogram::paired_packing<Padded>>;
        else
            return packed_kernel<kernels<Items>, gpu::histogram::planar_packing<Padded>>;
    }

#ifdef HIPTUNE_HAS_TUNED_HISTOGRAMS
    /// Runs the tuned entry and returns true, or returns false if the entry does not suit this call. To keep
    /// compilation short, an entry is instantiated only if its sample size and channels match, and only as the
    /// kernel that it was tuned with: the one that counts in shared memory or the one that counts in global memory.
    /// It must also pack its counters exactly if the default config does.
    template <std::size_t Entry>
    bool with_entry(bool in_shared, bool packs) const {
        constexpr tuned::histogram::problem problem = tuned::histogram::problems[Entry];
        if constexpr (problem.value_type.bytes == sizeof(Sample) && problem.channels == Channels &&
                      problem.active_channels == Active) {
            constexpr histogram_config config = config_of<tuned::histogram::config<Entry>>();
            const histogram_layout layout = placed(config);
            if (problem.arch != device_.arch || layout.in_shared != in_shared ||
                in_shared != (config.shared_bins != 0) || packs != (config.packed_bits != 32))
                return false;
            if constexpr (config.shared_bins != 0)
                run(kernel_in_shared<config.items_per_thread, config.spread, config.packed_bits>(), layout, config);
            else
                run(global_kernel<kernels<config.items_per_thread>>, layout, config);
            return true;
        } else {
            return false;
        }
    }

    template <std::size_t... Entry>
    bool with_tuned(std::uint64_t total_bins, std::uint64_t bytes, bool in_shared, bool packs,
                    std::index_sequence<Entry...> /*all*/) const {
        tuned::histogram::problem wanted{device_.arch};
        wanted.set("value_type", tuned::histogram::class_of<Sample>)
            .set("channels", Channels)
            .set("active_channels", Active)
            .set("bins", total_bins / Active);
        wanted.set("binning", searches_levels(bins_.binner) ? "range" : "").set("size_class", size_class(bytes));
        const auto nearest = static_cast<std::size_t>(tuned::histogram::find(wanted));
        return tuned::histogram::problems[nearest].size_class == wanted.size_class &&
               ((Entry == nearest && with_entry<Entry>(in_shared, packs)) || ...);
    }
#endif

    histogram_layout placed(const histogram_config& config) const {
        histogram_layout layout = bins_;
        place_counters(layout, types, config, device_.shared_bytes);
        return layout;
    }

    void run(histogram_kernel count, const histogram_layout& layout, const histogram_config& config) const {
        const histogram_kernel clear = clear_kernel<Counter>;
        const void* const both[] = {reinterpret_cast<const void*>(clear), reinterpret_cast<const void*>(count)};
        vendor::allow_shared_memory(both[1], device_.shared_bytes);
        gpu::histogram::arguments job = layout.job;
        launch_histogram(vendor::launch_queue{both, stream_}, job, types, config, layout.shared_bytes,
                         vendor::resident_blocks(both[1], config.block_size, layout.shared_bytes, device_),
                         [&] { return vendor::supports_dependent_launch(both[1]); });
    }

    const histogram_layout& bins_;
    const vendor::device_properties& device_;
    vendor::stream stream_;
};

} // namespace
} // namespace hiptune::detail

#pragma once

// The header-only histogram, for hipcc and nvcc (C++17). Its functions take rocPRIM's arguments.
//
//     std::size_t bytes = 0;
//     hiptune::prim::histogram_even(nullptr, bytes, samples, size, counts, 101, 0, 100);   // how much storage
//     hiptune::prim::histogram_even(storage, bytes, samples, size, counts, 101, 0, 100, stream);
//
// If the folder that `hiptune pick --out` wrote is on the include path, default_config stands for the tuned config.
// Each translation unit uses the folder on its own include path. <hiptune/histogram.hpp> gives the rules for bins.
//
// All functions have the same contract. If `temporary_storage` is null, a function only sets `storage_size`.
// Otherwise it queues its kernels on `stream`, on the current device, and returns without waiting. It allocates no
// device memory, may be called from several threads, and can be captured in a graph. The caller owns all memory and
// must keep it alive until the kernels have finished.
//
// `samples`, the counters and range levels are in device memory. The arrays with one element for each active
// channel are in host memory. `size` and `columns` count pixels, and `levels` is the number of bins plus one. The
// counters are overwritten.
//
// An invalid argument gives hipErrorInvalidValue or cudaErrorInvalidValue, and any other status is the runtime's
// own. Range levels must not decrease, which cannot be checked because they are in device memory.

#include <hiptune/detail/half_types.hpp>
#include <hiptune/detail/histogram_dispatch.hpp>

namespace hiptune::prim {

using status = detail::vendor::status;
using stream_t = detail::vendor::stream;

/// Selects the tuned config if there is one for the problem and the device, and otherwise the computed default.
struct default_config {};

/// An explicit config. hiptune::histogram_config describes each parameter. A config<N> from a header that `hiptune
/// pick` wrote can be used in the same way.
template <unsigned BlockSize, unsigned ItemsPerThread, unsigned MaxGridSize = 65536, unsigned SharedBins = 65536,
          unsigned SharedCopies = 1, unsigned MaxSlices = 1, unsigned CacheSlots = 4096, bool Spread = false,
          unsigned Waves = 1, unsigned PackedBits = 32>
struct config {
    static constexpr unsigned bs = BlockSize, ipt = ItemsPerThread, max_grid_size = MaxGridSize,
                              shared_impl_max_bins = SharedBins, shared_impl_histograms = SharedCopies,
                              max_slices = MaxSlices, cache_slots = CacheSlots, waves = Waves,
                              packed_bits = PackedBits;
    static constexpr bool spread = Spread;
};

} // namespace hiptune::prim

// The rest of this file depends on the config header, so it has internal linkage. See
// detail/histogram_config_header.hpp.
namespace hiptune::detail {
namespace {

template <unsigned Channels, unsigned Active, class Config, class GivenSample, class GivenCounter>
class header_only_histogram {
public:
    using sample = own_type<GivenSample>;
    using counter = std::conditional_t<sizeof(GivenCounter) == 8, unsigned long long, unsigned>;
    static_assert(Active >= 1 && Active <= Channels && Channels <= 4,
                  "a pixel has at most 4 channels, and the first are counted");
    static_assert(std::is_integral_v<GivenCounter> && sizeof(GivenCounter) >= 4, "counters have 32 or 64 bits");
    static_assert(std::is_same_v<sample, gpu::half> || std::is_same_v<sample, gpu::bfloat16> ||
                      (std::is_arithmetic_v<sample> && sizeof(sample) <= 8),
                  "not a sample type");
    static constexpr bool is_uint64 = sizeof(sample) == 8 && std::is_unsigned_v<sample>;

    static constexpr histogram_types types{sizeof(sample), sizeof(counter), Channels, Active};

    /// Checks the arguments, and turns exceptions into a status. `count(call)` must call even() or range().
    template <class Count>
    static vendor::status run(void* storage, std::size_t& storage_size, const gpu::histogram::region& input,
                              GivenCounter* const* histogram, const unsigned* levels, vendor::stream stream,
                              Count count) {
        try {
            header_only_histogram call;
            call.stream_ = stream;
            call.layout_.job.input = input;
            for (unsigned channel = 0; channel < Active; ++channel)
                call.layout_.job.channel[channel].count = bins_between(levels[channel]);
            // No storage is needed. But callers allocate this size and pass the pointer back, and an allocation of
            // 0 bytes would give them null.
            if (storage == nullptr) storage_size = 4;
            if (storage == nullptr) return HIPTUNE_VENDOR_API(Success);
            set_counters(call.layout_.job, types, histogram);
            call.device_ = &current_device_properties();
            count(call);
            return HIPTUNE_VENDOR_API(Success);
        } catch (const vendor::failure& failed) {
            return failed.code;
        } catch (const error&) {
            return HIPTUNE_VENDOR_API(ErrorInvalidValue);
        }
    }

    template <class Level>
    void even(const Level* lower, const Level* upper) {
        if constexpr (!std::is_integral_v<sample>) {
            real_even(lower, upper);
        } else {
            // Levels of an integer type must not cost the compilation of a kernel that they never use.
            if constexpr (!std::is_integral_v<Level>) {
                const auto is_whole = [](Level level) { return is_integer_level(level_value(level), is_uint64); };
                if (!std::all_of(lower, lower + Active, is_whole) || !std::all_of(upper, upper + Active, is_whole))
                    return real_even(lower, upper);
            }
            integer_even(lower, upper);
        }
    }

    template <class Level>
    void range(Level* const* level_values) {
        using level = std::remove_const_t<Level>;
        static_assert(std::is_arithmetic_v<level> && sizeof(level) <= 8, "levels are integers, floats or doubles");
        for (unsigned channel = 0; channel < Active; ++channel) {
            if (level_values[channel] == nullptr) refuse_argument("the pointer to the levels is null");
            layout_.job.channel[channel].levels = level_values[channel];
        }
        place_levels(layout_, types, sizeof(level), 0, device_->shared_bytes);
        return layout_.binner == binner_kind::guided ? with<gpu::histogram::guided_binner<level>>()
                                                     : with<gpu::histogram::search_binner<level>>();
    }

private:
    template <class Level>
    void real_even(const Level* lower, const Level* upper) {
        for (unsigned channel = 0; channel < Active; ++channel)
            layout_.binner =
                set_even_bins(layout_.job.channel[channel], static_cast<double>(level_value(lower[channel])),
                              static_cast<double>(level_value(upper[channel])),
                              std::is_integral_v<sample> ? sizeof(double) : sizeof(sample));
        if constexpr (Active > 1) {
            if (real_binner_for(layout_.job, Active) == binner_kind::common_real)
                return with<gpu::histogram::common_real_binner>();
        }
        with<gpu::histogram::real_binner>();
    }

    template <class Level>
    void integer_even(const Level* lower, const Level* upper) {
        constexpr bool unsigned_32 = sizeof(sample) == 4 && std::is_unsigned_v<sample>;
        for (unsigned channel = 0; channel < Active; ++channel)
            layout_.binner =
                more_general(layout_.binner, set_even_bins(layout_.job.channel[channel], whole(lower[channel]),
                                                           whole(upper[channel]), sizeof(sample), unsigned_32));
        // For 8-bit samples a block calls the binner only 256 times, so the general binner is fast enough.
        if constexpr (sizeof(sample) > 1) {
            if (layout_.binner == binner_kind::shift) return with<gpu::histogram::shift_binner>();
        }
        if constexpr (sizeof(sample) == 2 || sizeof(sample) == 4) {
            for (gpu::histogram::channel_bins& bins : layout_.job.channel) round_up_for(layout_.binner, bins);
            if (layout_.binner == binner_kind::narrow) return with<gpu::histogram::narrow_binner>();
        }
        with<gpu::histogram::wide_binner>();
    }

    template <class Level>
    static __int128_t whole(Level level) {
        if (!is_integer_level(level_value(level), is_uint64))
            refuse_argument(
                "even levels of an integer type must fit int64_t, or uint64_t if the samples have that type");
        return static_cast<__int128_t>(level_value(level));
    }

    template <class Binner>
    void with() const {
        const binned_histogram<sample, counter, Channels, Active, Binner> call(layout_, *device_, stream_);
        if constexpr (std::is_same_v<Config, prim::default_config>)
            return call.with_default();
        else
            return call.template with_config<Config>();
    }

    histogram_layout layout_;
    const vendor::device_properties* device_ = nullptr;
    vendor::stream stream_{};
};

} // namespace
} // namespace hiptune::detail

namespace hiptune::prim {
namespace {

template <unsigned Channels, unsigned ActiveChannels, class Config = default_config, class Sample, class Counter,
          class Level>
status multi_histogram_even(void* temporary_storage, std::size_t& storage_size, const Sample* samples,
                            std::size_t columns, std::size_t rows, std::size_t row_stride_bytes,
                            Counter* const* histogram, const unsigned* levels, const Level* lower_level,
                            const Level* upper_level, stream_t stream = nullptr) {
    return detail::header_only_histogram<Channels, ActiveChannels, Config, Sample, Counter>::run(
        temporary_storage, storage_size, {samples, columns, rows, row_stride_bytes, 0, 0}, histogram, levels,
        stream, [&](auto& call) { call.even(lower_level, upper_level); });
}

template <unsigned Channels, unsigned ActiveChannels, class Config = default_config, class Sample, class Counter,
          class Level>
status multi_histogram_even(void* temporary_storage, std::size_t& storage_size, const Sample* samples,
                            std::size_t size, Counter* const* histogram, const unsigned* levels,
                            const Level* lower_level, const Level* upper_level, stream_t stream = nullptr) {
    return multi_histogram_even<Channels, ActiveChannels, Config>(
        temporary_storage, storage_size, samples, size, 1, 0, histogram, levels, lower_level, upper_level, stream);
}

template <unsigned Channels, unsigned ActiveChannels, class Config = default_config, class Sample, class Counter,
          class Level>
status multi_histogram_range(void* temporary_storage, std::size_t& storage_size, const Sample* samples,
                             std::size_t columns, std::size_t rows, std::size_t row_stride_bytes,
                             Counter* const* histogram, const unsigned* levels, Level* const* level_values,
                             stream_t stream = nullptr) {
    return detail::header_only_histogram<Channels, ActiveChannels, Config, Sample, Counter>::run(
        temporary_storage, storage_size, {samples, columns, rows, row_stride_bytes, 0, 0}, histogram, levels,
        stream, [&](auto& call) { call.range(level_values); });
}

template <unsigned Channels, unsigned ActiveChannels, class Config = default_config, class Sample, class Counter,
          class Level>
status multi_histogram_range(void* temporary_storage, std::size_t& storage_size, const Sample* samples,
                             std::size_t size, Counter* const* histogram, const unsigned* levels,
                             Level* const* level_values, stream_t stream = nullptr) {
    return multi_histogram_range<Channels, ActiveChannels, Config>(temporary_storage, storage_size, samples, size,
                                                                   1, 0, histogram, levels, level_values, stream);
}

template <class Config = default_config, class Sample, class Counter, class Level>
status histogram_even(void* temporary_storage, std::size_t& storage_size, const Sample* samples,
                      std::size_t columns, std::size_t rows, std::size_t row_stride_bytes, Counter* histogram,
                      unsigned levels, Level lower_level, Level upper_level, stream_t stream = nullptr) {
    return multi_histogram_even<1, 1, Config>(temporary_storage, storage_size, samples, columns, rows,
                                              row_stride_bytes, &histogram, &levels, &lower_level, &upper_level,
                                              stream);
}

template <class Config = default_config, class Sample, class Counter, class Level>
status histogram_even(void* temporary_storage, std::size_t& storage_size, const Sample* samples, std::size_t size,
                      Counter* histogram, unsigned levels, Level lower_level, Level upper_level,
                      stream_t stream = nullptr) {
    return histogram_even<Config>(temporary_storage, storage_size, samples, size, 1, 0, histogram, levels,
                                  lower_level, upper_level, stream);
}

template <class Config = default_config, class Sample, class Counter, class Level>
status histogram_range(void* temporary_storage, std::size_t& storage_size, const Sample* samples,
                       std::size_t columns, std::size_t rows, std::size_t row_stride_bytes, Counter* histogram,
                       unsigned levels, Level* level_values, stream_t stream = nullptr) {
    return multi_histogram_range<1, 1, Config>(temporary_storage, storage_size, samples, columns, rows,
                                               row_stride_bytes, &histogram, &levels, &level_values, stream);
}

template <class Config = default_config, class Sample, class Counter, class Level>
status histogram_range(void* temporary_storage, std::size_t& storage_size, const Sample* samples, std::size_t size,
                       Counter* histogram, unsigned levels, Level* level_values, stream_t stream = nullptr) {
    return histogram_range<Config>(temporary_storage, storage_size, samples, size, 1, 0, histogram, levels,
                                   level_values, stream);
}

} // namespace
} // namespace hiptune::prim

#pragma once

#include "histogram/problem.hpp"

#include <hiptune/autotune/static_for_each.hpp>

#include <vector>

namespace hiptune::algorithms {

/// The values that are tried for each parameter, by `hiptune tune` and by benchmark_device_histogram.
namespace histogram_axes {

inline constexpr auto rocprim_block_sizes = autotune::values<64U, 128U, 256U>;
inline constexpr auto rocprim_items =
    autotune::values<1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U, 13U, 14U, 15U, 16U>;
inline constexpr auto rocprim_sub_histograms = autotune::values<2U, 3U, 4U>;
inline constexpr auto block_sizes = autotune::values<256U, 512U, 1024U>;
inline constexpr auto items = autotune::values<1U, 2U, 4U, 8U, 16U, 32U, 64U, 128U>;
inline constexpr auto sub_histograms = autotune::values<1U, 2U, 4U, 8U, 16U, 32U>;
inline constexpr auto bank_padding = autotune::values<false, true>;
inline constexpr auto cached_bins = autotune::values<0U, 1024U, 4096U, 16384U>;
inline constexpr auto packed_bits = autotune::values<16U, 10U, 8U, 6U, 5U, 4U>;

} // namespace histogram_axes

/// Collects the configs that are worth timing for one problem on one device. Each `add` function skips a config
/// that cannot run or that would run exactly like another, and may add variants with other grid sizes, lookup
/// tables and widths of sums.
class histogram_space_builder {
public:
    histogram_space_builder(const histogram::checked_problem& problem, const device_info& target);

    /// Adds a config of rocPRIM's own tuning space.
    void add_rocprim(unsigned block_size, unsigned items, unsigned sub_histograms);
    /// Adds a config that counts in privatized sub-histograms in shared memory.
    void add_shared(unsigned block_size, unsigned items, unsigned sub_histograms, bool bank_padding);
    /// Adds a config that counts in packed counters in shared memory.
    void add_packed(unsigned block_size, unsigned items, unsigned bits, bool bank_padding);
    /// Adds a config that counts with atomics in global memory, and caches the most frequent bins in shared memory.
    void add_global(unsigned block_size, unsigned items, unsigned cached_bins);

    /// The default config, followed by the others in the order of their expected times.
    std::vector<histogram_config> take_sorted();

private:
    [[nodiscard]] bool suits_threads(const histogram_config& config) const;
    void add_variants(const histogram_config& config, bool wants_shared);
    void add_with_grids(const histogram_config& config, bool wants_shared);

    const histogram::checked_problem& problem_;
    const device_info& target_;
    detail::histogram_types types_;
    std::vector<histogram_config> all_;
};

/// The builder's configs for every combination of the axes.
std::vector<histogram_config> histogram_space(const histogram::checked_problem& problem, const device_info& target);

} // namespace hiptune::algorithms

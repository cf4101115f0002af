#include "algorithms/histogram/space.hpp"

#include "histogram/config.hpp"
#include "histogram/cost.hpp"
#include "histogram/point_layout.hpp"

#include <functional>

namespace hiptune::algorithms {
namespace {

/// Has the order of static_for_each, but loops at run time, which compiles many times faster.
template <class Body, auto... Values, class... Axes>
void for_each_combination(const Body& body, autotune::axis<Values...> /*first*/, Axes... rest) {
    for (const auto chosen : {Values...}) {
        if constexpr (sizeof...(rest) == 0)
            body(chosen);
        else
            for_each_combination(std::bind_front(body, chosen), rest...);
    }
}

} // namespace

histogram_space_builder::histogram_space_builder(const histogram::checked_problem& problem,
                                                 const device_info& target)
    : problem_(problem), target_(target), types_(problem.types()),
      all_{histogram::default_config(problem, target)} {}

void histogram_space_builder::add_rocprim(unsigned block_size, unsigned items, unsigned sub_histograms) {
    if (items * types_.channels > 16 || histogram::takes_points(*problem_)) return;
    all_.push_back({.block_size = block_size,
                    .items_per_thread = items,
                    .max_grid_size = 2048,
                    .shared_bins = 2048,
                    .shared_copies = sub_histograms,
                    .max_slices = 1,
                    .cache_slots = 0});
}

void histogram_space_builder::add_shared(unsigned block_size, unsigned items, unsigned sub_histograms,
                                         bool bank_padding) {
    add_variants({.block_size = block_size,
                  .items_per_thread = items,
                  .shared_copies = sub_histograms,
                  .max_slices = 24,
                  .spread = bank_padding},
                 true);
}

void histogram_space_builder::add_packed(unsigned block_size, unsigned items, unsigned bits, bool bank_padding) {
    // The counters fill shared memory, so a multiprocessor has one block, and a small one would leave it idle.
    if (problem_->weight_type || types_.sample_bytes == 1 || block_size < 512) return;
    const histogram_config config{.block_size = block_size,
                                  .items_per_thread = items,
                                  .shared_bins = 1U << 20,
                                  .max_slices = 24,
                                  .spread = bank_padding,
                                  .packed_bits = bits,
                                  .lookup_cells = all_.front().lookup_cells};
    if (!suits_threads(config)) return;
    histogram_config wider = config;
    const unsigned wider_per_word = 32 / (bits + 1);
    wider.packed_bits = 32 / wider_per_word;
    const detail::histogram_layout layout = problem_.layout(config, target_);
    const detail::histogram_layout wider_layout = problem_.layout(wider, target_);
    if (!layout.in_shared || (wider_layout.in_shared && wider_layout.job.partitions == layout.job.partitions))
        return;
    all_.push_back(config);
    // Each block adds all of its counters to the output. Unless the input is large, that is most of the time.
    for (const unsigned quarters : {1U, 2U, 3U}) {
        const unsigned blocks = target_.multiprocessors * quarters / 4;
        if (blocks >= layout.job.partitions && problem_.expected_bytes() < std::uint64_t{blocks} << 20 &&
            blocks < histogram::blocks_without_cap(config, layout, problem_, target_))
            all_.emplace_back(config).max_grid_size = blocks;
    }
}

void histogram_space_builder::add_global(unsigned block_size, unsigned items, unsigned cached_bins) {
    add_variants(
        {.block_size = block_size, .items_per_thread = items, .shared_bins = 0, .cache_slots = cached_bins}, false);
}

bool histogram_space_builder::suits_threads(const histogram_config& config) const {
    const unsigned bytes = config.items_per_thread * types_.pixel_bytes();
    // Each array of points has vector loads of its own, whatever the size of a whole point.
    const bool has_whole_loads = bytes % 16 == 0 || histogram::takes_points(*problem_);
    return bytes >= 16 && bytes <= 128 && has_whole_loads && config.block_size <= target_.max_threads_per_block;
}

void histogram_space_builder::add_variants(const histogram_config& config, bool wants_shared) {
    if (!suits_threads(config)) return;
    add_with_grids(config, wants_shared);
    // The default's cells are 0 unless there are range levels. A table that is cut down to fit adds nothing new.
    const unsigned usual_cells = all_.front().lookup_cells;
    histogram_config other = config;
    for (const unsigned cells : {usual_cells, 4 * usual_cells}) {
        const gpu::u32 smaller_words = problem_.layout(other, target_).job.scratch_words;
        other.lookup_cells = cells;
        if (cells != 0 && problem_.layout(other, target_).job.scratch_words != smaller_words)
            add_with_grids(other, wants_shared);
    }
    other.lookup_cells = usual_cells;
    for (other.extra_words = 1; other.extra_words <= 2 && histogram::has_real_weights(*problem_);
         ++other.extra_words)
        if (histogram::shared_words(problem_, config) + other.extra_words <= 4) add_with_grids(other, wants_shared);
}

void histogram_space_builder::add_with_grids(const histogram_config& config, bool wants_shared) {
    const unsigned bytes = config.items_per_thread * types_.pixel_bytes();
    const detail::histogram_layout layout = problem_.layout(config, target_);
    if (wants_shared && (!layout.in_shared || layout.job.sub_histograms != config.shared_copies ||
                         (config.spread && config.shared_copies == 32)))
        return;
    if (!wants_shared && (layout.job.slots != config.cache_slots || problem_.layout({}, target_).in_shared)) return;
    all_.push_back(config);
    // Multiprocessors differ in their distance to memory. A grid of several waves balances the load among them.
    const std::uint64_t uncapped = histogram::blocks_without_cap(config, layout, problem_, target_);
    const std::uint64_t wave_bytes = uncapped * config.block_size * bytes;
    for (const unsigned waves : {4U, 16U})
        if (wants_shared && bytes >= 64 && waves * wave_bytes <= problem_.expected_bytes())
            all_.emplace_back(config).waves = waves;
    // A smaller grid has fewer privatized counters to clear and to merge.
    for (const unsigned blocks :
         {1U, target_.multiprocessors / 4, target_.multiprocessors, 2 * target_.multiprocessors}) {
        const bool suits_input = problem_.expected_bytes() <= std::uint64_t{blocks}
                                                                  << (blocks < target_.multiprocessors ? 18 : 40);
        if (!suits_input || blocks == 0 || blocks >= uncapped) continue;
        all_.push_back(config);
        all_.back().max_grid_size = blocks;
    }
}

std::vector<histogram_config> histogram_space_builder::take_sorted() {
    std::vector<std::pair<double, histogram_config>> ranked;
    ranked.reserve(all_.size());
    for (const histogram_config& config : all_)
        ranked.emplace_back(ranked.empty() ? 0 : histogram::expected_time(config, problem_, target_), config);
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(ranked, all_.begin(), [](const auto& entry) { return entry.second; });
    return std::move(all_);
}

std::vector<histogram_config> histogram_space(const histogram::checked_problem& problem,
                                              const device_info& target) {
    using namespace histogram_axes;
    using builder = histogram_space_builder;
    builder space(problem, target);
    for_each_combination(std::bind_front(&builder::add_rocprim, &space), rocprim_block_sizes, rocprim_items,
                         rocprim_sub_histograms);
    for_each_combination(std::bind_front(&builder::add_shared, &space), block_sizes, items, sub_histograms,
                         bank_padding);
    for_each_combination(std::bind_front(&builder::add_packed, &space), block_sizes, items, packed_bits,
                         bank_padding);
    for_each_combination(std::bind_front(&builder::add_global, &space), block_sizes, items, cached_bins);
    return space.take_sorted();
}

} // namespace hiptune::algorithms

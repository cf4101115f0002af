#include "fft/cost/features.hpp"

#include "base/ranges.hpp"
#include "generator/ops/large_twiddle.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace hiptune::fft {
namespace {

using generator::step;

/// A hinge function. It is bounded, so that a config that is far from every measured one gets a bounded correction.
double beyond(double amount, double knee, double most = 1) { return std::clamp(amount - knee, 0.0, most); }

double as_number(bool flag) { return flag ? 1 : 0; }

/// The sides in global memory whose columns do not start on a multiple of 64 bytes.
double misaligned_sides(const generator::launch_spec& launch) {
    double misaligned = 0;
    for (const step& each : launch.steps)
        for (const generator::buffer_layout* side : {&each.spec.input, &each.spec.output})
            if (!side->in_shared_memory() && side->offset.transform_stride() == 1 &&
                side->row_alignment() * each.spec.scalar_bytes(*side) * (side->real ? 1 : 2) % 64 != 0)
                ++misaligned;
    return misaligned;
}

/// Gives a launch's features, topic by topic. A name such as "a, b" is the product of a and b.
struct launch_features {
    const generator::launch_spec& launch;
    const resource_usage& usage;
    const l2_fusion& fusion;
    const launch_grid& grid;
    double hits;
    const modelled_device& target;

    /// The share of the steps that pass the test.
    template <class Test>
    [[nodiscard]] double share(Test test) const {
        return static_cast<double>(std::ranges::count_if(launch.steps, test)) /
               static_cast<double>(launch.steps.size());
    }
    template <class Test>
    [[nodiscard]] double any(Test test) const {
        return as_number(share(test) > 0);
    }

    // The quantities that several topics use.
    const step_spec& spec = launch.steps.front().spec;
    const step_config& config = launch.steps.front().config;
    double blocks = grid.active();
    double few_blocks = 1 / blocks;
    double warps = std::ceil(static_cast<double>(usage.threads) / target.warp_size);
    double few_warps = std::min(2.0, 8 / (blocks * warps));
    double shared_bytes = grid.resident * static_cast<double>(usage.shared_bytes);
    /// L1 gets what shared memory leaves.
    double small_l1 = beyond(shared_bytes / static_cast<double>(target.shared_bytes_per_multiprocessor), 0.55);
    double predicated = std::min(4.0, usage.predicated_stages);
    double partial_reads = std::min(1.0, usage.partial_reads);
    double partial_writes = std::min(1.0, usage.partial_writes);
    double scattered = std::log2(1 + usage.scattered);
    double short_rows = std::log2(1 + std::min(14.0, usage.short_rows));
    double table_loads = std::min(4.0, usage.table_loads);
    double used = static_cast<double>(usage.registers) / registers_allowed(config, usage, target);
    double pressure = beyond(used, 0.7, 0.5);
    double prefetch = as_number(config.prefetch != 0);
    double l2 = as_number(fusion.count > 0);
    double cluster = as_number(launch.cluster > 1);
    double streaming = as_number(config.streaming);
    double shared = any([](const step& each) { return each.spec.output.in_shared_memory(); });
    double rader = any([](const step& each) { return each.spec.core.algorithm == generator::method::rader; });
    double bluestein = any([](const step& each) { return each.spec.core.bluestein_length != 0; });
    double real = any([](const step& each) { return each.spec.core.real; });
    double twiddled = any([](const step& each) {
        return each.spec.loads.has<generator::large_twiddle>() || each.spec.stores.has<generator::large_twiddle>();
    });
    double sbcr = any([](const step& each) { return each.spec.tiles == generator::tiling::sbcr; });
    double misaligned = misaligned_sides(launch);
    double half_lds = share([](const step& each) { return each.config.half_lds; });
    double copied = share([](const step& each) { return !each.config.direct_reg; });

    [[nodiscard]] auto of_throughput() const {
        return std::to_array<feature>({{"instruction issue", beyond(usage.instructions, 0, 0.8)},
                                       {"heavy instruction issue", beyond(std::log2(usage.instructions), -0.3, 3)},
                                       {"load-store pipe", beyond(usage.load_store, 0, 0.8)},
                                       {"heavy load-store pipe", beyond(std::log2(usage.load_store), -0.3, 3)},
                                       {"excess memory traffic", beyond(std::log2(usage.memory), 0)}});
    }

    [[nodiscard]] auto of_registers() const {
        const double code = std::log2(std::max(1.0, usage.code) / 1000);
        double radix = 1;
        for (const step& each : launch.steps)
            radix = std::max<double>(radix, std::ranges::max(each.config.factors));
        return std::to_array<feature>(
            {{"slight register pressure", beyond(used, 0.55, 0.5)},
             {"register pressure", pressure},
             {"high register pressure", beyond(used, 0.85, 0.5)},
             {"register spills", beyond(used, 1)},
             {"register pressure, Rader", pressure * rader},
             {"register pressure, Bluestein", pressure * bluestein},
             {"register pressure, real", pressure * real},
             {"register pressure, real inverse", pressure * real * as_number(spec.core.inverse)},
             {"register pressure, double", pressure * as_number(spec.is_double())},
             {"register pressure, predicated stages", pressure * predicated},
             {"register pressure, no direct_reg", pressure * copied},
             {"register pressure, half_lds", pressure * half_lds},
             {"register pressure, L2 fusion", pressure * l2},
             {"register pressure, shared memory fusion", pressure * shared},
             {"register pressure, small L1", pressure * small_l1},
             {"register pressure, long code", pressure * beyond(code, 0, 3)},
             {"many registers", beyond(std::log2(usage.registers / 64.0), 0, 2)},
             {"very many registers", beyond(std::log2(usage.registers / 128.0), 0)},
             {"large radix", beyond(radix / 32, 1)},
             {"long code", beyond(code, 0.5, 3)},
             {"long code, occupancy", beyond(code, 0.5, 3) * std::log2(grid.resident / 4)},
             {"many registers, instruction issue",
              std::log2(registers_allowed(config, usage, target) / 64.0) * beyond(usage.instructions, 0, 0.8)},
             {"very long code", beyond(code, 1.8, 3)}});
    }

    [[nodiscard]] auto of_occupancy() const {
        return std::to_array<feature>(
            {{"few blocks", few_blocks},
             {"one block", as_number(blocks == 1)},
             {"few warps", few_warps},
             {"few warps, instruction issue", few_warps * std::min(2.0, usage.instructions)},
             {"one-warp blocks", as_number(warps == 1)},
             {"uneven warp schedulers", std::ceil(blocks * warps / 4) * 4 / (blocks * warps) - 1},
             {"idle lanes", 1 - usage.threads / (warps * target.warp_size)},
             {"predicated stages", predicated}});
    }

    [[nodiscard]] auto of_tables() const {
        using enum generator::twiddle_policy;
        const double l1_bytes = 1.12 * static_cast<double>(target.shared_bytes_per_multiprocessor) - shared_bytes;
        // A convolution in one block reads all of its tables for every transform.
        const double convolves = as_number(spec.core.convolves());
        const auto table_bytes =
            static_cast<double>(spec.value_bytes() * (spec.core.length + spec.core.bluestein_length));
        const double tables_in_l1 = std::min(1.0, convolves * table_bytes / std::max(1.0, l1_bytes));
        return std::to_array<feature>(
            {{"small L1", small_l1},
             {"small L1, table loads", small_l1 * table_loads},
             {"small L1, partial sector reads", small_l1 * partial_reads},
             {"tables fill L1", tables_in_l1},
             {"tables fill L1, streaming", std::sqrt(tables_in_l1) * streaming},
             // Spilled registers stay in L1 only if the data and the tables do not evict them.
             {"convolution, register pressure, no streaming", convolves * pressure * (1 - streaming)},
             {"tables fill L1, register pressure, no streaming", tables_in_l1 * pressure * (1 - streaming)},
             {"convolution, large last radix", convolves * beyond(config.factors.back() / 16.0, 1, 2)},
             {"table loads", table_loads},
             {"twiddles loaded", index_in({powers, mixed, table}, config.twiddles)}});
    }

    [[nodiscard]] auto of_coalescing() const {
        return std::to_array<feature>({{"partial sector reads", partial_reads},
                                       {"partial sector writes", partial_writes},
                                       {"partial sector writes, squared", partial_writes * partial_writes},
                                       {"partial sectors, streaming", (partial_reads + partial_writes) * streaming},
                                       {"partial sectors, L2 fusion", (partial_reads + partial_writes) * l2},
                                       {"narrow columns", scattered},
                                       {"narrow columns, L2 fusion", scattered * l2},
                                       {"narrow columns, streaming", scattered * streaming * (1 - l2)},
                                       {"short rows", short_rows},
                                       {"very short rows", beyond(short_rows, 1.6, 2)},
                                       {"short rows, memory-bound",
                                        short_rows * beyond(-std::max(usage.instructions, usage.load_store), -0.8)},
                                       {"misaligned columns", misaligned},
                                       {"misaligned columns, L2 fusion", misaligned * l2},
                                       {"writes rows from columns", sbcr * (1 - shared)}});
    }

    [[nodiscard]] auto of_config() const {
        const double unpadded = as_number(!config.padding);
        const double writes_columns = as_number(launch.steps.back().spec.writes_columns());
        return std::to_array<feature>({{"prefetch", prefetch},
                                       {"prefetch, few blocks", prefetch * few_blocks * (1 - l2)},
                                       {"prefetch, L2 fusion", prefetch * l2},
                                       {"prefetch, cluster", prefetch * cluster},
                                       {"streaming", streaming},
                                       {"streaming, L2 fusion", streaming * l2},
                                       {"half_lds", half_lds},
                                       {"half_lds, L2 fusion", half_lds * l2},
                                       {"no direct_reg", copied},
                                       {"no direct_reg, few blocks", copied * few_blocks},
                                       {"no padding", unpadded},
                                       {"no padding, reads columns", unpadded * as_number(spec.reads_columns())},
                                       {"no padding, writes columns", unpadded * writes_columns},
                                       {"Rader", rader},
                                       {"Bluestein", bluestein},
                                       {"large twiddle", twiddled}});
    }

    [[nodiscard]] auto of_fusion() const {
        const double idle_threads = any([&](const step& each) { return each.config.threads() < usage.threads; });
        const double odd_tiles = share([](const step& each) { return each.config.transforms_per_block % 4 != 0; });
        const double partial_tiles =
            share([](const step& each) { return each.spec.per_group() % each.config.transforms_per_block != 0; });
        const double scattered_stores = any([](const step& each) {
            return each.spec.output.in_shared_memory() && each.spec.writes_columns() &&
                   each.spec.next.transform.along == 1;
        });
        // Bluestein's algorithm and a filter both have this form.
        const double convolves_between = any([](const step& each) {
            return each.spec.core.convolves() && each.spec.input.in_shared_memory() &&
                   each.spec.output.in_shared_memory();
        });
        return std::to_array<feature>(
            {{"real, any fusion", real * as_number(launch.steps.size() > 1)},
             {"real, shared memory fusion", real * shared},
             {"idle threads", idle_threads},
             {"partial tiles of a dependency group", partial_tiles * as_number(launch.has_groups())},
             {"shared memory fusion", shared},
             {"cluster", cluster},
             {"cluster size", std::log2(launch.cluster)},
             {"cluster, convolution between exchanges", cluster * convolves_between},
             {"cluster, idle threads", cluster * idle_threads},
             {"cluster, few blocks", cluster * few_blocks},
             {"cluster, odd tiles", cluster * odd_tiles},
             {"cluster, scattered stores", cluster * scattered_stores},
             {"slab", cluster * as_number(spec.group_axes < spec.counts.size() && spec.reads_columns())}});
    }

    [[nodiscard]] auto of_clusters() const {
        // Stores to distributed shared memory are fastest in runs of whole cache lines.
        const auto has_runs_off = [&](unsigned bytes) {
            return cluster * any([&](const step& each) {
                       return each.spec.input.in_shared_memory() &&
                              each.config.transforms_per_block * each.spec.value_bytes() % bytes != 0;
                   });
        };
        const double off_rows = any([](const step& each) {
            return each.spec.output.in_shared_memory() && each.spec.core.output_length() % 2 != 0;
        });
        return std::to_array<feature>(
            {{"cluster, runs off cache lines", has_runs_off(128)},
             {"cluster, runs off 64 bytes", has_runs_off(64)},
             {"cluster, odd rows", cluster * off_rows},
             {"cluster, real", cluster * real},
             {"cluster, double", cluster * as_number(spec.is_double())},
             {"cluster, size not a power of two", as_number(!std::has_single_bit(launch.cluster))}});
    }

    [[nodiscard]] auto of_packing() const {
        const double packed = any([](const step& each) { return each.spec.pairs.has_mirrors; });
        const double forward = packed * as_number(!spec.core.inverse);
        const double columns = any([](const step& each) { return each.spec.pairs.is_within_axis; });
        const double short_real_rows = any([](const step& each) {
            return each.spec.core.real && !each.spec.pairs.is_within_axis && each.config.threads_per_transform < 16;
        });
        const generator::buffer_layout& output = launch.steps.back().spec.output;
        const double writes_off_sectors = as_number(output.offset.transform_stride() == 1 &&
                                                    output.row_alignment() * spec.value_bytes() % 32 != 0);
        return std::to_array<feature>({{"packed", packed},
                                       {"packed, forward", forward},
                                       {"packed, columns", columns},
                                       {"packed, columns, forward", columns * forward},
                                       {"packed, short rows", packed * short_real_rows},
                                       {"packed, shared memory fusion", packed * shared},
                                       {"packed, cluster", packed * cluster},
                                       {"packed, cluster, forward", forward * cluster},
                                       {"packed, L2 fusion", packed * l2},
                                       {"real, short rows", real * short_real_rows},
                                       {"columns written off sectors", writes_off_sectors},
                                       {"columns written off sectors, streaming", writes_off_sectors * streaming},
                                       {"columns written off sectors, L2 fusion", writes_off_sectors * l2}});
    }

    [[nodiscard]] auto of_l2_fusion() const {
        const double ring = as_number(launch.has_ring());
        const step& last = launch.steps.back();
        const double discards =
            streaming * as_number(last.config.transforms_per_block * last.spec.value_bytes() >= 128);
        return std::to_array<feature>(
            {{"L2 fusion", l2},
             {"L2 fusion, slab", l2 * as_number(spec.reads_columns() && last.spec.reads_columns() &&
                                                spec.writes_columns() && spec.group_axes == 2)},
             {"L2 fusion of three steps", beyond(fusion.count, 1)},
             {"L2 fusion, shared memory fusion", l2 * shared},
             {"L2 fusion, Bluestein", l2 * bluestein},
             {"L2 fusion, real", l2 * real},
             {"L2 fusion, real, large twiddle", l2 * real * twiddled},
             {"L2 fusion, double", l2 * as_number(spec.is_double())},
             {"L2 fusion, few blocks", l2 * few_blocks},
             {"L2 fusion, few warps", l2 * few_warps},
             {"L2 fusion, small tiles", l2 * beyond(-std::log2(usage.tile_bytes / 32768), 0, 2)},
             {"L2 fusion, large tiles", l2 * beyond(std::log2(usage.tile_bytes / 32768), 0, 2)},
             {"L2 fusion, short lag", l2 * beyond(-fusion.lag, -1.15)},
             {"L2 fusion, long lag", l2 * beyond(fusion.lag, 1.15)},
             {"L2 fusion, full L2", beyond(fusion.held, 0.3)},
             {"ring buffer", ring},
             {"ring buffer, discarded from L2", ring * discards}});
    }

    [[nodiscard]] auto of_l2_hits() const {
        // This peaks where the data is somewhat larger than L2, and a cache hint or an order can decide what stays.
        const double partly = 2.6 * std::sqrt(hits) * (1 - hits);
        const double in_place = as_number(spec.input.array == launch.steps.back().spec.output.array);
        const double streams_input = streaming * as_number(spec.input.array == generator::array_id::input);
        const double streams_result = streaming * as_number(launch.is_last);
        return std::to_array<feature>(
            {{"in L2", hits},
             {"in L2, instruction issue", hits * std::min(2.0, usage.instructions)},
             {"in L2, load-store pipe", hits * std::min(2.0, usage.load_store)},
             {"in L2, register pressure", hits * pressure},
             {"in L2, many registers", hits * beyond(std::log2(usage.registers / 48.0), 0, 2)},
             {"in L2, few blocks", hits * few_blocks},
             {"in L2, few warps", hits * few_warps},
             {"in L2, table loads", hits * table_loads},
             {"in L2, partial sector reads", hits * partial_reads},
             {"in L2, partial sector writes", hits * partial_writes},
             {"in L2, narrow columns", hits * scattered},
             {"in L2, very narrow columns", hits * beyond(scattered, 1.6, 2)},
             {"in L2, short rows", hits * short_rows},
             {"in L2, very short rows", hits * beyond(short_rows, 1.6, 2)},
             {"in L2, misaligned columns", hits * misaligned},
             {"in L2, writes rows from columns", hits * sbcr * (1 - shared)},
             {"in L2, in place", hits * in_place},
             {"in L2, prefetch", hits * prefetch},
             {"in L2, streaming", hits * streaming},
             {"in L2, streaming input", hits * streams_input},
             {"in L2, streaming result", hits * streams_result},
             {"in L2, half_lds", hits * half_lds},
             {"in L2, no direct_reg", hits * copied},
             {"in L2, real", hits * real},
             {"in L2, convolution", hits * std::max(rader, bluestein)},
             {"in L2, shared memory fusion", hits * shared},
             {"in L2, cluster", hits * cluster},
             {"in L2, cluster size", hits * std::log2(launch.cluster)},
             {"in L2, L2 fusion", hits * l2},
             {"partly in L2", partly},
             {"partly in L2, in place", partly * in_place},
             {"partly in L2, prefetch", partly * prefetch},
             {"partly in L2, streaming", partly * streaming * (1 - l2)},
             {"partly in L2, streaming input", partly * streams_input * (1 - l2)},
             {"partly in L2, streaming result", partly * streams_result * (1 - l2)},
             {"partly in L2, streaming, in place", partly * streaming * in_place * (1 - l2)},
             {"partly in L2, cluster", partly * cluster},
             {"partly in L2, L2 fusion", partly * l2}});
    }

    [[nodiscard]] auto of_waves() const {
        const double first = grid.first_wave();
        return std::to_array<feature>({{"first wave", first},
                                       {"first wave, instruction issue", first * std::min(2.0, usage.instructions)},
                                       {"first wave, load-store pipe", first * std::min(2.0, usage.load_store)},
                                       {"first wave, few blocks", first * few_blocks},
                                       {"first wave, few warps", first * few_warps},
                                       {"first wave, large blocks", first * beyond(std::log2(warps), 2, 3)},
                                       {"first wave, narrow columns", first * scattered},
                                       {"first wave, short rows", first * short_rows},
                                       {"first wave, small L1", first * small_l1},
                                       {"first wave, prefetch", first * prefetch},
                                       {"first wave, half_lds", first * half_lds},
                                       {"first wave, no direct_reg", first * copied},
                                       {"first wave, shared memory fusion", first * shared},
                                       {"first wave, cluster", first * cluster},
                                       {"first wave, L2 fusion", first * l2}});
    }
};

template <class... Topics>
feature_list concatenated(const Topics&... topics) {
    feature_list all;
    all.reserve((topics.size() + ...));
    (all.insert(all.end(), topics.begin(), topics.end()), ...);
    return all;
}

/// Every launch has the same names, so they are taken from the smallest one.
struct smallest_launch {
    modelled_device target{device_info{.warp_size = 32,
                                       .multiprocessors = 1,
                                       .max_threads_per_multiprocessor = 32,
                                       .registers_per_multiprocessor = 65536,
                                       .shared_bytes_per_block = 1024,
                                       .shared_bytes_per_multiprocessor = 1024},
                           std::make_shared<const found_model>()};
    step_config config{.factors = {2}};
    generator::launch_spec launch{.steps = {{step_spec{.core = {.length = 2}}, config}}};
    resource_usage usage{.registers = 1, .threads = 1};
    launch_grid grid{1, 1, config, usage, target};
};

} // namespace

feature_list features_of(const generator::launch_spec& launch, const resource_usage& usage, const l2_fusion& fusion,
                         const launch_grid& grid, double hits, const modelled_device& target) {
    const launch_features its{launch, usage, fusion, grid, hits, target};
    return concatenated(its.of_throughput(), its.of_registers(), its.of_occupancy(), its.of_tables(),
                        its.of_coalescing(), its.of_config(), its.of_fusion(), its.of_clusters(), its.of_packing(),
                        its.of_l2_fusion(), its.of_l2_hits(), its.of_waves());
}

const std::vector<std::string_view>& feature_names() {
    static const std::vector<std::string_view> names = [] {
        const smallest_launch one;
        return mapped(features_of(one.launch, one.usage, {}, one.grid, 0, one.target), &feature::name);
    }();
    return names;
}

const std::vector<std::string_view>& latency_names() {
    static const std::vector<std::string_view> names = [] {
        const smallest_launch one;
        return mapped(fixed_latencies_of(one.config, one.usage, one.grid, one.target), &feature::name);
    }();
    return names;
}

} // namespace hiptune::fft

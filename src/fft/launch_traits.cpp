#include "fft/launch_traits.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::fft {
namespace {

using generator::method;
using generator::step;

/// Bounded, so that a config far from any measured one is not thought better or worse without end.
double beyond(double amount, double knee, double most = 1) { return std::clamp(amount - knee, 0.0, most); }

double as_number(bool flag) { return flag ? 1 : 0; }

} // namespace

trait_list traits_of(const generator::launch_spec& launch, const kernel_demand& demand, const l2_meeting& meeting,
                     const device_info& target) {
    const auto share = [&](const auto& test) {
        return static_cast<double>(std::ranges::count_if(launch.steps, test)) /
               static_cast<double>(launch.steps.size());
    };
    const auto any = [&](const auto& test) { return as_number(share(test) > 0); };
    const auto& [spec, config] = launch.steps.front();
    double radix = 1;
    for (const step& each : launch.steps) radix = std::max<double>(radix, std::ranges::max(each.config.factors));

    const double blocks = expected_blocks(config, demand, target);
    const double alone = 1 / blocks;
    const double warps_in_block = std::ceil(static_cast<double>(demand.threads) / target.warp_size);
    const double few_warps = std::min(2.0, 8 / (blocks * warps_in_block));
    const double pressure = static_cast<double>(demand.registers) / registers_allowed(config, demand, target);
    const double tight = beyond(pressure, 0.7, 0.5);
    const double tighter = beyond(pressure, 0.85, 0.5);
    // L1 is what shared memory leaves.
    const double small_l1 = beyond(blocks * static_cast<double>(demand.shared_bytes) /
                                       static_cast<double>(target.shared_bytes_per_multiprocessor),
                                   0.55);
    const double l1_bytes = 1.12 * static_cast<double>(target.shared_bytes_per_multiprocessor) -
                            blocks * static_cast<double>(demand.shared_bytes);
    // A convolution in one block reads all of its tables for every transform.
    const double table_bytes =
        spec.convolves() ? 2.0 * spec.computed_scalar_bytes() * static_cast<double>(spec.length + spec.chirp_length)
                         : 0;
    const double crowded_tables = std::min(1.0, table_bytes / std::max(1.0, l1_bytes));
    const double code = std::log2(std::max(1.0, demand.code) / 1000);
    const double guarded = std::min(4.0, demand.guarded_stages);
    const double split_reads = std::min(1.0, demand.split_reads);
    const double split_writes = std::min(1.0, demand.split_writes);
    const double scattered = std::log2(1 + demand.scattered);
    const double short_rows = std::log2(1 + std::min(14.0, demand.short_rows));
    const double table_loads = std::min(4.0, demand.table_loads);

    const double fused = as_number(meeting.count > 0);
    const double cluster = as_number(launch.cluster > 1);
    const double on_chip = any([](const step& each) { return each.spec.output.array == generator::place::chip; });
    const double rader = any([](const step& each) { return each.spec.algorithm == method::rader; });
    const double chirped = any([](const step& each) { return each.spec.chirp_length != 0; });
    const double real = any([](const step& each) { return each.spec.real; });
    const double twiddled = any([](const step& each) { return each.spec.large_twiddle.order != 0; });
    const double idle_threads = any([&](const step& each) { return each.config.threads() < demand.threads; });
    const double odd_tiles = share([](const step& each) { return each.config.transforms_per_block % 4 != 0; });
    const double partial_tiles =
        share([](const step& each) { return each.spec.per_unit() % each.config.transforms_per_block != 0; });
    const double half_lds = share([](const step& each) { return each.config.half_lds; });
    const double staged = share([](const step& each) { return !each.config.direct_reg; });
    const double is_double = as_number(spec.storage == generator::precision::double_);
    const step& last = launch.steps.back();
    const double ring = as_number(launch.has_ring());
    double across_lines = 0;
    for (const step& each : launch.steps)
        for (const generator::buffer_layout* side : {&each.spec.input, &each.spec.output})
            if (side->array != generator::place::chip && side->offset.step() == 1 &&
                side->offset.along * each.spec.scalar_bytes(*side) * (side->real ? 1 : 2) % 64 != 0)
                ++across_lines;
    const double prefetch = as_number(config.prefetch != 0);
    const double streaming = as_number(config.streaming);
    const double loads_more =
        static_cast<double>(generator::twiddle_policy::powers) - static_cast<double>(config.twiddles);

    return {
        {"instructions", beyond(demand.instructions, 0, 0.8)},
        {"many instructions", beyond(std::log2(demand.instructions), -0.3, 3)},
        {"loads and stores", beyond(demand.load_store, 0, 0.8)},
        {"many loads and stores", beyond(std::log2(demand.load_store), -0.3, 3)},
        {"memory's excess", beyond(std::log2(demand.memory), 0)},
        {"registers somewhat tight", beyond(pressure, 0.55, 0.5)},
        {"registers tight", tight},
        {"registers tighter", tighter},
        {"registers short", beyond(pressure, 1)},
        {"tight, Rader", tight * rader},
        {"tight, Bluestein", tight * chirped},
        {"tight, real", tight * real},
        {"tight, real inverse", tight * real * as_number(spec.inverse)},
        {"tight, double", tight * is_double},
        {"tight, guarded", tight * guarded},
        {"tight, staged", tight * staged},
        {"tight, half_lds", tight * half_lds},
        {"tight, fused", tight * fused},
        {"tight, on the chip", tight * on_chip},
        {"tight, small L1", tight * small_l1},
        {"tight, long code", tight * beyond(code, 0, 3)},
        {"many registers", beyond(std::log2(demand.registers / 64.0), 0, 2)},
        {"very many registers", beyond(std::log2(demand.registers / 128.0), 0)},
        {"large radix", beyond(radix / 32, 1)},
        {"long code", beyond(code, 0.5, 3)},
        {"very long code", beyond(code, 1.8, 3)},
        {"few blocks", alone},
        {"one block", as_number(blocks == 1)},
        {"few warps", few_warps},
        {"few warps, busy", few_warps * std::min(2.0, demand.instructions)},
        {"one-warp blocks", as_number(warps_in_block == 1)},
        {"uneven schedulers", std::ceil(blocks * warps_in_block / 4) * 4 / (blocks * warps_in_block) - 1},
        {"idle lanes", 1 - demand.threads / (warps_in_block * target.warp_size)},
        {"guarded stages", guarded},
        {"small L1", small_l1},
        {"small L1, tables", small_l1 * table_loads},
        {"small L1, split reads", small_l1 * split_reads},
        {"tables crowd L1", crowded_tables},
        {"tables crowd L1, streaming", std::sqrt(crowded_tables) * streaming},
        {"convolution, wide last radix", as_number(spec.convolves()) * beyond(config.factors.back() / 16.0, 1, 2)},
        {"real, fused", real * fused},
        {"real, fused, one axis", real * fused * twiddled},
        {"few warps, fused", few_warps * fused},
        {"small tiles, fused", fused * beyond(-std::log2(demand.tile_bytes / 32768), 0, 2)},
        {"table loads", table_loads},
        {"twiddles loaded", loads_more},
        {"split reads", split_reads},
        {"split writes", split_writes},
        {"split writes, squared", split_writes * split_writes},
        {"split sectors, streaming", (split_reads + split_writes) * streaming},
        {"split sectors, fused", (split_reads + split_writes) * fused},
        {"narrow columns", scattered},
        {"narrow columns, fused", scattered * fused},
        {"narrow columns, streaming", scattered * streaming * (1 - fused)},
        {"short rows", short_rows},
        {"very short rows", beyond(short_rows, 1.6, 2)},
        {"short rows, memory-bound", short_rows * beyond(-std::max(demand.instructions, demand.load_store), -0.8)},
        {"prefetch", prefetch},
        {"prefetch, few blocks", prefetch * alone * (1 - fused)},
        {"prefetch, fused", prefetch * fused},
        {"prefetch, cluster", prefetch * cluster},
        {"streaming", streaming},
        {"streaming, fused", streaming * fused},
        {"half_lds", half_lds},
        {"half_lds, fused", half_lds * fused},
        {"staged", staged},
        {"staged, few blocks", staged * alone},
        {"no padding", as_number(!config.padding)},
        {"Rader", rader},
        {"Bluestein", chirped},
        {"Bluestein, fused", chirped * fused},
        {"Bluestein, cluster", chirped * cluster},
        {"real, joined", real * as_number(launch.steps.size() > 1)},
        {"real, on the chip", real * on_chip},
        {"large twiddle", twiddled},
        {"idle threads", idle_threads},
        {"idle threads, cluster", idle_threads * cluster},
        {"partial tiles, joined", partial_tiles * as_number(launch.has_units())},
        {"on the chip", on_chip},
        {"on the chip, fused", on_chip * fused},
        {"cluster", cluster},
        {"cluster's size", std::log2(launch.cluster)},
        {"cluster, few blocks", cluster * alone},
        {"cluster, odd tiles", cluster * odd_tiles},
        {"cluster, scattered stores", cluster * any([](const step& each) {
                                          return each.spec.output.array == generator::place::chip &&
                                                 each.spec.writes_columns() && each.spec.next.transform.along == 1;
                                      })},
        {"fused", fused},
        {"fused thrice", beyond(meeting.count, 1)},
        {"fused, few blocks", fused * alone},
        {"fused, double", fused * is_double},
        {"fused, short lag", fused * beyond(-meeting.lag, -1.15)},
        {"fused, long lag", fused * beyond(meeting.lag, 1.15)},
        {"fused, full L2", beyond(meeting.held, 0.3)},
        {"ring", ring},
        {"ring, discarded",
         ring * streaming * as_number(last.config.transforms_per_block * last.spec.computed_scalar_bytes() >= 64)},
        {"columns across lines", across_lines},
        {"columns across lines, fused", across_lines * fused},
        {"slab", cluster * as_number(spec.unit_axes < spec.counts.size() && spec.reads_columns())},
        {"writes rows from columns",
         any([](const step& each) { return each.spec.tiles == generator::tiling::sbcr; }) * (1 - on_chip)}};
}

} // namespace hiptune::fft

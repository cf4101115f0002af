#include "generator/dispatch.hpp"

#include "generator/schedule.hpp"

namespace hiptune::generator {
namespace {

/// With `tile` in scope, and `unit` if the tiles are counted within one.
void write_calls(source_writer& out, const launch_spec& launch, std::span<const step> task) {
    for (const step& each : task) {
        const auto index = &each - launch.steps.data();
        const unsigned width = each.config.transforms_per_block;
        if (!launch.has_units())
            out.line("step{}::run(all, tile * {}, batch * {});", index, width, each.spec.per_entry());
        else
            out.line("step{0}::run(all, unit * {1}ULL + tile * {2}ULL, (unit + 1) * {1}ULL);", index,
                     each.spec.per_unit(), width);
    }
}

void write_meeting_in_l2(source_writer& out, const launch_spec& launch, std::size_t shared_bytes) {
    const std::vector<std::span<const step>> tasks = launch.tasks();
    const slot_layout slots = lay_out_slots(launch);
    const kernel_spec& spec = launch.steps.front().spec;
    const auto counter = [](std::size_t task, std::string_view unit) {
        return fmt::format("counters + {} + {} * units + {}", first_unit_counter, task, unit);
    };
    out.line(
        "// Tickets come in slots of {} tiles, and a unit of data takes {} slots. Each task is `lag` slots behind",
        slots.width, slots.slices);
    out.line("// the one before, so that it finds that one's output in L2.");
    out.line("const u32 ticket = take_ticket(counters, shared_memory<u32>() + {});", shared_bytes / 4 - 1);
    out.line("const u32 slot = ticket / {0}, seat = ticket % {0};", slots.width);
    out.line("const u32 units = u32(batch) * {};", spec.per_entry() / spec.per_unit());
    std::uint64_t seated = 0;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        out.open("if (seat < {})", seated + slots.seats[task]);
        out.line("const u32 slice = slot - {} * lag, unit = slice / {};", task, slots.slices);
        out.line("const u32 tile = slice % {} * {} + seat - {};", slots.slices, slots.seats[task], seated);
        out.line("if (slice >= units * {} || tile >= {}) return;", slots.slices, slots.tiles[task]);
        if (task > 0) out.line("wait_until_done({}, {});", counter(task - 1, "unit"), slots.tiles[task - 1]);
        if (task == 0 && launch.has_ring())
            out.line("if (unit >= ring) wait_until_done({}, {}); // Its place in the ring is free again.",
                     counter(tasks.size() - 1, "unit - ring"), slots.tiles.back());
        for (std::size_t array = 0; array < launch.ring_pitch.size(); ++array)
            if (launch.ring_pitch[array] != 0)
                out.line("all.{} += unit % ring * {}ULL;", array == 0 ? "carrier" : "scratch",
                         2 * launch.ring_pitch[array]);
        write_calls(out, launch, tasks[task]);
        if (task + 1 < tasks.size() || launch.has_ring()) out.line("report_done({});", counter(task, "unit"));
        out.line("return;");
        out.close();
        seated += slots.seats[task];
    }
}

} // namespace

void write_dispatch(source_writer& out, const launch_spec& launch, std::size_t shared_bytes) {
    if (launch.is_overlapped) out.line("let_next_start();");
    if (launch.overlaps) out.line("wait_for_previous();");
    if (launch.meets_in_l2()) return write_meeting_in_l2(out, launch, shared_bytes);
    if (launch.cluster > 1)
        out.line("const u64 unit = (first_block + blockIdx.x) / {0}, tile = blockIdx.x % {0};", launch.cluster);
    else
        out.line("const u64 tile = first_block + blockIdx.x;");
    write_calls(out, launch, launch.steps);
}

} // namespace hiptune::generator

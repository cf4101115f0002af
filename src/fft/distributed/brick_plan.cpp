#include "fft/distributed/brick_plan.hpp"

#include "base/fail.hpp"
#include "base/ranges.hpp"
#include "fft/distributed/four_step_twiddles.hpp"
#include "runtime/backend.hpp"

#include <algorithm>

namespace hiptune::distributed {

brick_plan::brick_plan(const device_map& devices, const split_problem& problem)
    : problem_(problem), steps_(make_schedule(problem)), home_(devices.at(problem.home())), start_(home_) {
    std::map<int, kernel> copiers;
    for (const brick_stream_needs& needs : steps_.brick_streams) {
        const device& owner = devices.at(needs.device);
        brick_streams_.emplace_back(
            owner, copiers.try_emplace(needs.device, owner, box_copy_source(steps_.work_precision)).first->second,
            needs);
    }
    const std::size_t points = problem.whole().points();
    for (const stage& each : steps_.stages) {
        const bool is_twiddled = steps_.is_four_step && plans_.empty();
        for (std::size_t index = 0; index < each.shares.size(); ++index) {
            const share& part = each.shares[index];
            const device& owner = brick_streams_[index].owner;
            fft_problem local = part.problem;
            if (is_twiddled) {
                local.store_callback = twiddle_callback(local.lengths.front(), points / local.lengths.front());
                twiddles_.push_back(twiddle_data(owner, part.region, points, problem.whole().is_inverse()));
            }
            plans_.emplace_back(owner, local);
        }
    }
}

std::vector<array_memory> brick_plan::memory_of(side_kind which, const std::vector<fft_array>& arrays) const {
    const std::vector<placed_brick>& bricks = problem_.bricks(which);
    if (arrays.size() != bricks.size())
        refuse("the {} has {} bricks, and {} arrays were given", name_of(which), bricks.size(), arrays.size());
    auto array = arrays.begin();
    return mapped(bricks, [&](const placed_brick& each) { return array_memory::of_brick(*array++, each.shape); });
}

std::vector<array_memory> brick_plan::work_memory(buffer brick_stream::* array, bool real) const {
    return mapped(brick_streams_, [&](const brick_stream& each) {
        return array_memory::interleaved((each.*array).data<std::byte>(), steps_.work_scalar_bytes(), real);
    });
}

void brick_plan::fork(stream_ref stream) const {
    start_.set(stream);
    for (const brick_stream& each : brick_streams_) start_.hold_back(each.owner, each.queue);
}

void brick_plan::join(stream_ref stream) const {
    for (const brick_stream& each : brick_streams_) {
        each.done.set(each.queue);
        each.done.hold_back(home_, stream);
    }
}

void brick_plan::run(const exchange& step, const std::vector<array_memory>& sources,
                     const std::vector<array_memory>& destinations, stream_ref stream) const {
    const auto meet = [&, is_local = std::ranges::all_of(step.transfers, &transfer::is_local)] {
        if (is_local) return;
        join(stream);
        fork(stream);
    };
    const auto parcel = [&](const buffer& holder, std::size_t offset) {
        return array_memory::interleaved(holder.data<std::byte>() + offset, steps_.work_scalar_bytes(), step.real);
    };
    // Other streams may still be reading what the previous exchange left in the send buffers.
    meet();
    for (const transfer& each : step.transfers) {
        const brick_stream& sender = brick_streams_[each.from.brick_stream];
        sender.copy_box(each.from, sources[each.from.array],
                        each.is_local() ? each.to : packed_view(each.from.brick_stream, each.from.region, {}),
                        each.is_local() ? destinations[each.to.array] : parcel(sender.outgoing, each.sent_at));
    }
    meet();
    for (const transfer& each : step.transfers) {
        if (each.is_local()) continue;
        const brick_stream& receiver = brick_streams_[each.to.brick_stream];
        const array_memory arrived = parcel(receiver.incoming, each.received_at);
        receiver.owner.driver().copy(arrived.first,
                                     parcel(brick_streams_[each.from.brick_stream].outgoing, each.sent_at).first,
                                     steps_.work_bytes(each.to.region, step.real), receiver.queue);
        receiver.copy_box(packed_view(each.to.brick_stream, each.to.region, {}), arrived, each.to,
                          destinations[each.to.array]);
    }
}

void brick_plan::execute(const std::vector<fft_array>& inputs, const std::vector<fft_array>& outputs,
                         stream_ref stream) const {
    std::vector<array_memory> sources = memory_of(side_kind::input, inputs);
    const std::vector<array_memory> results = memory_of(side_kind::output, outputs);
    auto plan = plans_.begin();
    fork(stream);
    for (std::size_t index = 0; index < steps_.stages.size(); ++index) {
        const stage& current = steps_.stages[index];
        run(steps_.exchanges[index], sources, work_memory(&brick_stream::work_input, current.real_input), stream);
        for (std::size_t part = 0; part < current.shares.size(); ++part) {
            const brick_stream& worker = brick_streams_[part];
            (plan++)->execute(worker.work_input.data(), worker.work_output.data(), worker.queue,
                              {.store = steps_.is_four_step && index == 0 ? twiddles_[part].data() : nullptr});
        }
        sources = work_memory(&brick_stream::work_output, current.real_output);
    }
    run(steps_.exchanges.back(), sources, results, stream);
    join(stream);
}

} // namespace hiptune::distributed

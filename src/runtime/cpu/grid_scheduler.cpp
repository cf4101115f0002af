#include "runtime/cpu/grid_scheduler.hpp"

#include "runtime/cpu/guarded_memory.hpp"

#include <boost/context/fiber.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <deque>
#include <span>
#include <utility>
#include <vector>

namespace hiptune::runtime::cpu {
namespace {

using boost::context::fiber;

/// Gives Boost.Context a reusable stack, because mapping a new one takes longer than most threads run.
struct pooled_stack {
    std::size_t slot;

    [[nodiscard]] boost::context::stack_context allocate() const {
        static std::deque<guarded_memory> stacks;
        while (stacks.size() <= slot) stacks.emplace_back(std::size_t{256} << 10);
        // If all stacks started at the same offset in a page, they would compete for a few sets of the processor's
        // cache.
        const std::size_t size = stacks[slot].bytes() - slot % 16 * 256;
        return {size, stacks[slot].data() + size};
    }
    void deallocate(boost::context::stack_context& /*stack*/) const noexcept {}
};

enum class thread_state { ready, at_barrier, at_meeting, done };

struct thread {
    fiber own;
    fiber scheduler;
    thread_state state = thread_state::done;
    index3 index{};
    unsigned lane = 0;
    unsigned long long bits = 0;    ///< What it brings to a barrier or a meeting, and then the result.
    unsigned long long offered = 0; ///< What it brought to its last meeting, which the others may still be reading.
    unsigned long long members = 0;
    const void* call_site = nullptr;
};

struct resident_block {
    resident_block(std::size_t thread_count, std::size_t shared_bytes)
        : threads(thread_count), shared(shared_bytes) {}

    std::vector<thread> threads;
    guarded_memory shared;
    index3 index{};
    bool descending = false;
    std::size_t live = 0;
};

index3 index_in(std::size_t flat, const extent& size) {
    return {static_cast<unsigned>(flat % size.x), static_cast<unsigned>(flat / size.x % size.y),
            static_cast<unsigned>(flat / size.x / size.y)};
}

thread* running = nullptr;

void suspend(thread_state reason) {
    thread& self = *running;
    self.state = reason;
    self.scheduler = std::move(self.scheduler).resume();
}

int barrier(bool vote) {
    thread& self = *running;
    self.bits = vote ? 1 : 0;
    suspend(thread_state::at_barrier);
    return static_cast<int>(self.bits);
}

unsigned long long meet(unsigned long long bits, unsigned long long members) {
    thread& self = *running;
    self.bits = bits;
    self.members = members;
    self.call_site = __builtin_return_address(0);
    suspend(thread_state::at_meeting);
    return self.bits;
}

/// A warp's threads are adjacent in their block's array.
unsigned long long offer_of(unsigned lane) { return (running - running->lane + lane)->offered; }

/// Returns the lanes of a warp for which `holds` is true, as a mask.
template <class Test>
unsigned long long lanes_where(std::span<const thread> warp, const Test& holds) {
    unsigned long long lanes = 0;
    for (const thread& each : warp) lanes |= holds(each) ? 1ULL << each.lane : 0;
    return lanes;
}

void end_meeting(std::span<thread> warp, unsigned long long lanes) {
    for (thread& each : warp) {
        if ((lanes >> each.lane & 1) == 0) continue;
        each.offered = std::exchange(each.bits, lanes);
        each.state = thread_state::ready;
    }
}

/// Ends each meeting of the warp at which every lane that it waits for has arrived.
void end_meetings(std::span<thread> warp) {
    const auto waits = [](const thread& each) { return each.state == thread_state::at_meeting; };
    const thread* earliest = nullptr;
    for (const thread& first : warp) {
        if (!waits(first)) continue;
        if (first.members == 0) {
            if (earliest == nullptr || std::less()(first.call_site, earliest->call_site)) earliest = &first;
            continue;
        }
        const auto arrived =
            lanes_where(warp, [&](const thread& each) { return waits(each) && each.members == first.members; });
        const auto live = lanes_where(warp, [](const thread& each) { return each.state != thread_state::done; });
        if ((first.members & live & ~arrived) == 0) end_meeting(warp, arrived);
    }
    // Lanes that skipped a branch wait further on in the code, so the earliest call goes first.
    if (earliest == nullptr || std::ranges::count(warp, thread_state::ready, &thread::state) > 0) return;
    end_meeting(warp, lanes_where(warp, [&](const thread& each) {
                    return waits(each) && each.call_site == earliest->call_site;
                }));
}

class grid_run {
public:
    explicit grid_run(const grid_job& job) : job_(job) {
        const launch_shape& shape = job.shape;
        context_ = {.thread = {},
                    .block = {},
                    .block_size = {shape.block.x, shape.block.y, shape.block.z},
                    .grid_size = {shape.grid.x, shape.grid.y, shape.grid.z},
                    .warp_size = job.warp_size,
                    .shared = nullptr,
                    .barrier = barrier,
                    .pause = [] { suspend(thread_state::ready); },
                    .meet = meet,
                    .offer_of = offer_of};
        while (blocks_.size() < std::min<std::size_t>(job.resident_blocks, shape.grid.count()))
            blocks_.emplace_back(shape.block.count(), shape.shared_bytes);
    }

    std::optional<grid_failure> run() {
        if (const std::optional<fault> caught = trap_faults([this] { take_turns(); })) {
            // The faulted thread's scheduler handle refers to a frame that no longer exists, so it is overwritten
            // without being destroyed.
            std::construct_at(&running->scheduler);
            if (caught->signal == SIGFPE) return grid_failure{"divided an integer by zero"};
            if (caught->signal == SIGILL || caught->signal == SIGTRAP)
                return grid_failure{"made a misaligned access, or trapped"};
            return stray_access(caught->address);
        }
        if (stuck_)
            return grid_failure{"can never finish: some lanes of a warp shuffle while others wait at a barrier"};
        for (const resident_block& block : blocks_)
            if (const void* damage = block.shared.take_overwritten()) return stray_access(damage);
        return std::nullopt;
    }

private:
    void take_turns() {
        for (bool busy = true; busy && !stuck_;) {
            busy = false;
            for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
                resident_block& block = blocks_[slot];
                if (block.live == 0 && next_block_ < job_.shape.grid.count()) start(block, slot);
                if (block.live == 0) continue;
                busy = true;
                advance(block);
            }
        }
    }

    void start(resident_block& block, std::size_t slot) {
        block.index = index_in(next_block_, job_.shape.grid);
        block.descending = job_.order == thread_order::descending ||
                           (job_.order == thread_order::alternating && next_block_ % 2 == 1);
        ++next_block_;
        block.live = block.threads.size();
        // This pattern is NaN in every floating-point format, so reading uninitialized shared memory corrupts the
        // result.
        std::memset(block.shared.data(), 0xFF, block.shared.bytes());
        for (std::size_t i = 0; i < block.threads.size(); ++i) {
            thread& self = block.threads[i];
            self.index = index_in(i, job_.shape.block);
            self.lane = static_cast<unsigned>(i % job_.warp_size);
            self.state = thread_state::ready;
            self.own = fiber(std::allocator_arg, pooled_stack{slot * block.threads.size() + i},
                             [this, &self](fiber&& scheduler) {
                                 self.scheduler = std::move(scheduler);
                                 job_.entry(&context_, job_.arguments);
                                 self.state = thread_state::done;
                                 return std::move(self.scheduler);
                             });
        }
    }

    /// Gives each ready thread one turn, then releases those whose wait is over.
    void advance(resident_block& block) {
        context_.block = block.index;
        context_.shared = block.shared.data();
        const std::size_t count = block.threads.size();
        bool moved = false;
        for (std::size_t turn = 0; turn < count; ++turn) {
            thread& self = block.threads[block.descending ? count - 1 - turn : turn];
            if (self.state != thread_state::ready) continue;
            moved = true;
            running = &self;
            context_.thread = self.index;
            self.own = std::move(self.own).resume();
            if (self.state == thread_state::done) --block.live;
        }
        stuck_ = stuck_ || !moved;
        for (std::size_t first = 0; first < count; first += job_.warp_size)
            end_meetings(
                std::span(block.threads).subspan(first, std::min<std::size_t>(job_.warp_size, count - first)));
        if (all_live_are(block.threads, thread_state::at_barrier)) release(block.threads);
    }

    static bool all_live_are(std::span<const thread> threads, thread_state state) {
        return std::ranges::all_of(
            threads, [&](const thread& t) { return t.state == state || t.state == thread_state::done; });
    }

    static void release(std::span<thread> threads) {
        const auto votes = std::ranges::count_if(
            threads, [](const thread& each) { return each.state != thread_state::done && each.bits != 0; });
        for (thread& waiting : threads) {
            waiting.bits = votes;
            if (waiting.state != thread_state::done) waiting.state = thread_state::ready;
        }
    }

    [[nodiscard]] grid_failure stray_access(const void* address) const {
        for (const resident_block& block : blocks_)
            if (const std::optional<std::string> place = block.shared.locate(address))
                return {
                    fmt::format("touched memory {} its {} bytes of shared memory", *place, block.shared.bytes())};
        return {"", address};
    }

    const grid_job& job_;
    thread_context context_{};
    std::deque<resident_block> blocks_;
    std::size_t next_block_ = 0;
    bool stuck_ = false;
};

} // namespace

std::optional<grid_failure> run_grid(const grid_job& job) { return grid_run(job).run(); }

} // namespace hiptune::runtime::cpu

#ifndef HIPTUNE_RUNTIME_CPU_THREAD_CONTEXT_HPP
#define HIPTUNE_RUNTIME_CPU_THREAD_CONTEXT_HPP

namespace hiptune::runtime::cpu {

struct index3 {
    unsigned x, y, z;
};

/// The scheduler's state as a compiled kernel sees it. The scheduler updates it before it switches to another
/// thread.
struct thread_context {
    index3 thread, block, block_size, grid_size;
    unsigned warp_size;
    void* shared;
    /// Waits for the block, and returns how many of its threads passed a true `vote`.
    int (*barrier)(bool vote);
    void (*pause)();
    /// Offers `bits` to the warp, waits for the lanes in `members`, and returns those that took part. With no
    /// members, it waits for the lanes that reach the same call, as on a GPU that runs a warp in lockstep.
    unsigned long long (*meet)(unsigned long long bits, unsigned long long members);
    /// Returns what a lane offered at the meeting that this thread has just left.
    unsigned long long (*offer_of)(unsigned lane);
};

/// A compiled kernel exports an array of these, named hiptune_symbols, that ends with a null name.
struct symbol_entry {
    const char* name;
    void* address;
    unsigned long bytes;
};

/// Every compiled kernel exports a function of this type, named hiptune_entry.
using entry_point = void(const thread_context* context, void** arguments);

} // namespace hiptune::runtime::cpu

#endif

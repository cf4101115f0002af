#include "runtime/cpu/fault_trap.hpp"

#include "base/scope_exit.hpp"

#include <array>
#include <csetjmp>
#include <csignal>

namespace hiptune::runtime::cpu {
namespace {

constexpr std::array trapped_signals{SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};

std::array<struct sigaction, trapped_signals.size()> previous_actions;
thread_local sigjmp_buf* escape = nullptr;
thread_local fault caught;

void restore_actions() {
    for (std::size_t i = 0; i < trapped_signals.size(); ++i)
        ::sigaction(trapped_signals[i], &previous_actions[i], nullptr);
}

void on_fault(int signal, siginfo_t* details, void* /*context*/) {
    if (escape == nullptr) {
        // The fault is in another thread. It happens again when this handler returns, and then reaches the
        // program's own handler.
        restore_actions();
        return;
    }
    caught = {signal, details->si_addr};
    ::siglongjmp(*escape, 1);
}

} // namespace

std::optional<fault> trap_faults(const std::function<void()>& work) {
    sigjmp_buf target;
    // The handlers run on their own stack, because the fault may be an overflow of a fiber's stack.
    static std::array<std::byte, 1 << 16> handler_stack;
    const stack_t stack{.ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
    stack_t previous_stack{};
    ::sigaltstack(&stack, &previous_stack);
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (std::size_t i = 0; i < trapped_signals.size(); ++i)
        ::sigaction(trapped_signals[i], &action, &previous_actions[i]);
    escape = &target;
    const scope_exit restore([&] {
        escape = nullptr;
        restore_actions();
        ::sigaltstack(&previous_stack, nullptr);
    });
    if (sigsetjmp(target, 1) != 0) return caught;
    work();
    return std::nullopt;
}

} // namespace hiptune::runtime::cpu

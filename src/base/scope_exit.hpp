#pragma once

namespace hiptune {

/// Calls a function, which must not throw, when it is destroyed.
template <class Function>
struct [[nodiscard]] scope_exit {
    explicit scope_exit(Function action) : function(action) {}
    scope_exit(const scope_exit&) = delete;
    scope_exit& operator=(const scope_exit&) = delete;
    ~scope_exit() { function(); }

    Function function;
};

} // namespace hiptune

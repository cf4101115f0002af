#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <utility>

namespace hiptune::autotune {

/// Keeps a problem's device inputs and references from one config to the next. The harness empties it when the
/// problem changes, and after a config fails, since that may have spoilt them.
class input_cache {
public:
    /// What `make()` gave the first time that this name and type were asked for.
    template <class Make>
    auto& get(const std::string& name, Make&& make) {
        using item = decltype(make());
        std::shared_ptr<void>& slot = items_[{name, typeid(item)}];
        if (!slot) slot = std::shared_ptr<item>(new item(make()));
        return *static_cast<item*>(slot.get());
    }

    /// For hiptune's own use.
    void clear() { items_.clear(); }

private:
    std::map<std::pair<std::string, std::type_index>, std::shared_ptr<void>> items_;
};

} // namespace hiptune::autotune

#pragma once

#include "runtime/backend.hpp"
#include "runtime/cache_entry.hpp"

#include <optional>
#include <string>
#include <vector>

namespace hiptune::runtime {

/// One kernel's entry in the disk cache. The key covers the compiler, its options, the target, the source and
/// the files that it includes.
class cached_kernel {
public:
    cached_kernel(const std::string& backend, const std::string& target, const kernel_source& source);

    [[nodiscard]] const std::string& path() const { return entry_.path(); }

    /// Returns nothing if the entry is missing or damaged.
    [[nodiscard]] std::optional<std::string> stored() const { return entry_.stored(); }

    /// Returns the binary, and compiles it if it is not cached. If the cache cannot be written, it only warns.
    [[nodiscard]] std::string binary() const;

    /// Makes sure that the binary is cached, for another process to load. Throws if the cache cannot be written.
    void prepare() const;

private:
    [[nodiscard]] std::string compile() const;

    const compiler& compiler_;
    std::string target_;
    kernel_source source_;
    std::string source_digest_;
    cache_entry entry_;
};

} // namespace hiptune::runtime

#include "runtime/kernel_cache.hpp"

#include "base/digest.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "runtime/scanned_source.hpp"

namespace hiptune::runtime {

cached_kernel::cached_kernel(const std::string& backend, const std::string& target, const kernel_source& source)
    : compiler_(find_backend(backend).kernel_compiler()), target_(target), source_(source),
      source_digest_(digest_of(source)),
      entry_(target, digest({backend, target, compiler_.version(), compiler_.settings(target), source_digest_})) {}

std::string cached_kernel::compile() const {
    std::string binary = compiler_.compile(source_, target_);
    // Otherwise the new contents would be cached under the key of the old ones.
    if (digest_of(source_) != source_digest_)
        fail(error_kind::compile, "a file that {} includes changed while it was being compiled", source_.name);
    return binary;
}

std::string cached_kernel::binary() const {
    return entry_.get([this] { return compile(); });
}

void cached_kernel::prepare() const {
    if (stored()) return;
    const std::string compiled = compile();
    try {
        entry_.store(compiled);
    } catch (const error&) {
        // In a shared cache, another user's entry may be impossible to replace. If it is also damaged or
        // unreadable, the process that loads the kernel compiles it again.
        if (!file_exists(path())) throw;
    }
}

} // namespace hiptune::runtime

#pragma once

#include "runtime/source_options.hpp"

#include <memory>
#include <set>

namespace hiptune::runtime {

/// A source together with the files that it includes, found without running a preprocessor. Conditions are ignored,
/// so it may list a file that the compiler will not read, but it misses none in the source's folders.
class scanned_source {
public:
    explicit scanned_source(const kernel_source& source);

    [[nodiscard]] const source_options& options() const { return options_; }

    /// Whether the identifier occurs anywhere, even in a comment.
    [[nodiscard]] bool mentions(const std::string& name) const;

    /// Whether a typedef, an alias, an assignment or a #define gives the identifier a meaning.
    [[nodiscard]] bool declares(const std::string& name) const;

    /// Whether the source builds identifiers with ##, so that it may use one that it never mentions.
    [[nodiscard]] bool pastes_tokens() const { return mentions("##"); }

    /// The included names that are in none of the source's folders, such as "cuda_fp16.h".
    [[nodiscard]] const std::set<std::string>& system_headers() const { return system_headers_; }

    /// A hash of the paths and the contents of the included files.
    [[nodiscard]] const std::string& included_digest() const { return included_digest_; }

    struct text;

private:
    void follow(const text& including, const std::string& folder, std::set<std::string>& seen);

    source_options options_;
    std::vector<std::shared_ptr<const text>> texts_;
    std::set<std::string> system_headers_;
    std::string included_digest_;
};

/// Returns a hash of everything in a source that can change its binary, including the contents of the included
/// files.
std::string digest_of(const kernel_source& source);

} // namespace hiptune::runtime

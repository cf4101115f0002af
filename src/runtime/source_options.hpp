#pragma once

#include <hiptune/kernel.hpp>

namespace hiptune::runtime {

/// A source's compiler options, sorted into those that every backend understands and the rest.
struct source_options {
    /// The -D, -U and -include options as preprocessor lines. They follow the prelude, so that a macro with a short
    /// name such as T cannot break it.
    std::string directives;
    std::vector<std::string> include_folders; ///< The source's own folder comes first.
    /// The year of the C++ standard, as in -std=c++17. The prelude needs 17, so an older one is raised to that.
    unsigned standard = 17;
    bool has_fast_math = false;
    std::vector<std::string> others;

    /// Throws if the source's name, a symbol or a macro could not be put into source text as it is.
    explicit source_options(const kernel_source& source);
};

/// Returns the line that defines a macro. Throws if the name is not an identifier, or if the text could reach
/// beyond that line.
std::string define_line(const std::string& name, std::string_view text);

/// Returns a #line directive that makes the next line the first of `file`.
std::string line_directive(std::string_view file);

} // namespace hiptune::runtime

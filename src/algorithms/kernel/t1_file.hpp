#pragma once

// Reads a tuning problem in the T1 format, in Kernel Tuner's dialect or in KTT's. docs/kernel_files.md describes
// it.

#include "algorithms/kernel/json_node.hpp"
#include "autotune/kernel/kernel_problem.hpp"
#include "runtime/scanned_source.hpp"

namespace hiptune::algorithms {

/// What the parts of one file share.
struct t1_file {
    /// `given` has the file's "path", its "document" and optionally its "text", and the flags that override it.
    /// "sources" holds the text of each kernel file that has been read, so that a worker compiles the same text
    /// even if the file is edited.
    t1_file(value given, std::uint64_t sweep_seed);
    t1_file(t1_file&&) = delete;

    /// Returns the path of a file that the node names. Throws if there is none.
    [[nodiscard]] std::string locate(const json_node& name) const;

    /// The values of `names` for a config.
    [[nodiscard]] std::vector<value> variables_of(const value& config) const;

    const value request;
    const std::uint64_t seed;
    const json_node root;
    const json_node kernel; ///< The KernelSpecification.
    std::vector<std::string> warnings;
    value sources;
    std::string data_digest; ///< A hash of the data files that have been read.
    std::vector<autotune::parameter> parameters;
    value stated_defaults = value::record();
    /// A number or a list. It is null in KTT's dialect, and a list may hold expressions.
    value problem_size;
    std::vector<std::string> names; ///< The parameters' names, and then ProblemSize if there is one.
};

/// Builds the space of the file's parameters and conditions.
autotune::parameter_space read_space(t1_file& file);

/// Returns the function that gives a config's arguments.
std::function<std::vector<autotune::kernel_argument>(const value& config)> read_arguments(t1_file& file);

/// A kernel of the file and its launch configuration. It refers to the file.
class t1_kernel {
public:
    /// `own` is the KernelSpecification, or a ReferenceKernel, which takes what it leaves out from the former.
    t1_kernel(t1_file& file, const json_node& own);

    /// The launch has no arguments yet.
    [[nodiscard]] autotune::kernel_launch launch(const value& config) const;

    /// The macros that the source is compiled with: all parameters, and those of Kernel Tuner's macros that it
    /// mentions.
    [[nodiscard]] value macros(const value& config) const;

    [[nodiscard]] bool mentions(const std::string& name) const;

    /// Whether the compiler needs this macro. Configs that differ only in the others share one compilation.
    [[nodiscard]] bool needs(const std::string& macro) const;

private:
    struct grid_axis {
        std::optional<formula> block;
        std::optional<formula> size;
        std::vector<formula> divisors;
        bool divides_by_block = false;
    };

    void read_source(const json_node& own);
    void read_grid(const json_node& sizes);
    [[nodiscard]] launch_shape shape(const value& config) const;

    t1_file& file_;
    kernel_source source_;
    std::shared_ptr<const runtime::scanned_source> scanned_;
    bool is_all_visible_ = false; ///< Whether mentions() knows every name that the compiler will see.
    std::array<grid_axis, 3> axes_;
    std::vector<std::pair<formula, std::size_t>> shared_memory_; ///< Counts, and the bytes of what each counts.
};

/// Returns the bytes of one element of an argument.
std::size_t element_bytes(const json_node& argument);

} // namespace hiptune::algorithms

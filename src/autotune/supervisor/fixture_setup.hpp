#pragma once

#include "autotune/config_result.hpp"
#include "autotune/supervisor/compile_pool.hpp"

namespace hiptune::autotune {

class kernel_problem;

/// The round in which a worker first makes a kernel_problem's arrays and runs its reference. It comes before any
/// config is timed, and its failure ends the sweep, because every config would fail in the same way.
class fixture_setup {
public:
    /// It stands for the config in a round_request.
    static constexpr std::size_t round = SIZE_MAX;

    explicit fixture_setup(const kernel_problem& problem) : problem_(problem) {}

    /// Submits the fixture's kernels, if that has not been done.
    void compile(compile_pool& compilers);

    /// Returns true once, when the kernels are compiled. Throws if one of them is not valid.
    bool start();

    /// Prints the reply's warnings, or throws its failure.
    void finish(const value& reply);

    /// Where the default config is the reference, it passes even if it is the one that is wrong. If nearly all
    /// configs differ from it, this fails the others too, so that neither `tune` nor `pick` finds a winner.
    void require_agreement(std::vector<config_result>& all) const;

    [[nodiscard]] bool is_finished() const { return is_finished_; }
    [[nodiscard]] const std::vector<std::string>& checks() const { return checks_; }

private:
    [[noreturn]] void give_up(const failure& cause) const;

    const kernel_problem& problem_;
    std::vector<std::shared_ptr<const compilation>> kernels_;
    bool is_started_ = false;
    bool is_finished_ = false;
    std::vector<std::string> checks_;
};

} // namespace hiptune::autotune

#pragma once

#include "autotune/kernel/bound_kernel.hpp"

namespace hiptune::autotune {

/// A launch whose output is taken to be right.
struct reference_launch {
    std::string name; ///< How messages refer to it, such as "the default config".
    kernel_launch launch;
};

/// A kernel's arrays on the device, with the expected values of its outputs.
class kernel_fixture {
public:
    /// The reference is needed if an output has no expected values. Throws a usage error if it fails, or if its
    /// output cannot serve to check other configs.
    kernel_fixture(const trial_context& context, const std::vector<kernel_argument>& arguments,
                   const std::optional<reference_launch>& reference, std::string arguments_path);
    kernel_fixture(kernel_fixture&&) = delete;

    /// The trial refers to this object. Its check covers the outputs, the inputs and all guard bytes.
    [[nodiscard]] trial trial_of(const kernel_launch& launch) const;

    /// Undoes whatever a failed config wrote. Returns false if it reached the copies that this needs.
    [[nodiscard]] bool repair() const;

    /// A sentence for each output, which says what it is compared with.
    [[nodiscard]] std::vector<std::string> checks() const;
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void run_from_start(const bound_kernel& code, const std::function<void()>& prepare) const;
    void take_expected_values(const bound_kernel& code, const std::string& name);
    void require_no_stray_reads(const bound_kernel& code) const;
    [[nodiscard]] double check() const;
    [[nodiscard]] std::uint64_t checksum() const;

    device_comparer comparer_;
    std::string arguments_path_;
    std::deque<guarded_array> arrays_;
    std::vector<const guarded_array*> from_reference_;
    std::vector<std::string> warnings_;
    std::uint64_t checksum_ = 0;
};

} // namespace hiptune::autotune

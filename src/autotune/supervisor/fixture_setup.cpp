#include "autotune/supervisor/fixture_setup.hpp"

#include "autotune/kernel/kernel_problem.hpp"
#include "base/fail.hpp"
#include "base/ranges.hpp"

#include <algorithm>

namespace hiptune::autotune {

void fixture_setup::compile(compile_pool& compilers) {
    if (kernels_.empty())
        kernels_ =
            mapped(problem_.fixture_kernels(), [&](const kernel_source& each) { return compilers.submit(each); });
}

bool fixture_setup::start() {
    if (is_started_ || kernels_.empty() || !std::ranges::all_of(kernels_, &compilation::done)) return false;
    for (const std::shared_ptr<const compilation>& each : kernels_)
        if (each->failed) give_up(*each->failed);
    return is_started_ = true;
}

void fixture_setup::finish(const value& reply) {
    if (const std::optional<failure> failed = failure::in(reply)) give_up(*failed);
    for (const value& each : reply.at("warnings").items()) warn(each.text());
    checks_ = mapped(reply.at("checks").items(), &value::text);
    is_finished_ = true;
}

void fixture_setup::require_agreement(std::vector<config_result>& all) const {
    const std::optional<reference_launch>& reference = problem_.description().reference;
    if (!reference || reference->name != default_reference_name) return;
    const auto passed = std::ranges::count_if(all, [](const config_result& each) { return !each.failed; });
    const auto differing = std::ranges::count_if(all, [](const config_result& each) {
        return each.failed && each.failed->kind == error_kind::wrong_result;
    });
    if (differing <= passed) return;
    const std::string doubt = fmt::format(
        "{} of the {} configs that ran give another output than the default config", differing, differing + passed);
    warn(doubt + ". That config may be the wrong one, or the parameters may change what the kernel computes: check "
                 "the description, or give a reference");
    if (differing < 10 || differing <= 4 * passed) return;
    for (config_result& each : all)
        if (!each.failed) each.failed = failure{error_kind::wrong_result, "it cannot be trusted, because " + doubt};
}

void fixture_setup::give_up(const failure& cause) const {
    const kernel_description& described = problem_.description();
    const std::string reference = described.reference ? described.reference->name + ": " : "";
    const bool is_about_launch = cause.kind == error_kind::compile || cause.kind == error_kind::timeout ||
                                 cause.message.starts_with("the worker");
    const std::string message =
        (is_about_launch && !cause.message.starts_with(reference) ? reference : "") + cause.message;
    if (!described.reference || !message.starts_with(reference)) refuse("{}{}", described.origin, message);
    refuse("{}{}. Nothing can be checked without that reference, which has the parameters {}", described.origin,
           message, results::brief(described.default_config));
}

} // namespace hiptune::autotune

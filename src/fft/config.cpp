#include "fft/config.hpp"

#include "tables/problem_key.hpp"
#include "text/choice.hpp"

namespace hiptune::fft {
namespace {

std::optional<double> distance_between(const value& wanted, const value& tuned) {
    if (!tables::same_except(wanted, tuned, {"transform", "placement", "layout"})) return std::nullopt;
    const auto differs = [&](std::string_view key) { return wanted.at(key) != tuned.at(key); };
    const auto is_real = [](const value& key) { return key.at("transform").text().starts_with("real"); };
    const auto has_columns = [](const value& key) {
        return key.at("layout").text().find("columns") != std::string::npos;
    };
    // Columns want wide tiles, which rows do not have.
    if (is_real(wanted) != is_real(tuned) || has_columns(wanted) != has_columns(tuned)) return std::nullopt;
    // Forward and inverse complex kernels differ only in signs, and placement changes no instruction.
    const double direction = is_real(wanted) ? 0.4 : 0.1;
    return (differs("transform") ? direction : 0) + (differs("placement") ? 0.1 : 0) +
           (differs("layout") ? 0.5 : 0);
}

plan_config adapted(const value& tuned, const checked_problem& problem) {
    plan_config config = plan_config::parse(tuned);
    const generator::kernel_spec spec = problem.kernel_spec();
    config.tiles = spec.tiles;
    if (!generator::can_prefetch(spec)) config.kernel.prefetch = 0;
    return config;
}

} // namespace

plan_config plan_config::parse(const value& config) {
    if (config.at("plan") != "one_kernel" || config.at("kernels").items().size() != 1)
        refuse("an FFT config needs \"plan\":\"one_kernel\" and one entry in \"kernels\"");
    plan_config result;
    value entry = result.to_value().at("kernels").items().front();
    for (const field& given : config.at("kernels").items().front().fields()) {
        if (entry.find(given.key) == nullptr) refuse("an FFT kernel has no parameter \"{}\"", given.key);
        entry.set(given.key, given.content);
    }
    generator::kernel_config& kernel = result.kernel;
    result.tiles = parse_choice<generator::tiling>(entry.at("tiling").text(), tiling_names, "tiling");
    for (const value& factor : entry.at("factors").items()) kernel.factors.push_back(factor.count());
    kernel.threads_per_transform = entry.at("tpt").count();
    kernel.transforms_per_block = entry.at("tpb").count();
    kernel.half_lds = entry.at("half_lds").flag();
    kernel.direct_reg = entry.at("direct_reg").flag();
    kernel.padding = entry.at("padding").flag();
    kernel.twiddles = parse_choice<generator::twiddle_policy>(entry.at("twiddles").text(), twiddle_policy_names,
                                                              "twiddle policy");
    kernel.min_blocks = entry.at("min_blocks").count();
    kernel.streaming = entry.at("streaming").flag();
    kernel.prefetch = entry.at("prefetch").count();
    return result;
}

value plan_config::to_value() const {
    const value entry =
        value::record({{"tiling", tiling_names.at(static_cast<std::size_t>(tiles))},
                       {"factors", value::list_of(kernel.factors)},
                       {"tpt", kernel.threads_per_transform},
                       {"tpb", kernel.transforms_per_block},
                       {"half_lds", kernel.half_lds},
                       {"direct_reg", kernel.direct_reg},
                       {"padding", kernel.padding},
                       {"twiddles", twiddle_policy_names.at(static_cast<std::size_t>(kernel.twiddles))},
                       {"min_blocks", kernel.min_blocks},
                       {"streaming", kernel.streaming},
                       {"prefetch", kernel.prefetch}});
    return value::record({{"plan", "one_kernel"}, {"kernels", value::list({entry})}});
}

generator::kernel_spec plan_config::spec_for(const checked_problem& problem) const {
    generator::kernel_spec spec = problem.kernel_spec();
    spec.tiles = tiles;
    return spec;
}

void plan_config::validate(const checked_problem& problem, const device_info& target) const {
    generator::validate(spec_for(problem), kernel, limits_of(target));
}

generator::block_limits limits_of(const device_info& target) {
    return {target.max_threads_per_block, target.max_threads_per_multiprocessor, target.shared_bytes_per_block};
}

std::optional<tuned_config> find_tuned_config(const checked_problem& problem, const device_info& target) {
    const value key = problem.key();
    std::optional<tuned_config> found =
        find_tuned(target, key,
                   {.distance = [&](const value& tuned) { return distance_between(key, tuned); },
                    .validate = [&](const value& tuned) { adapted(tuned, problem).validate(problem, target); }});
    if (found) found->config = adapted(found->config, problem).to_value();
    return found;
}

} // namespace hiptune::fft

#include "autotune/kernel/kernel_problem.hpp"

#include <hiptune/size_class.hpp>

#include <algorithm>
#include <numeric>

namespace hiptune::autotune {
namespace {

kernel_description describe(const std::string& name, const std::vector<parameter>& parameters,
                            const launch_function& launch, const problem_context& context) {
    std::vector<std::size_t> every(parameters.size());
    std::iota(every.begin(), every.end(), 0);
    const auto is_valid = [&](const choice_list& choices) {
        return launch(config_of(parameters, choices), context).has_value();
    };
    kernel_description described{.space = std::make_shared<const parameter_space>(
                                     parameters, std::vector{condition{"the launch function", every, is_valid}})};
    described.default_config = described.space->config(0);
    described.launch = [=](const value& config) {
        // The listed values keep their types, which a trip through JSON to a worker does not.
        const value exact = config_of(parameters, choices_of(parameters, config).value());
        kernel_launch made = launch(exact, context).value();
        for (const field& each : exact.fields())
            made.source.options.push_back(macro_option(each.key, each.content));
        return made;
    };
    std::size_t largest = 0;
    for (const kernel_argument& each : described.launch(described.default_config).arguments)
        largest = std::max(largest, each.bytes());
    described.key = value::record({{"lvl", "device"}, {"algo", name}, {"size_class", size_class(largest)}});
    return described;
}

} // namespace

int tune_kernel_main(int argc, const char* const* argv, const std::string& name,
                     const std::vector<parameter>& parameters, const launch_function& launch) {
    return benchmark_main(argc, argv, [&](const problem_context& context) -> problem_list {
        return {std::make_shared<kernel_problem>(describe(name, parameters, launch, context))};
    });
}

} // namespace hiptune::autotune

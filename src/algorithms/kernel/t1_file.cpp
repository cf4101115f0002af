#include "algorithms/kernel/t1_file.hpp"

#include "algorithms/kernel/python_operations.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace hiptune::algorithms {
namespace {

/// Gives a parameter's value its stated type.
value typed(const value& content, const std::string& type, const json_node& node) {
    const bool is_whole = content.is_number() && std::abs(content.number()) < 0x1p63 &&
                          content.number() == std::floor(content.number());
    if (type == "float" && content.is_number()) return content.number();
    if (type == "bool" && (content == 0 || content == 1)) return content == 1;
    if (type.ends_with("int") && is_whole && (type == "int" || content.number() >= 0))
        return content.is_integer() ? content : value(static_cast<std::int64_t>(content.number()));
    if (type.empty() || (type == "string" && content.is_text()) || (type == "bool" && content.is_flag()))
        return content;
    node.reject("{} is not of the type {}", content.json().substr(0, 60), type);
}

void read_parameter(const json_node& node, t1_file& file) {
    node.warn_of_other_keys("Name Type Values Default Description", file.warnings);
    autotune::parameter& added = file.parameters.emplace_back(autotune::parameter{node.at("Name").text(), {}});
    const std::string type =
        replaced(node.choice("Type", "int uint float double bool string", ""), "double", "float");
    const json_node values = node.at("Values");
    const value listed = values->is_text() ? formula(values, {})({}) : *values;
    for (const value& each : listed.is_list() ? listed.items() : std::vector{listed}) {
        added.values.push_back(typed(each, type, values));
        if (each.is_text()) within(values.path(), [&] { return autotune::macro_option(added.name, each); });
    }
    within(node.path(), [&] { autotune::validate(added); });
    // A published file has its defaults in lists of one.
    if (const std::vector<json_node> defaults = node.items("Default"); !defaults.empty())
        file.stated_defaults.set(added.name, typed(*defaults.front(), type, defaults.front()));
}

} // namespace

t1_file::t1_file(value given, std::uint64_t sweep_seed)
    : request(std::move(given)), seed(sweep_seed), root(request.at("document"), ""),
      kernel(root.at("KernelSpecification")), sources(request.get("sources", value::record())) {
    // Keys that only steer other tuners are known, and have no effect.
    root.warn_of_other_keys("ConfigurationSpace KernelSpecification General Search Budget Metrics BenchmarkConfig",
                            warnings);
    kernel.warn_of_other_keys(
        "Language KernelName KernelFile KernelText CompilerOptions GlobalSize GlobalSizeType LocalSize "
        "ProblemSize GridDivX GridDivY GridDivZ "
        "SharedMemory Arguments ReferenceArguments ReferenceKernel Tolerance BenchmarkName "
        "BenchmarkPath Device Profiling "
        "SimulationInput Stream Misc",
        warnings);
    if (const std::optional<json_node> general = root.find("General"))
        general->warn_of_other_keys(
            "BenchmarkName FormatVersion LoggingLevel Minimize Objective OutputFile OutputFormat TimeUnit",
            warnings);
    static_cast<void>(kernel.choice("Language", "CUDA HIP", "CUDA"));
    const value* text = request.find("text");
    const value as_written = text != nullptr ? value::parse(text->text()) : *root;
    const json_node space = json_node(as_written, "").at("ConfigurationSpace");
    space.warn_of_other_keys("TuningParameters Conditions", warnings);
    static_cast<void>(space.at("TuningParameters"));
    if (space.items("TuningParameters").size() > autotune::max_parameters)
        space.at("TuningParameters").reject("there are more than {} parameters", autotune::max_parameters);
    for (const json_node& each : space.items("TuningParameters")) {
        read_parameter(each, *this);
        if (std::ranges::count(names, parameters.back().name) > 0)
            each.reject("two parameters are named {}", parameters.back().name);
        names.push_back(parameters.back().name);
    }
    if (const std::optional<json_node> size = kernel.find("ProblemSize")) {
        problem_size = **size;
        names.emplace_back("ProblemSize");
    }
}

std::string t1_file::locate(const json_node& name) const {
    const std::filesystem::path folder = std::filesystem::path(request.at("path").text()).parent_path();
    // Kernel Tuner also looks in the parent folder and in the current one.
    for (const std::filesystem::path& place : {folder, folder / "..", std::filesystem::path()})
        if (is_plain_file(place / name.text())) return place / name.text();
    name.reject("there is no file {}", (folder / name.text()).string());
}

std::vector<value> t1_file::variables_of(const value& config) const {
    const std::optional<autotune::choice_list> choices = autotune::choices_of(parameters, config);
    if (!choices) refuse("{} is not a config of this file", config.json());
    // The listed values keep their types, which a trip through JSON to a worker does not.
    std::vector<value> variables = mapped(autotune::config_of(parameters, *choices).fields(), &field::content);
    if (!problem_size.is_null()) variables.push_back(problem_size);
    return variables;
}

autotune::parameter_space read_space(t1_file& file) {
    const std::size_t count = file.parameters.size();
    const auto variables = std::make_shared<std::vector<value>>(file.names.size(), file.problem_size);
    const auto conditions =
        mapped(file.root.at("ConfigurationSpace").items("Conditions"), [&](const json_node& node) {
            const json_node text = node->is_text() ? node : node.at("Expression");
            // Its "Parameters" are not read, because published files leave some out.
            const expression test = formula(text, file.names).parsed();
            std::vector<std::size_t> uses = test.used();
            std::erase(uses, count);
            const auto holds = [&file, test, uses, variables](const autotune::choice_list& choices) {
                for (const std::size_t used : uses)
                    (*variables)[used] = file.parameters[used].values[choices[used]];
                return python::is_true(test.evaluate(*variables));
            };
            return autotune::condition{fmt::format("{} ({})", text.path(), text->display().substr(0, 200)), uses,
                                       holds};
        });
    return {file.parameters, conditions};
}

} // namespace hiptune::algorithms

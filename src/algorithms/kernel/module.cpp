#include "algorithms/kernel/module.hpp"

#include "algorithms/kernel/callbacks.hpp"
#include "algorithms/kernel/t1_problem.hpp"
#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "results/text_encoding.hpp"

namespace hiptune::algorithms {
namespace {

struct given_flags {
    std::string path;
    value overrides = value::record();
    value references = value::record();
    std::string objective;
    bool is_cold = false;
};

value read_request(const given_flags& given) {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    const std::string bytes = read_file(given.path, max_bytes);
    const std::string text = within(given.path, [&] { return results::to_utf8(bytes); });
    const value document = within(given.path, [&] { return value::parse(text); });
    // Workers get the request as JSON, in which 2.0 becomes 2. All must see the same values. A kernel can tell
    // those two apart, so its parameters are read from the text.
    return value::parse(value(given.overrides)
                            .set("path", given.path)
                            .set("references", given.references)
                            .set("document", document)
                            .set("text", text)
                            .json());
}

value choose_default(t1_file& file, const autotune::parameter_space& space) {
    const value config = space.config(space.nearest(file.stated_defaults));
    std::vector<std::string> changed;
    for (const auto& [name, content] : file.stated_defaults.fields())
        if (config.at(name) != content) changed.push_back(name + "=" + config.at(name).display());
    if (!changed.empty())
        file.warnings.push_back(fmt::format(
            "the Default values are not a valid config, so the default config has {}", join(changed, " ")));
    return config;
}

tune_plan plan_for(const given_flags& given, const value& request, autotune::sweep_options& sweep) {
    // The arguments' seed is not known yet, and the supervisor never fills them.
    const auto problem = std::make_shared<t1_problem>(request, 0);
    const auto space = std::make_shared<const autotune::parameter_space>(read_space(problem->file));
    const value default_config = choose_default(problem->file, *space);
    const auto tuned = std::make_shared<const autotune::kernel_problem>(problem->describe(default_config, space));
    if (problem->reference && !tuned->description().reference)
        problem->file.warnings.emplace_back(
            "the reference kernel is not run, because every output has its expected values already");
    sweep.timing.hot = !given.is_cold;
    problem->complete(sweep, space->size(), given.objective);
    for (const std::string& warning : problem->file.warnings) warn(given.path + ": " + warning);
    fmt::print(stderr, "{} has {} valid configs, of {} combinations.\n", printable(given.path),
               grouped(space->size()), grouped(space->combinations()));

    const auto sources = [tuned] {
        return join(mapped(tuned->fixture_kernels(), runtime::digest_of), "") +
               runtime::digest_of(tuned->description().launch(tuned->description().default_config).source);
    };
    // Another budget or search may continue a sweep, but other arguments or checks may not.
    sweep.input_digest = digest({problem->file.kernel->json(), request.at("document").get("Metrics", {}).json(),
                                 given.overrides.json(), given.references.json(), problem->file.data_digest,
                                 default_config.json(), sources()});
    const auto report = [problem, &sweep, sources, at_start = sources()](
                            const autotune::problem_results& results, const std::vector<results::winner>& winners) {
        if (sources() != at_start)
            refuse("a file that the kernel includes changed during the sweep, so its times cannot be compared");
        print_summary(*problem, sweep, results, winners);
    };
    return {.problems = [tuned](const autotune::problem_context&) { return autotune::problem_list{tuned}; },
            .report = report,
            .default_budget_seconds = 60,
            .spends_default_budget = true};
}

tune_action add_tune_flags(const flag_parser& all_flags) {
    const auto given = std::make_shared<given_flags>();
    all_flags.text("spec", "SPEC.json", "The T1 file that describes the kernel, its arguments and its parameters",
                   given->path);
    const flag_parser flags = all_flags.section("Problem");
    flags.repeated("--reference", "NAME=FILE.npy",
                   "Compare this argument with the array in a file. It can be repeated",
                   [given](const std::string& word) {
                       const std::size_t equals = word.find('=');
                       if (equals == std::string::npos)
                           refuse("'{}' is not an argument's name and a file, as in output=expected.npy", word);
                       given->references.set(word.substr(0, equals), word.substr(equals + 1));
                   });
    flags.option("--reference-kernel", "NAME",
                 "Compare the outputs with those of this kernel, which is in the same file and is launched like "
                 "the default config",
                 [given](const std::string& name) {
                     given->overrides.set("reference_kernel", value::record({{"KernelName", name}}));
                 });
    flags.option("--tolerance", "X", "The relative tolerance of floating-point outputs (default: 1e-4 for float)",
                 [given](const std::string& word) {
                     if (flag_parser::parse_number(word) < 0) refuse("it must not be negative");
                     given->overrides.set("tolerance", flag_parser::parse_number(word));
                 });
    flags.text("--objective", "NAME",
               "What to optimize: time (default), energy, power, or one of the file's metrics as METRIC:higher or "
               "METRIC:lower",
               given->objective);
    flags.toggle("--cold", "Flush the L2 cache before each timed run", given->is_cold);
    return [given](autotune::sweep_options& sweep) {
        if (given->path.empty())
            refuse("name the kernel's T1 file, as in hiptune tune kernel examples/stencil.json");
        if (sweep.size != 0) refuse("the file gives the arrays' sizes: leave out --size");
        if (sweep.timing.hot && given->is_cold) refuse("give --hot or --cold, not both");
        if (has_callbacks()) end_with_parent();
        const value request = read_request(*given);
        return within(given->path, [&] { return plan_for(*given, request, sweep); });
    };
}

std::shared_ptr<const autotune::tuning_problem> from_json(const value& request, std::uint64_t seed) {
    return std::make_shared<autotune::kernel_problem>(
        std::make_shared<t1_problem>(request, seed)->describe(request.at("default"), nullptr));
}

} // namespace

algorithm kernel_module() {
    return {.name = "kernel",
            .from_json = from_json,
            .tune = {"Tune your own CUDA or HIP kernel, as a JSON file in the T1 format describes it",
                     "hiptune tune kernel examples/stencil.json --budget 30s", add_tune_flags}};
}

} // namespace hiptune::algorithms

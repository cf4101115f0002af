#include "base/choice.hpp"
#include "cli/commands.hpp"
#include "results/objective.hpp"

#include <cmath>

namespace hiptune::cli {
namespace {

double parse_threshold(std::string_view word) {
    const bool has_sign = word.ends_with('%');
    const std::optional<double> percent = to_number(word.substr(0, word.size() - (has_sign ? 1 : 0)));
    if (!percent || !std::isfinite(*percent) || *percent < 0) refuse("'{}' is not a percentage such as 5%", word);
    if (!has_sign && *percent > 0 && *percent < 1)
        refuse("'{}' could be a share or a percentage: write {:g}% or {:g}%", word, *percent * 100, *percent);
    return *percent / 100;
}

results::verdict parse_failing_verdict(const std::string& word) {
    constexpr std::array<std::string_view, 4> failing{"slower", "failed", "removed", "unclear"};
    const std::string_view name = failing.at(parse_choice<std::size_t>(word, failing, "verdict that can fail"));
    return parse_choice<results::verdict>(name, results::verdict_names, "verdict");
}

results::gated_counter parse_counter(const std::string& word) {
    const results::objective parsed = results::objective::parse(word);
    results::gated_counter counter{parsed.counter, parsed.is_higher_better};
    if (counter.name.empty()) refuse("name a counter, as in allocations or items_per_second:higher");
    return counter;
}

void add_counter(std::vector<results::gated_counter>& all, const results::gated_counter& counter) {
    const auto known = std::ranges::find(all, counter.name, &results::gated_counter::name);
    if (known == all.end())
        all.push_back(counter);
    else if (known->is_higher_better != counter.is_higher_better)
        refuse("'{}' is given as both higher and lower", counter.name);
}

} // namespace

void add_gate_flags(const flag_parser& flags, results::gate_options& gate) {
    flags.option(
        "--threshold", "N%",
        fmt::format("The least change that counts ({:g}%, or {:g}% where the noise is unknown)",
                    100 * gate.threshold, 100 * gate.blind_threshold),
        [&gate](const std::string& word) { gate.threshold = gate.blind_threshold = parse_threshold(word); });
    flags.items("--fail-on", "VERDICT,...",
                "Which of slower, failed, removed and unclear fail the gate (slower,failed)",
                [&gate, is_default = std::make_shared<bool>(true)](const std::string& word) {
                    if (std::exchange(*is_default, false)) gate.fail_on.clear();
                    gate.fail_on.insert(parse_failing_verdict(lower_case(trim(word))));
                });
    flags.repeated("--counter", "NAME[:higher]",
                   "Also gate on this user counter. Lower is better, unless :higher follows. It can be repeated",
                   [&gate](const std::string& word) { add_counter(gate.counters, parse_counter(word)); });
    flags.option("--time", "real|cpu", "Which time is compared (real)", [&gate](const std::string& word) {
        constexpr std::array<std::string_view, 2> kinds{"real", "cpu"};
        gate.uses_cpu_time = parse_choice<int>(lower_case(word), kinds, "kind of time") == 1;
    });
}

void add_nights_flag(const flag_parser& flags, results::gate_options& gate) {
    gate.nights = 5;
    flags.count("--nights", "The baseline is the median of this many earlier nights (5)", gate.nights, 1, 100);
}

} // namespace hiptune::cli

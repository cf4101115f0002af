#include "results/objective.hpp"

#include "base/strings.hpp"
#include "results/result_file.hpp"

namespace hiptune::results {

objective objective::parse(const std::string& word) {
    const std::size_t colon = word.rfind(':');
    const std::string ending = colon == std::string::npos ? "" : lower_case(word.substr(colon + 1));
    return {ending == "higher" || ending == "lower" ? word.substr(0, colon) : word, ending == "higher"};
}

std::optional<double> objective::cost_of(double figure) const {
    if (!is_time(figure)) return std::nullopt;
    return is_higher_better ? 1 / figure : figure;
}

} // namespace hiptune::results

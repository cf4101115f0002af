#include "dashboard/page_values.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::dashboard {
namespace {

void add_leaves(const value& content, const std::string& path, flat_record& leaves) {
    const std::string prefix = path.empty() ? "" : path + ".";
    if (content.is_record()) {
        for (const field& each : content.fields()) add_leaves(each.content, prefix + each.key, leaves);
    } else if (!content.is_list()) {
        leaves.emplace_back(path, content.display());
    } else if (const std::vector<value>& items = content.items(); std::ranges::any_of(items, &value::is_record)) {
        for (std::size_t i = 0; i < items.size(); ++i)
            add_leaves(items[i], items.size() == 1 ? path : prefix + std::to_string(i), leaves);
    } else {
        leaves.emplace_back(path, join(mapped(items, &value::display), "x"));
    }
}

} // namespace

flat_record flattened(const value& record) {
    flat_record leaves;
    add_leaves(record, "", leaves);
    return leaves;
}

value pairs(const flat_record& fields) {
    value all = value::list();
    for (const auto& [key, text] : fields) all.push_back(value::list({key, text}));
    return all;
}

value figure(std::optional<double> number, double scale) {
    if (!number || !std::isfinite(*number * scale)) return {};
    return to_number(fmt::format("{:.5g}", *number * scale)).value_or(0);
}

} // namespace hiptune::dashboard

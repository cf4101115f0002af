#include "algorithms/kernel/json_node.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::algorithms {

std::optional<json_node> json_node::find(std::string_view key) const {
    if (!content_->is_record()) reject("it must be a JSON object, and is {}", content_->json().substr(0, 60));
    std::optional<json_node> found;
    for (const field& each : content_->fields()) {
        if (each.key.size() != key.size() || lower_case(each.key) != lower_case(key) || each.content.is_null())
            continue;
        if (found) reject("it has the key {} twice", key);
        found.emplace(each.content, path_.empty() ? each.key : path_ + "." + each.key);
    }
    return found;
}

json_node json_node::at(std::string_view key) const {
    std::optional<json_node> found = find(key);
    if (!found) reject("the key {} is missing", key);
    return *std::move(found);
}

std::vector<json_node> json_node::items(std::string_view key) const {
    const std::optional<json_node> found = find(key);
    if (!found) return {};
    if (!(*found)->is_list()) return {*found};
    const std::vector<value>& all = (*found)->items();
    return mapped(all, [&](const value& item) {
        return json_node(item, fmt::format("{}[{}]", found->path(), &item - all.data()));
    });
}

std::string json_node::text() const {
    return within(path_, [&] { return content_->text(); });
}

double json_node::number() const {
    const std::optional<double> spelled = content_->is_text() ? to_number(trim(content_->text())) : std::nullopt;
    return spelled && std::isfinite(*spelled) ? *spelled : within(path_, [&] { return content_->number(); });
}

bool json_node::flag() const {
    if (*content_ == 0 || *content_ == 1) return *content_ == 1;
    return within(path_, [&] { return content_->flag(); });
}

std::string json_node::choice(std::string_view key, std::string_view names, std::string_view fallback) const {
    const std::optional<json_node> found = find(key);
    if (!found) return std::string(fallback);
    const std::vector<std::string> all = split(names, ' ');
    const auto match = std::ranges::find(all, lower_case(trim(found->text())), lower_case);
    if (match == all.end()) found->reject("hiptune takes {} here, and not '{}'", join(all, ", "), found->text());
    return *match;
}

void json_node::warn_of_other_keys(std::string_view known, std::vector<std::string>& warnings) const {
    const std::vector<std::string> all = split(lower_case(known), ' ');
    static_cast<void>(find(""));
    for (const field& each : content_->fields())
        if (std::ranges::count(all, lower_case(each.key)) == 0 && !each.key.starts_with('$') &&
            !each.key.starts_with('_'))
            warnings.push_back(fmt::format("{}{}{} is ignored, because hiptune does not know that key", path_,
                                           path_.empty() ? "" : ".", each.key));
}

formula::formula(const json_node& node, const std::vector<std::string>& names)
    : path_(node.path()), expression_(within(path_, [&] { return expression(node->display(), names); })) {}

value formula::operator()(std::span<const value> variables) const {
    return within(path_, [&] { return expression_.evaluate(variables); });
}

std::uint64_t formula::count(std::span<const value> variables, std::uint64_t least, std::uint64_t most) const {
    const value result = (*this)(variables);
    const double number = result.is_number() ? result.number() : -1;
    if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most))
        refuse("{}: it gives {}, and not a whole number from {} to {}", path_, result.json().substr(0, 60), least,
               grouped(most));
    return static_cast<std::uint64_t>(number);
}

} // namespace hiptune::algorithms

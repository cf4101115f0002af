#include "selection/tuned_table.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "selection/problem_key.hpp"

#include <map>

namespace hiptune::selection {
namespace {

constexpr std::string_view format_name = "hiptune-tuned-table";
constexpr int format_version = 2;

} // namespace

tuned_entry parse_entry(const value& entry) {
    if (!entry.at("problem").is_record()) refuse("\"problem\" is not a JSON object");
    // An entry of version 1 is one of version 2 without these two keys.
    const value exact = entry.get(exact_field, {});
    const value hot = entry.get("hot", {});
    if (!exact.is_null() && !exact.is_record()) refuse("\"exact\" is not a JSON object");
    if (!hot.is_null() && !hot.is_flag()) refuse("\"hot\" is neither true nor false");
    return {.arch = entry.at("arch").text(),
            .device = entry.at("device").text(),
            .problem = entry.at("problem"),
            .config = entry.at("cfg"),
            .time_ms = entry.at("time_ms").number(),
            .exact = exact,
            .hot = hot.is_null() ? std::nullopt : std::optional(hot.flag())};
}

value to_value(const tuned_entry& entry) {
    value record = value::record({{"arch", entry.arch}, {"device", entry.device}, {"problem", entry.problem}});
    if (!entry.exact.is_null()) record.set(exact_field, entry.exact);
    if (entry.hot) record.set("hot", *entry.hot);
    return record.set("cfg", entry.config).set("time_ms", entry.time_ms);
}

tuned_table parse_table(std::string_view text, std::string_view name) {
    return within(name, [&] {
        const value document = value::parse(text);
        if (document.get("format", "") != format_name) refuse("it is not a tuned table");
        if (const std::int64_t version = document.at("version").integer(); version < 1 || version > format_version)
            refuse("it has format version {} and this hiptune reads {}: upgrade hiptune", version, format_version);
        return mapped(document.at("entries").items(), [number = 0](const value& entry) mutable {
            return within(fmt::format("entry {}", ++number), [&] { return parse_entry(entry); });
        });
    });
}

std::string format_table(const tuned_table& table) {
    // Each entry has its own line, so that a new winner is a one-line change in version control.
    const auto lines = mapped(table, [](const tuned_entry& entry) { return to_value(entry).json(); });
    return fmt::format("{{\"format\":\"{}\",\"version\":{},\"entries\":[\n{}\n]}}\n", format_name, format_version,
                       join(lines, ",\n"));
}

std::string table_path(const std::string& folder, const std::string& arch) {
    return fmt::format("{}/tuned.{}.json", folder, identifier(arch));
}

tuned_table read_tables(const std::string& folder) {
    tuned_table all;
    for (const std::string& name : list_folder(folder)) {
        if (!name.starts_with("tuned.") || !name.ends_with(".json")) continue;
        const std::string path = fmt::format("{}/{}", folder, name);
        const tuned_table own = parse_table(read_file(path), path);
        if (!own.empty() && table_path(folder, own.front().arch) != path)
            warn(fmt::format("plans do not read {}, but only {}", path, table_path(folder, own.front().arch)));
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

void require_updatable(const std::string& folder, const std::string& arch) {
    make_folders(folder);
    const std::string path = table_path(folder, arch);
    require_writable(path);
    const descriptor lock = lock_folder(folder);
    if (file_exists(path))
        static_cast<void>(parse_table(read_file(path), path + " must be corrected or moved away"));
}

void update_tables(const std::string& folder, const tuned_table& winners) {
    make_folders(folder);
    const descriptor lock = lock_folder(folder);
    std::map<std::string, std::map<std::string, tuned_entry>> files;
    const auto class_identity = [](const tuned_entry& entry) {
        return entry.arch + '\n' + entry.device + '\n' + canonical(entry.problem);
    };
    const auto identity = [&](const tuned_entry& entry) {
        return class_identity(entry) + (entry.exact.is_null() ? "" : canonical(entry.exact));
    };
    for (const tuned_entry& winner : winners) {
        const std::string path = table_path(folder, winner.arch);
        const auto [file, is_new] = files.try_emplace(path);
        if (is_new) require_writable(path);
        if (is_new && file_exists(path))
            for (const tuned_entry& old : parse_table(read_file(path), path)) file->second[identity(old)] = old;
        file->second.erase(class_identity(winner));
        file->second[identity(winner)] = winner;
    }
    for (const auto& [path, entries] : files)
        write_file(path, format_table(mapped(entries, [](const auto& each) { return each.second; })));
}

} // namespace hiptune::selection

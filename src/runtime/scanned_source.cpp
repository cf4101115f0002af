#include "runtime/scanned_source.hpp"

#include "base/digest.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <unordered_set>

namespace hiptune::runtime {

struct scanned_source::text {
    struct inclusion {
        std::string name;
        bool is_quoted;
        bool is_certain; ///< Otherwise it is a macro's text, which an #include may or may not use.
    };

    std::string hash;
    std::unordered_set<std::string> words;
    std::unordered_set<std::string> declared;
    std::vector<inclusion> inclusions;

    explicit text(std::string_view contents) : hash(digest({contents})) {
        if (contents.find("##") != std::string_view::npos) words.insert("##");
        for (const std::string& line : split(contents, '\n')) read_line(trim(line));
    }

private:
    void read_line(std::string_view line) {
        std::vector<std::string> before;
        for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
            for (end = start; end < line.size() && is_word_character(line[end]);) ++end;
            if (end == start) continue;
            std::string word(line.substr(start, end - start));
            const std::string_view next = trim(line.substr(end));
            const bool is_macro = line.starts_with('#') && before.size() == 1 && before.front() == "define";
            const bool ends_typedef = next.starts_with(';') && std::ranges::count(before, "typedef") > 0;
            if (is_macro || ends_typedef || (next.starts_with('=') && !next.starts_with("==")))
                declared.insert(word);
            if (is_macro || (line.starts_with('#') && before.empty() && word == "include"))
                read_name(next, !is_macro);
            words.insert(word);
            // Only a line's first words can make a declaration of the kinds above, and a table can have very many.
            if (before.size() < 16) before.push_back(std::move(word));
        }
    }

    void read_name(std::string_view rest, bool is_certain) {
        const bool is_quoted = rest.starts_with('"');
        const std::size_t end = rest.find(is_quoted ? '"' : '>', 1);
        if ((is_quoted || rest.starts_with('<')) && end != std::string_view::npos)
            inclusions.push_back({std::string(rest.substr(1, end - 1)), is_quoted, is_certain});
    }
};

namespace {

namespace fs = std::filesystem;

/// Every config of a sweep includes the same files. Each is read again, because a modification time can miss a
/// quick edit, but it is scanned only if it has changed.
std::shared_ptr<const scanned_source::text> scan_file(const std::string& path) {
    constexpr std::size_t max_bytes = std::size_t{64} << 20;
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const scanned_source::text>> known;
    const std::string contents = read_file(path, max_bytes);
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const scanned_source::text>& scanned = known[path];
    if (!scanned || scanned->hash != digest({contents}))
        scanned = std::make_shared<const scanned_source::text>(contents);
    return scanned;
}

} // namespace

scanned_source::scanned_source(const kernel_source& source)
    : options_(source),
      texts_{std::make_shared<const text>(options_.directives + source.text + '\n' + source.name)} {
    std::set<std::string> seen;
    follow(*texts_.front(), options_.include_folders.front(), seen);
}

void scanned_source::follow(const text& including, const std::string& folder, std::set<std::string>& seen) {
    constexpr std::size_t max_files = 10000;
    for (const text::inclusion& each : including.inclusions) {
        std::vector<std::string> folders = options_.include_folders;
        if (each.is_quoted) folders.insert(folders.begin(), folder);
        const auto holds_it = [&](const std::string& place) { return is_plain_file(fs::path(place) / each.name); };
        const auto found = std::ranges::find_if(folders, holds_it);
        if (found == folders.end()) {
            if (each.is_certain) system_headers_.insert(each.name);
            continue;
        }
        const std::string path = fs::path(*found) / each.name;
        if (!seen.insert(fs::canonical(path)).second) continue;
        if (seen.size() > max_files) refuse("a kernel includes more than {} files", grouped(max_files));
        const std::shared_ptr<const text> included = texts_.emplace_back(scan_file(path));
        included_digest_ = digest({included_digest_, each.name, included->hash});
        follow(*included, folder_of(path), seen);
    }
}

bool scanned_source::mentions(const std::string& name) const {
    return std::ranges::any_of(texts_, [&](const auto& each) { return each->words.contains(name); });
}

bool scanned_source::declares(const std::string& name) const {
    return std::ranges::any_of(texts_, [&](const auto& each) { return each->declared.contains(name); });
}

std::string digest_of(const kernel_source& source) {
    // A plan from a warm cache should not have to scan its generated source, which includes no file.
    const bool may_include =
        !source.options.empty() || !source.file.empty() || source.text.find("include") != std::string::npos;
    return digest({source.name, source.text, join(source.options, "\n"), source.file, join(source.symbols, "\n"),
                   may_include ? scanned_source(source).included_digest() : ""});
}

} // namespace hiptune::runtime

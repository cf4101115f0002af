#include "runtime/cache_limit.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "base/temporary_entry.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hiptune::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t block_bytes = 4096;
constexpr std::time_t hour = 3600;

/// Returns the disk blocks that a file occupies, which is also what a quota counts.
std::uint64_t blocks_of(std::uint64_t bytes) { return (bytes + block_bytes - 1) / block_bytes; }

struct stored_entry {
    std::pair<std::time_t, long> used;
    std::uint64_t blocks;
    std::string path;
};

/// Lists only the files that are named like cache entries, because the user chooses the folder and it may hold
/// others. It also removes the temporary files of killed processes, even in sections that are no longer written to.
std::vector<stored_entry> entries_in(const std::string& folder) {
    std::vector<stored_entry> entries;
    std::error_code problem;
    for (fs::recursive_directory_iterator file(folder, fs::directory_options::skip_permission_denied, problem), end;
         !problem && file != end; file.increment(problem)) {
        if (file.depth() > 0) file.disable_recursion_pending();
        struct stat status{};
        if (::lstat(file->path().c_str(), &status) != 0) continue;
        if (file.depth() == 0 && S_ISDIR(status.st_mode)) remove_abandoned_files(file->path());
        if (file.depth() != 1 || !S_ISREG(status.st_mode)) continue;
        const std::string name = file->path().filename();
        if (name.size() == 32 && name.find_first_not_of("0123456789abcdef") == std::string::npos)
            entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                               blocks_of(static_cast<std::uint64_t>(status.st_size)),
                               file->path()});
    }
    return entries;
}

void evict_oldest(const std::string& folder, std::uint64_t kept_blocks) {
    std::vector<stored_entry> entries = entries_in(folder);
    std::ranges::sort(entries, std::greater(), &stored_entry::used);
    std::uint64_t blocks = 0;
    for (const stored_entry& entry : entries) {
        blocks += entry.blocks;
        // A process that has the file open can still read it.
        if (blocks > kept_blocks) ::unlink(entry.path.c_str());
    }
}

} // namespace

std::uint64_t cache_limit() {
    constexpr std::uint64_t default_mib = 4096;
    constexpr std::uint64_t max_mib = std::uint64_t{1} << 30;
    const std::string text = environment("HIPTUNE_CACHE_MIB");
    const std::uint64_t mib = text.empty() ? default_mib : to_unsigned(text).value_or(0);
    if (mib < 1 || mib > max_mib)
        refuse("HIPTUNE_CACHE_MIB is '{}': use a whole number from 1 to {}, such as {}", text, max_mib,
               default_mib);
    return mib << 20;
}

void note_use(const std::string& entry) {
    struct stat status{};
    if (::stat(entry.c_str(), &status) == 0 && std::time(nullptr) - status.st_mtime > hour)
        ::utimensat(AT_FDCWD, entry.c_str(), nullptr, 0);
}

void note_growth(const std::string& folder, std::uint64_t entry_bytes, std::uint64_t limit) {
    // The tally file has one byte for each block written since the last trim, so appending to it adds up the writes
    // of all processes. Users who share a cache may be unable to write each other's files, so each user has a
    // tally.
    const std::string tally = fmt::format("{}/growth.{}", folder, ::geteuid());
    const descriptor file(::open(tally.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666));
    const std::uint64_t step = blocks_of(limit) / 16;
    struct stat status{};
    if (!file || !file.write_all(std::string(blocks_of(entry_bytes), '.')) || ::fstat(file.get(), &status) != 0)
        return;
    // If several processes get here together, only the one that removes the tally trims the cache.
    if (static_cast<std::uint64_t>(status.st_size) >= step && ::unlink(tally.c_str()) == 0)
        evict_oldest(folder, blocks_of(limit) - step);
}

} // namespace hiptune::runtime

#include "base/temporary_entry.hpp"

#include "base/digest.hpp"
#include "base/process.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <ctime>
#include <filesystem>
#include <random>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hiptune {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_prefix = ".hiptune-";
constexpr std::string_view folder_prefix = "hiptune-";
constexpr std::string_view suffix = ".tmp";

std::string host_tag() { return digest({host_name()}).substr(24); }

/// The name is random, because process ids repeat across the containers and hosts that share a folder.
std::string new_path(const std::string& folder, std::string_view prefix) {
    std::random_device random;
    return fmt::format("{}/{}{}{:08x}{:08x}{}", folder, prefix, host_tag(), random(), random(), suffix);
}

/// Locks a new entry. Returns false if another process found it unlocked and removed it first.
bool claim(const temporary_entry& entry) {
    while (::flock(entry.handle.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return ::access(entry.path.c_str(), F_OK) == 0 || errno != ENOENT;
}

bool has_temporary_name(std::string_view name, std::string_view prefix) {
    constexpr std::size_t least_digits = 16;
    const std::size_t end = name.find_first_not_of("0123456789abcdef", prefix.size());
    return name.starts_with(prefix) && name.ends_with(suffix) && end == name.size() - suffix.size() &&
           end >= prefix.size() + least_digits;
}

void remove_if_abandoned(const fs::path& path, bool is_from_this_host) {
    constexpr std::time_t day = std::time_t{24} * 3600;
    const descriptor handle(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status{};
    if (!handle || ::fstat(handle.get(), &status) != 0 || status.st_uid != ::geteuid()) return;
    // On a file system without locks, only an entry's age shows that it was abandoned.
    const bool is_unlocked = ::flock(handle.get(), LOCK_SH | LOCK_NB) == 0;
    if (!is_unlocked && errno == EWOULDBLOCK) return;
    std::error_code ignored;
    if ((is_unlocked && is_from_this_host) || std::time(nullptr) - status.st_mtime > day)
        fs::remove_all(path, ignored);
}

void remove_abandoned(const std::string& folder, std::string_view prefix) {
    const std::string own_prefix = std::string(prefix) + host_tag();
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem))
        if (const std::string name = entry->path().filename(); has_temporary_name(name, prefix))
            remove_if_abandoned(entry->path(), name.starts_with(own_prefix));
}

} // namespace

temporary_entry create_temporary_file(const std::string& folder) {
    for (;;) {
        temporary_entry entry{new_path(folder, file_prefix), {}};
        entry.handle = descriptor(::open(entry.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!entry.handle || claim(entry)) return entry;
    }
}

temporary_entry create_temporary_folder(const std::string& parent) {
    for (;;) {
        temporary_entry entry{new_path(parent, folder_prefix), {}};
        if (::mkdir(entry.path.c_str(), 0700) != 0) return entry;
        entry.handle = descriptor(::open(entry.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        if (entry.handle ? claim(entry) : errno != ENOENT) return entry;
    }
}

void remove_abandoned_files(const std::string& folder) { remove_abandoned(folder, file_prefix); }

void remove_abandoned_folders(const std::string& parent) { remove_abandoned(parent, folder_prefix); }

} // namespace hiptune

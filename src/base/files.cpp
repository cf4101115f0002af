#include "base/files.hpp"

#include "base/fail.hpp"
#include "base/temporary_entry.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hiptune {
namespace {

namespace fs = std::filesystem;

/// Follows links, so that a rename replaces the file and not the link to it.
std::string resolved(const std::string& path) {
    std::error_code problem;
    const fs::path target = fs::canonical(path, problem);
    return problem ? path : target.string();
}

bool is_special(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/// Creates the temporary file that will be renamed to `target`. Errors name `path`, which is what the user gave.
temporary_entry temporary_file_for(const std::string& target, const std::string& path) {
    const std::string folder = folder_of(target);
    const uid_t user = ::geteuid();
    struct stat parent{};
    struct stat old{};
    if (user != 0 && ::stat(folder.c_str(), &parent) == 0 && (parent.st_mode & S_ISVTX) != 0 &&
        parent.st_uid != user && ::lstat(target.c_str(), &old) == 0 && old.st_uid != user)
        fail(
            error_kind::io,
            "cannot replace {}: it belongs to another user, and its folder has the sticky bit. Use another folder, "
            "or have its owner run chmod -t on it",
            path);
    temporary_entry temporary = create_temporary_file(folder);
    if (!temporary.handle) fail_io("write", path);
    return temporary;
}

/// NFS grants an exclusive lock only on something that is open for writing. A folder cannot be, so a file in it is
/// locked instead.
descriptor open_lock_file(const std::string& folder) {
    const std::string name = folder + "/.lock";
    descriptor file(::open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    // Whoever may write in the folder may take its lock, whatever the first user's umask.
    if (struct stat parent{}; file && ::stat(folder.c_str(), &parent) == 0)
        ::fchmod(file.get(), parent.st_mode & 0666U);
    if (!file && errno != EEXIST) fail_io("write in", folder);
    if (!file) file = descriptor(::open(name.c_str(), O_RDWR | O_CLOEXEC));
    // The folder may have been shared only after the file was made. On a local disk, reading is enough to lock it.
    if (!file) file = descriptor(::open(name.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) fail_io("open the lock file", name);
    return file;
}

std::string user_folder(const char* own_variable, const char* xdg_variable, const char* under_home) {
    if (std::string own = environment(own_variable); !own.empty()) return own;
    if (const std::string xdg = environment(xdg_variable); xdg.starts_with('/')) return xdg + "/hiptune";
    std::string home = environment("HOME");
    if (home.empty()) {
        passwd entry{};
        passwd* found = nullptr;
        std::array<char, 4096> strings{};
        ::getpwuid_r(::getuid(), &entry, strings.data(), strings.size(), &found);
        if (found != nullptr) home = entry.pw_dir;
    }
    return fmt::format("{}/{}/hiptune", home, under_home);
}

} // namespace

descriptor::~descriptor() {
    if (number_ >= 0) ::close(number_);
}

bool descriptor::write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(number_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

void fail_io(std::string_view action, const std::string& path) {
    const std::string cause = std::generic_category().message(errno);
    fail(error_kind::io, "cannot {} {}: {}", action, path, cause);
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    const descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0) fail_io("read", path);
    const auto require_within_limit = [&](std::size_t bytes) {
        if (bytes > max_bytes) refuse("{} is larger than the limit of {} MiB", path, max_bytes >> 20);
    };
    require_within_limit(static_cast<std::size_t>(status.st_size));

    std::string contents;
    contents.reserve(static_cast<std::size_t>(status.st_size));
    std::array<char, 1 << 16> chunk{};
    for (;;) {
        const ssize_t count = ::read(file.get(), chunk.data(), chunk.size());
        if (count == 0) return contents;
        if (count < 0 && errno != EINTR) fail_io("read", path);
        if (count > 0) contents.append(chunk.data(), static_cast<std::size_t>(count));
        require_within_limit(contents.size());
    }
}

void write_file(const std::string& path, std::string_view contents, durability level) {
    if (is_special(path)) {
        const descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!file || !file.write_all(contents)) fail_io("write", path);
        return;
    }
    const std::string target = resolved(path);
    if (level == durability::synced) remove_abandoned_files(folder_of(target));
    const auto [temporary, file] = temporary_file_for(target, path);
    if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {
        // The new file gets the old one's group and mode, so that the same users can access it. A failure to set
        // them is ignored.
        std::ignore = ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
        ::fchmod(file.get(), old.st_mode & 0777U);
    }
    if (!file.write_all(contents) || (level == durability::synced && ::fsync(file.get()) != 0) ||
        ::rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        ::unlink(temporary.c_str());
        errno = cause;
        fail_io("write", path);
    }
}

void require_writable(const std::string& path) {
    if (is_special(path)) return;
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) fail(error_kind::io, "cannot write {}: it is a folder", path);
    ::unlink(temporary_file_for(resolved(path), path).path.c_str());
}

void make_folders(const std::string& path) {
    std::error_code problem;
    fs::create_directories(path, problem);
    if (problem) fail(error_kind::io, "cannot make the folder {}: {}", path, problem.message());
}

void write_in_cache(const std::string& folder, const std::function<void()>& write) {
    // An error with any other cause than a deleted cache repeats on every attempt, and is thrown after the last
    // one.
    constexpr int attempts = 16;
    for (int attempt = 1;; ++attempt) {
        try {
            make_folders(folder);
            write();
            return;
        } catch (const error&) {
            if (attempt == attempts) throw;
        }
    }
}

std::string folder_of(const std::string& path) {
    const std::string parent = fs::path(path).parent_path();
    return parent.empty() ? "." : parent;
}

bool file_exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

bool is_plain_file(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool is_same_path(const std::string& a, const std::string& b) {
    std::error_code ignored;
    const auto place = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    };
    return a == b || (!place(a).empty() && place(a) == place(b));
}

std::vector<std::string> list_folder(const std::string& path) {
    std::vector<std::string> names;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, missing))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

descriptor lock_folder(const std::string& path) {
    descriptor file = open_lock_file(path);
    while (::flock(file.get(), LOCK_EX) != 0) {
        // Some cluster file systems have no locks. Renames still keep each file whole there.
        if (errno != EINTR) break;
    }
    return file;
}

std::string environment(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? text : "";
}

std::string cache_folder() { return user_folder("HIPTUNE_CACHE_DIR", "XDG_CACHE_HOME", ".cache"); }

std::string tuned_folder() { return user_folder("HIPTUNE_TUNED_DIR", "XDG_DATA_HOME", ".local/share"); }

temporary_folder::temporary_folder() {
    const std::string parent = environment("TMPDIR").empty() ? "/tmp" : environment("TMPDIR");
    remove_abandoned_folders(parent);
    temporary_entry created = create_temporary_folder(parent);
    if (!created.handle) fail_io("make a temporary folder in", parent);
    path_ = std::move(created.path);
    lock_ = std::move(created.handle);
}

temporary_folder::~temporary_folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace hiptune

#include "selection/recorder.hpp"

#include "base/csv.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace hiptune::selection {
namespace {

/// A larger workload could not be read.
constexpr std::size_t max_bytes = std::size_t{16} << 20;

/// The columns that tell which algorithm a row is for.
constexpr std::array<std::string_view, 5> first_columns{"shape", "bins", "filter", "hop", "kind"};
constexpr std::array<std::string_view, 4> shape_columns{"shape", "signal", "filter", "array"};

/// Locks the file itself, so that no lock file is left in the user's folder. The file is replaced by renaming, so
/// a lock counts only if the path still leads to the file that it is on.
descriptor lock_file(const std::string& path) {
    if (file_exists(path) && !is_plain_file(path)) refuse("it is not a regular file");
    for (;;) {
        descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
        if (!file) fail_io("write", path);
        if (::flock(file.get(), LOCK_EX) != 0) {
            if (errno == EINTR) continue;
            // Some cluster file systems have no locks. Renames still keep the file whole there.
            return file;
        }
        struct stat locked{};
        struct stat named{};
        if (::fstat(file.get(), &locked) != 0) fail_io("read", path);
        if (::stat(path.c_str(), &named) == 0 && named.st_ino == locked.st_ino) return file;
    }
}

/// A workload as lines of text, so that what a user has written in it, such as comments, stays as it is.
class workload_text {
public:
    explicit workload_text(const std::string& text) {
        if (trim(text).empty()) return;
        lines_ = split(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n');
        if (lines_.back().empty()) lines_.pop_back();
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            if (lines_[line].ends_with('\r')) lines_[line].pop_back();
            const bool is_comment = lines_[line].starts_with('#');
            // NumPy's savetxt writes the headings as a comment. Other comments need not be valid CSV.
            if (is_comment &&
                ((!headings_.empty() && !row_lines_.empty()) || lines_[line].find('"') != std::string::npos))
                continue;
            const std::vector<csv_row> parsed = parse_csv(trim(lines_[line].substr(is_comment ? 1 : 0)));
            if (!parsed.empty()) take(line, parsed.front().cells, is_comment);
        }
        if (headings_.empty() && !rows_.empty())
            refuse("it is not a workload with commas and one of the headings {}", join(first_columns, ", "));
    }

    [[nodiscard]] bool has(const value& cells, const value& columns) const {
        return std::ranges::any_of(rows_, [&](const value& row) {
            return std::ranges::all_of(columns.fields(), [&](const field& column) {
                return row.get(column.key, column.content) == cells.get(column.key, column.content);
            });
        });
    }

    /// Returns the text with the row at its end, and with any columns that the last headings lack.
    std::string with(const value& cells) {
        if (headings_.empty()) {
            heading_line_ = lines_.size();
            lines_.emplace_back();
        }
        for (const field& cell : cells.fields()) {
            if (std::ranges::count(headings_, cell.key) > 0) continue;
            lines_[heading_line_] += (headings_.empty() ? "" : ",") + cell.key;
            headings_.push_back(cell.key);
            for (const std::size_t line : row_lines_) lines_[line] += ',';
        }
        return join(lines_, "\n") + '\n' + csv_line(mapped(headings_, [&](const std::string& heading) {
                   return cells.get(heading, "").text();
               }));
    }

private:
    void take(std::size_t line, const std::vector<std::string>& cells, bool is_comment) {
        const auto words =
            mapped(cells, [](const std::string& cell) { return replaced(lower_case(cell), " ", "_"); });
        // A row's class may be named like a column, but every row has a number.
        const auto is_number = [](const std::string& word) { return word.find_first_of("0123456789") == 0; };
        if (std::ranges::find_first_of(words, first_columns) != words.end() &&
            std::ranges::none_of(words, is_number) &&
            (!is_comment || headings_.empty() || lines_[heading_line_].starts_with('#'))) {
            headings_ = words;
            heading_line_ = line;
            row_lines_.clear();
            return;
        }
        if (is_comment) return;
        value& row = rows_.emplace_back(value::record());
        for (std::size_t i = 0; i < std::min(cells.size(), headings_.size()); ++i)
            if (!cells[i].empty()) row.set(headings_[i], cells[i]);
        row_lines_.push_back(line);
    }

    std::vector<std::string> lines_;
    std::vector<value> rows_;
    std::vector<std::string> headings_; ///< The last ones, because concatenated files have several.
    std::size_t heading_line_ = 0;
    std::vector<std::size_t> row_lines_; ///< The rows under those headings.
};

} // namespace

bool is_recording() { return !environment(record_variable).empty(); }

void require_recordable(const std::string& path) {
    if (file_exists(path)) static_cast<void>(workload_text(read_file(path, max_bytes)));
}

void record_row(const value& row, const value& columns) {
    static std::mutex mutex;
    // This is never destroyed, because a plan may be made while the program exits.
    static auto& tried = *new std::set<std::string>;
    const std::string path = environment(record_variable);
    const value cells = row_cells(row);
    const std::scoped_lock lock(mutex);
    if (!tried.insert(path + cells.json()).second) return;
    try {
        const descriptor file_lock = lock_file(path);
        workload_text workload(read_file(path, max_bytes));
        if (!workload.has(cells, columns)) write_file(path, workload.with(cells));
    } catch (const error& cause) {
        warn(fmt::format("plans are not recorded in {}={}: {}", record_variable, path, cause.what()));
    }
}

value row_cells(const value& record) {
    value cells = value::record();
    for (const auto& [column, content] : record.fields()) {
        if (!content.is_list())
            cells.set(column, content.display());
        else if (const std::vector<std::string> items = mapped(content.items(), &value::display);
                 std::ranges::count(shape_columns, column) > 0)
            cells.set(column, join(items, "x"));
        else
            cells.set(column, items.size() == 1 ? items.front() : "[" + join(items, " ") + "]");
    }
    return cells;
}

} // namespace hiptune::selection

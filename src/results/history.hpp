#pragma once

#include "results/result_folder.hpp"

#include <cstdint>

namespace hiptune::results {

/// Files that were started within this many seconds of each other can be parts of one night.
inline constexpr std::int64_t night_seconds = 12 * 3600;

/// The runs whose times can be compared: those of one program on one kind of machine.
struct history {
    std::string program;
    std::string machine;
    std::vector<result_file> files; ///< The oldest is first.

    /// A file that is newer than all of these and cannot be read. Its cause is empty if there is no such file.
    damaged_file newer_damage = {};

    /// Returns a name that is unique to this history, and does not change when other histories are added.
    [[nodiscard]] std::string title() const;

    /// Whether a run is of this program and this kind of machine.
    [[nodiscard]] bool accepts(const result_file& file) const;
};

/// Moves the folder's files into histories, and prints the folder's warnings. It adds one where the order of the
/// files had to come from their names.
std::vector<history> take_histories(result_folder& folder);

/// Merges the files that a program wrote in one night. These are consecutive files with different benchmarks, the
/// same commit, and dates within `night_seconds`. A night has the name and the context of its first file.
std::vector<result_file> joined_nights(std::vector<result_file> files);

/// Sorts the files by date, keeping the order of those with equal dates. If a file has no date, it changes nothing
/// and returns false.
bool sort_by_date(std::vector<result_file>& files);

} // namespace hiptune::results

#pragma once

#include "base/files.hpp"
#include "base/strings.hpp"
#include "test/support/programs.hpp"
#include "test/support/test_device.hpp"

namespace hiptune::test {

/// Runs injected_benchmark, with its results in a folder of the test's own.
class injected_sweep : public device_test {
protected:
    process_result sweep(const std::string& injected, const std::string& flags = "") {
        const scoped_variable configs("INJECTED", injected);
        return run("injected_benchmark" + (flags.empty() ? "" : " " + flags), {"--benchmark_out=" + out()});
    }

    [[nodiscard]] std::string out() const { return folder / "results.json"; }
    [[nodiscard]] std::string journal() const { return out() + ".journal"; }

    /// For each row, "ok" or the kind of its failure.
    [[nodiscard]] std::vector<std::string> outcomes() const {
        std::vector<std::string> all;
        for (const value& row : rows_in(out()))
            all.push_back(split(row.get("error_message", "ok").text(), ':').front());
        return all;
    }

    /// The index of the config that `hiptune pick` takes.
    [[nodiscard]] std::int64_t picked() const {
        return value::parse(run("hiptune pick --json", {out()}).out).items().at(0).at("cfg").at("index").integer();
    }

    temporary_folder folder;
};

using words = std::vector<std::string>;

} // namespace hiptune::test

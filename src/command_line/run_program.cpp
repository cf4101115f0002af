#include "command_line/run_program.hpp"

#include "base/fail.hpp"
#include "base/files.hpp"
#include "runtime/backend_choice.hpp"

#include <cerrno>
#include <cstdio>

namespace hiptune {

std::string_view hiptune_version() { return HIPTUNE_VERSION; }
std::string_view hiptune_commit() { return HIPTUNE_COMMIT; }

int run_program(const std::function<int()>& body) {
    const auto report = [](std::string_view message) {
        std::fflush(stdout);
        std::fputs(fmt::format("{}: {}\n", program_invocation_short_name, printable(message)).c_str(), stderr);
    };
    try {
        runtime::always_report_fallback();
        const int status = body();
        if (std::fflush(stdout) != 0) fail_io("write", "the standard output");
        return status;
    } catch (const error& cause) {
        report(cause.what());
        return cause.kind() == error_kind::wrong_result || cause.kind() == error_kind::launch
                   ? exit_negative_verdict
                   : exit_bad_usage;
    } catch (const std::bad_alloc&) {
        report("the host is out of memory: try a smaller problem");
    } catch (const std::exception& cause) {
        report(cause.what());
    }
    return exit_bad_usage;
}

} // namespace hiptune

#include "autotune/worker/serve.hpp"

#include "autotune/protocol.hpp"
#include "base/files.hpp"
#include "base/ranges.hpp"
#include "runtime/kernel_cache.hpp"

#include <cstdlib>

#include <fcntl.h>
#include <sys/resource.h>

namespace hiptune::autotune {
namespace {

value answer_or_fail(const std::function<value(const value&)>& answer, const value& request) {
    try {
        return answer(request);
    } catch (const error& cause) {
        return failure{cause.kind(), cause.what()}.as_reply();
    } catch (const std::bad_alloc&) {
        return failure{error_kind::limits, "the host is out of memory"}.as_reply();
    } catch (const std::exception& cause) {
        return failure{error_kind::launch, cause.what()}.as_reply();
    }
}

[[noreturn]] void serve_compilations() {
    // Compile workers run at a low priority, so that the measuring worker never waits for a core.
    constexpr int niceness = 10;
    ::setpriority(PRIO_PROCESS, 0, niceness);
    serve([](const value& request) {
        runtime::cached_kernel(request.at("backend").text(), request.at("target").text(),
                               {request.at("name").text(), request.at("text").text(),
                                mapped(request.at("options").items(), &value::text), request.at("file").text(),
                                mapped(request.at("symbols").items(), &value::text)})
            .prepare();
        return value::record();
    });
}

} // namespace

bool is_worker(std::string_view role) { return environment(worker_variable) == role; }

void serve(const std::function<value(const value&)>& answer) {
    // A child of this process must not take itself for a worker or keep the channel open.
    ::unsetenv(worker_variable);
    ::fcntl(worker_descriptor, F_SETFD, FD_CLOEXEC);
    channel supervisor{descriptor(worker_descriptor)};
    while (supervisor.read_some())
        while (const std::optional<value> request = supervisor.take_message())
            supervisor.send(answer_or_fail(answer, *request));
    std::_Exit(0);
}

int run_tuner_program(const std::function<int()>& body) {
    return run_program([&] {
        if (is_worker("compile")) serve_compilations();
        return body();
    });
}

} // namespace hiptune::autotune

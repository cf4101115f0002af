// The C API's FFT plans. hiptune::fft_plan compiles and allocates whatever an execution turns out to need, and
// these must not, so they run the loaded program themselves.

#include "base/strings.hpp"
#include "capi/device.hpp"
#include "capi/fft_problem.hpp"
#include "capi/plan_report.hpp"
#include "capi/sized_struct.hpp"
#include "fft/exact_problem.hpp"
#include "fft/loaded_program.hpp"
#include "fft/lookup.hpp"
#include "runtime/graph_resources.hpp"
#include "selection/problem_key.hpp"

#include <mutex>
#include <optional>

namespace hiptune::capi {
namespace {

/// All that is known about a plan before anything is compiled.
struct fft_choice {
    tuned_config chosen;
    fft::program program;
    std::size_t work_bytes;
};

value description_of(const fft::checked_problem& problem) {
    return selection::with_exact(problem.key().erase("lvl").erase("layout"), fft::exact_part(problem));
}

/// Returns nothing if the caller wants only a tuned config and there is none.
std::optional<fft_choice> choose(const fft_request& request, const device_info& target) {
    const fft::checked_problem& problem = request.problem;
    std::optional<tuned_config> chosen = request.has(HIPTUNE_FFT_TUNED_ONLY)
                                             ? fft::find_trusted_config(problem, target)
                                             : fft::choose_config(problem, target);
    if (!chosen) return std::nullopt;
    fft::program program = fft::program::validated(problem, fft::plan_config::parse(chosen->config), target);
    const std::size_t work_bytes = problem.is_empty() ? 0 : program.work().end;
    return fft_choice{*std::move(chosen), std::move(program), work_bytes};
}

[[noreturn]] void fail_as_not_tuned(const fft::checked_problem& problem) {
    throw status_error(HIPTUNE_ERROR_NOT_TUNED,
                       fmt::format("no tuned table has an entry for {}", description_of(problem).json()));
}

} // namespace

/// The kernels, tables and work memory of a plan. A graph that captures an execution shares them with the handle.
class loaded_fft : public std::enable_shared_from_this<loaded_fft> {
public:
    loaded_fft(const device& dev, const fft_request& request, const fft_choice& choice)
        : device_(dev), scale_(request.problem->scale), work_bytes_(choice.work_bytes),
          paired_arrays_(fft::array_rules_of(request.problem, choice.program)), accepted_arrays_(paired_arrays_),
          own_work_(dev, request.has(HIPTUNE_FFT_CALLER_WORK) ? 0 : work_bytes_) {
        // The rule does not depend on the config, or tuning could break a program that works.
        const std::size_t scalar = request.problem.input().scalar_bytes;
        const std::size_t accepted = request.has(HIPTUNE_FFT_UNALIGNED) ? scalar : 2 * scalar;
        accepted_arrays_.input.alignment = accepted_arrays_.output.alignment = accepted;
        if (request.problem.is_empty()) return;
        paired_.emplace(dev, choice.program, choice.program.sources());
        if (std::max(paired_arrays_.input.alignment, paired_arrays_.output.alignment) > accepted) {
            const fft::program scalar_access = choice.program.without_paired_access();
            unpaired_.emplace(dev, scalar_access, scalar_access.sources());
        }
    }

    [[nodiscard]] std::size_t work_bytes() const { return work_bytes_; }

    void execute(const void* input, void* output, void* work, std::size_t given_work_bytes,
                 stream_ref stream) const {
        if (!paired_) return;
        const auto [from, to] = accepted_arrays_.first_elements({input, nullptr}, {output, nullptr});
        check_work(work, given_work_bytes);
        const bool is_paired = detail::is_aligned(from.data, paired_arrays_.input.alignment) &&
                               detail::is_aligned(to.data, paired_arrays_.output.alignment);
        if (const auto graph = runtime::graph_resources::of(device_, stream)) graph->keep(shared_from_this());
        // Two threads on one stream must not interleave launches that use the same work memory.
        std::unique_lock lock(own_work_mutex_, std::defer_lock);
        if (work == nullptr && work_bytes_ != 0) {
            lock.lock();
            work = own_work_.data();
        }
        try {
            (is_paired ? paired_ : unpaired_)->run({from, to, work, scale_}, stream);
        } catch (const error& cause) {
            // Earlier kernels may have been queued, and only this status tells the caller so.
            throw status_error(HIPTUNE_ERROR_DEVICE, cause.what());
        }
    }

private:
    void check_work(const void* work, std::size_t given_bytes) const {
        if (work_bytes_ == 0) return;
        if (work == nullptr && own_work_.bytes() == 0)
            refuse("`work` is NULL, but the plan has HIPTUNE_FFT_CALLER_WORK and needs {} bytes",
                   grouped(work_bytes_));
        if (work != nullptr && given_bytes < work_bytes_)
            refuse("`work_bytes` is {}, but the plan needs {}", grouped(given_bytes), grouped(work_bytes_));
        if (!detail::is_aligned(work, 16)) refuse("the work memory is not aligned to 16 bytes");
    }

    device device_;
    double scale_;
    std::size_t work_bytes_;
    fft::array_rules paired_arrays_;   ///< What the kernels in `paired_` need.
    fft::array_rules accepted_arrays_; ///< What execute() accepts.
    buffer own_work_;
    mutable std::mutex own_work_mutex_;
    std::optional<fft::loaded_program> paired_; ///< These move two scalars in one access. An empty batch has none.
    std::optional<fft::loaded_program> unpaired_; ///< For arrays that are aligned only for one scalar.
};

} // namespace hiptune::capi

using namespace hiptune;
using namespace hiptune::capi;

struct hiptune_fft_plan {
    plan_report report;
    std::shared_ptr<const loaded_fft> loaded;
};

hiptune_status hiptune_fft_work_bytes(const hiptune_device* device, const hiptune_fft_problem* problem,
                                      size_t* work_bytes) {
    return guarded(__func__, [&] {
        std::size_t& result = cleared(work_bytes, "work_bytes");
        const device_info& target = required(device, "device").dev.info();
        const fft_request request = read_fft_problem(problem);
        const std::optional<fft_choice> choice = choose(request, target);
        if (!choice) fail_as_not_tuned(request.problem);
        result = choice->work_bytes;
    });
}

hiptune_status hiptune_fft_plan_create(const hiptune_device* device, const hiptune_fft_problem* problem,
                                       hiptune_fft_plan** plan) {
    return guarded(__func__, [&] {
        hiptune_fft_plan*& result = cleared(plan, "plan");
        const hiptune::device& dev = required(device, "device").dev;
        const fft_request request = read_fft_problem(problem);
        const std::optional<fft_choice> choice = choose(request, dev.info());
        // An untuned problem is recorded too, because it is the one that the user will want to tune.
        fft::record_plan(request.problem);
        if (!choice) fail_as_not_tuned(request.problem);
        runtime::graph_resources::release_unused();
        hiptune_fft_plan made{plan_report(choice->chosen), std::make_shared<loaded_fft>(dev, request, *choice)};
        made.report.log_plan_for(description_of(request.problem));
        result = new hiptune_fft_plan(std::move(made));
    });
}

void hiptune_fft_plan_destroy(hiptune_fft_plan* plan) {
    if (plan == nullptr) return;
    delete plan;
    runtime::graph_resources::release_unused();
}

hiptune_status hiptune_fft_plan_get_info(const hiptune_fft_plan* plan, hiptune_plan_info* info) {
    return guarded(__func__, [&] {
        const auto& [report, loaded] = required(plan, "plan");
        write_struct(report.info(loaded->work_bytes()), info, "info");
    });
}

hiptune_status hiptune_fft_execute(const hiptune_fft_plan* plan, const void* input, void* output, void* work,
                                   size_t work_bytes, void* stream) {
    return guarded(__func__,
                   [&] { required(plan, "plan").loaded->execute(input, output, work, work_bytes, stream); });
}

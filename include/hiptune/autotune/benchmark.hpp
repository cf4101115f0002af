#pragma once

// What an algorithm gives the tuner: problems, each with one benchmark object for every config.

#include <hiptune/autotune/input_cache.hpp>
#include <hiptune/error.hpp>
#include <hiptune/kernel.hpp>
#include <hiptune/size_class.hpp>
#include <hiptune/value.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace hiptune::autotune {

/// One config, ready to run on one input. All four work on the context's stream.
struct trial {
    /// Fills the output with what no correct run leaves there.
    std::function<void()> poison;
    /// What is timed. It must not wait.
    std::function<void()> run;
    /// Compares all of the output with a reference, and gives the error. Throws error_kind::wrong_result if that
    /// is too large.
    std::function<double()> check;
    /// For a kernel that changes its input: puts it back before every run.
    std::function<void()> restore = {};
};

struct trial_context {
    const device& owner;
    stream_ref stream;
    input_cache& inputs;
};

/// What a guided search may know of a config before it is timed.
struct config_estimate {
    double time = 1;                   ///< Above 0, in any unit that is the same throughout a problem.
    std::vector<double> features = {}; ///< Close for configs of like speed. Empty: made from the config's fields.
};

/// One config of one problem. There may be thousands, so making one must cost next to nothing.
class config_autotune_interface {
public:
    virtual ~config_autotune_interface() = default;

    /// The "cfg" of its name and of a tuned table: a record.
    [[nodiscard]] virtual value config() const = 0;

    /// The kernels that prepare() will load, so that they can be compiled beforehand, in parallel. If the config is
    /// impossible on the device, this is the place to throw.
    [[nodiscard]] virtual std::vector<kernel_source> kernels(const device_info& target) const = 0;

    /// One trial for each input. The config's time is their sum.
    [[nodiscard]] virtual std::vector<trial> prepare(const trial_context& context) const = 0;

    [[nodiscard]] virtual config_estimate estimate(const device_info& /*target*/) const { return {}; }
};

/// A problem's configs, most promising first. The first is its default. A repeated config counts once.
class config_registry {
public:
    template <class Benchmark, class... Arguments>
    void add(Arguments&&... arguments) {
        all_.push_back(std::make_unique<Benchmark>(std::forward<Arguments>(arguments)...));
    }

    /// For hiptune's own use.
    [[nodiscard]] std::vector<std::unique_ptr<config_autotune_interface>> take() { return std::move(all_); }

private:
    std::vector<std::unique_ptr<config_autotune_interface>> all_;
};

/// The plain kernel whose bandwidth a problem's is compared with.
enum class ceiling_kind { copy, read };

/// Summed over a config's trials.
struct work_size {
    std::uint64_t bytes = 0; ///< Read and written.
    std::uint64_t items = 0;
    ceiling_kind ceiling = ceiling_kind::copy;
};

class tuning_problem {
public:
    virtual ~tuning_problem() = default;

    /// A record of all that moves the winner, starting with "lvl" and "algo".
    [[nodiscard]] virtual value key() const = 0;
    [[nodiscard]] virtual work_size work() const = 0;
    virtual void register_configs(config_registry& registry, const device_info& target) const = 0;

    /// The config that users get today, which a new winner has to beat. By default, what find_tuned gives.
    [[nodiscard]] virtual std::optional<value> incumbent(const device_info& target) const;

    /// The benchmark for any config, registered or not. Without it, a worker registers them all to find one, and an
    /// incumbent that has left the space is not timed.
    [[nodiscard]] virtual std::unique_ptr<config_autotune_interface> benchmark_for(const value& /*config*/) const {
        return nullptr;
    }
};

/// What the command line and the device say about the problems to make.
struct problem_context {
    device_info target;
    std::uint64_t seed = 0;
    std::uint64_t size = 0;
    bool size_is_bytes = true;

    /// --size as a number of elements, at least 1.
    [[nodiscard]] std::uint64_t elements(std::uint64_t element_bytes) const {
        const std::uint64_t count = size_is_bytes ? size / element_bytes : size;
        return count > 0 ? count : 1;
    }
};

using problem_list = std::vector<std::shared_ptr<const tuning_problem>>;

/// Called in the supervisor and again in each worker, and must give the same list each time.
using problem_source = std::function<problem_list(const problem_context&)>;

/// The whole of a benchmark program: every flag, checking, search and the result file. Gives the exit status.
int benchmark_main(int argc, const char* const* argv, const problem_source& problems);

} // namespace hiptune::autotune

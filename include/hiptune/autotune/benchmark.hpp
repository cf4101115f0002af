#pragma once

// The interface between a tunable kernel and the tuner. You provide problems, and each problem provides one
// benchmark object for each config (a choice of tuning parameters). For a single launch, tune_kernel.hpp is
// shorter.
//
// The tuner runs as a supervisor process, which never opens a device, and worker processes, which compile and
// measure. Within each process, it calls these functions from one thread.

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

/// One config that is ready to run on one input. All four functions must queue their work on the context's stream.
/// Whatever they refer to must be owned by them, by the benchmark object or by the input cache.
struct trial {
    /// Fills the output with values that a correct run never leaves there, so that a missing write is detected.
    std::function<void()> poison;
    /// Queues the work that is timed. It must not wait for the device.
    std::function<void()> run;
    /// Compares the whole output with a reference and returns the error, which is 0 for an exact match. It is
    /// called after the stream has finished. It must throw hiptune::error of kind `wrong_result` if the error is
    /// too large.
    std::function<double()> check;
    /// Optional, for a kernel that overwrites its input. It restores the input before every run, and is not timed.
    std::function<void()> restore = {};
};

/// What prepare() may use in a worker. The tuner owns all three, and they outlive the trials.
struct trial_context {
    const device& owner;
    stream_ref stream;
    input_cache& inputs;
};

/// What the guided search may know about a config before it is timed.
struct config_estimate {
    /// The predicted time. It must be above 0, in any unit that is the same for all configs of a problem.
    double time = 1;
    /// Coordinates that are close together for configs of similar speed. If it is empty, they are derived from the
    /// config's fields.
    std::vector<double> features = {};
};

/// One config of one problem. A problem may have thousands, so the constructor must be cheap and must not use a
/// device.
class config_autotune_interface {
public:
    virtual ~config_autotune_interface() = default;

    /// Returns the config's parameters as a JSON record. This is the "cfg" in benchmark names and in tuned tables.
    [[nodiscard]] virtual value config() const = 0;

    /// Returns the kernels that prepare() will load, so that the tuner can compile them beforehand and in parallel.
    /// It is called in the supervisor, so it must not use a device. Throw here if the config cannot run on
    /// `target`: the config is then reported as failed, and the sweep continues.
    [[nodiscard]] virtual std::vector<kernel_source> kernels(const device_info& target) const = 0;

    /// Loads the kernels and returns one trial for each input, at least one. The config's time is the sum of the
    /// trials' times. It is called in a worker and is not timed, so it may allocate and wait. If it throws, only
    /// this config fails.
    [[nodiscard]] virtual std::vector<trial> prepare(const trial_context& context) const = 0;

    /// Optional: a prediction from which the guided search starts. It is called in the supervisor.
    [[nodiscard]] virtual config_estimate estimate(const device_info& /*target*/) const { return {}; }
};

/// Collects and owns a problem's benchmarks. Add the default config first, and then the others from the most
/// promising to the least. A config that is added twice is timed once.
class config_registry {
public:
    /// Constructs a `Benchmark`, which derives from config_autotune_interface, from these arguments.
    template <class Benchmark, class... Arguments>
    void add(Arguments&&... arguments) {
        all_.push_back(std::make_unique<Benchmark>(std::forward<Arguments>(arguments)...));
    }

    /// Moves the benchmarks out. This is for hiptune's own use.
    [[nodiscard]] std::vector<std::unique_ptr<config_autotune_interface>> take() { return std::move(all_); }

private:
    std::vector<std::unique_ptr<config_autotune_interface>> all_;
};

/// The bandwidth limit that a problem is compared with: that of a plain copy kernel, or of a kernel that only
/// reads.
enum class ceiling_kind { copy, read };

/// The work that one config does, summed over its trials. The reported rates are these numbers divided by the time.
struct work_size {
    std::uint64_t bytes = 0; ///< The bytes that are read plus the bytes that are written.
    std::uint64_t items = 0;
    ceiling_kind ceiling = ceiling_kind::copy;
};

/// One problem to tune, such as a transpose of one size. It outlives its benchmarks, so they may refer to it.
class tuning_problem {
public:
    virtual ~tuning_problem() = default;

    /// Returns the JSON record under which the fastest config is stored, starting with "lvl" and "algo". The key
    /// must hold every property of the problem that can change which config is fastest.
    [[nodiscard]] virtual value key() const = 0;
    [[nodiscard]] virtual work_size work() const = 0;
    /// Adds a benchmark for each config. It must add the same configs on every call, and must not use a device.
    virtual void register_configs(config_registry& registry, const device_info& target) const = 0;

    /// Returns the config that users get today, if any. It is always timed, and a new config must beat it to
    /// replace it. By default, it is what find_tuned returns for key().
    [[nodiscard]] virtual std::optional<value> incumbent(const device_info& target) const;

    /// Optional: returns the benchmark for any config, registered or not. If it returns null, a worker registers
    /// all configs in order to find one, and an incumbent that is no longer among them is not timed.
    [[nodiscard]] virtual std::unique_ptr<config_autotune_interface> benchmark_for(const value& /*config*/) const {
        return nullptr;
    }
};

/// The device and the flags from which problems are made: --seed, and --size in bytes or in elements.
struct problem_context {
    device_info target;
    std::uint64_t seed = 0;
    std::uint64_t size = 0;
    bool size_is_bytes = true;

    /// Returns --size as a number of elements of this size, at least 1.
    [[nodiscard]] std::uint64_t elements(std::uint64_t element_bytes) const {
        const std::uint64_t count = size_is_bytes ? size / element_bytes : size;
        return count > 0 ? count : 1;
    }
};

using problem_list = std::vector<std::shared_ptr<const tuning_problem>>;

/// Makes the problems. It is called in the supervisor and again in each measuring worker, and must return the same
/// list each time.
using problem_source = std::function<problem_list(const problem_context&)>;

/// Runs a whole benchmark program: it parses the flags, checks and times the configs, and writes the results. Call
/// it once from main(), and return what it returns.
///
/// The workers are this program, started again with the same arguments. In a worker the call never returns, so
/// main() must not print or write anything before it. It installs handlers for SIGINT and SIGTERM.
///
/// Errors are printed to stderr and not thrown. The exit status is 0 on success, 1 if no config of some problem
/// passed, 2 for bad usage or input, and 130 after an interruption.
int benchmark_main(int argc, const char* const* argv, const problem_source& problems);

} // namespace hiptune::autotune

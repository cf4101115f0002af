#include "fft/config.hpp"
#include "fft/space.hpp"
#include "fft/stockham_kernel.hpp"
#include "text/fail.hpp"

#include <hiptune/fft.hpp>

#include <mutex>

namespace hiptune {
namespace {

bool is_aligned(const void* pointer, std::size_t bytes) {
    return reinterpret_cast<std::uintptr_t>(pointer) % bytes == 0;
}

/// Where a side's first element is.
fft_array first_element(fft_array array, const fft::side& data, std::string_view name) {
    if (array.data == nullptr) refuse("the {} pointer is null", name);
    if (data.layout.planar && array.imaginary == nullptr)
        refuse("the {} is planar, so it needs a pointer to its imaginary parts", name);
    if (!is_aligned(array.data, data.scalar_bytes) || !is_aligned(array.imaginary, data.scalar_bytes))
        refuse("the {} pointer is not aligned to its {}-byte scalars", name, data.scalar_bytes);
    const auto advanced = [&](const void* start, std::size_t elements) {
        return static_cast<const std::byte*>(start) + elements * data.array_element_bytes();
    };
    return {advanced(array.data, data.layout.offset),
            data.layout.planar ? advanced(array.imaginary, data.layout.imaginary_offset) : nullptr};
}

tuned_config choose_config(const fft::checked_problem& problem, const device_info& target) {
    if (std::optional<tuned_config> tuned = fft::find_tuned_config(problem, target)) return *std::move(tuned);
    return {fft::default_config(problem, target).to_value(), config_origin::computed_default};
}

fft::plan_config validated(const value& config, const fft::checked_problem& problem, const device_info& target) {
    fft::plan_config parsed = fft::plan_config::parse(config);
    parsed.validate(problem, target);
    return parsed;
}

} // namespace

struct fft_plan::state {
    state(device plan_owner, fft::checked_problem checked, const tuned_config& chosen)
        : owner(std::move(plan_owner)), problem(std::move(checked)), input(problem.input()),
          output(problem.output()), config(validated(chosen.config, problem, owner.info())),
          described(config.to_value()), origin(chosen.origin), spec(config.spec_for(problem)),
          usual(owner, spec, config.kernel) {}

    /// A pointer into the middle of an array may be aligned only for scalars. That is rare, so its kernel is
    /// made when first needed.
    const fft::stockham_kernel& kernel_for(fft_array from, fft_array to) {
        const auto suits = [](const generator::buffer_layout& layout, const void* first, const fft::side& data) {
            return layout.planar || !layout.paired || is_aligned(first, std::size_t{2} * data.scalar_bytes);
        };
        if (suits(spec.input, from.data, input) && suits(spec.output, to.data, output)) return usual;
        const std::scoped_lock lock(mutex);
        if (!unpaired) {
            generator::kernel_spec cautious = spec;
            cautious.input.paired = cautious.output.paired = false;
            unpaired = std::make_unique<fft::stockham_kernel>(owner, cautious, config.kernel);
        }
        return *unpaired;
    }

    device owner;
    fft::checked_problem problem;
    fft::side input;
    fft::side output;
    fft::plan_config config;
    value described;
    config_origin origin;
    generator::kernel_spec spec;
    fft::stockham_kernel usual;
    std::mutex mutex;
    std::unique_ptr<fft::stockham_kernel> unpaired;
};

fft_plan::fft_plan(const device& owner, const fft_problem& problem) {
    const fft::checked_problem checked(problem);
    state_ = std::make_shared<state>(owner, checked, choose_config(checked, owner.info()));
}

fft_plan::fft_plan(const device& owner, const fft_problem& problem, const value& config)
    : state_(std::make_shared<state>(owner, fft::checked_problem(problem),
                                     tuned_config{config, config_origin::explicit_config})) {}

void fft_plan::execute(fft_array input, fft_array output, stream_ref stream, fft_callback_data callbacks) const {
    const fft::checked_problem& problem = state_->problem;
    const fft_array from = first_element(input, state_->input, "input");
    const fft_array to = first_element(output, state_->output, "output");
    if (problem->in_place && (input.data != output.data || from.imaginary != to.imaginary))
        refuse("this plan is in place, so its input and output must be the same array");
    if (!problem->in_place && from.data == to.data)
        refuse("this plan is out of place, but its input and output are the same array: set in_place");
    state_->kernel_for(from, to).launch(from, to, problem->batch, problem->scale, callbacks, stream);
}

const value& fft_plan::config() const { return state_->described; }

config_origin fft_plan::origin() const { return state_->origin; }

} // namespace hiptune

#include "fft/fused/convolution_steps.hpp"

#include "generator/ops/filter_product.hpp"
#include "generator/ops/frequency_shift.hpp"
#include "generator/ops/phase_ramp.hpp"
#include "generator/ops/scale.hpp"
#include "generator/ops/zero_padding.hpp"
#include "generator/rounding.hpp"

namespace hiptune::fft {
namespace {

using generator::array_id;
using generator::method;
using generator::sample_map;
using std::make_shared;

/// The strides of a row-major array, followed by its size.
stride_list dense_strides(const std::vector<std::uint64_t>& lengths) {
    stride_list strides = ascending({lengths.rbegin(), lengths.rend()});
    std::ranges::reverse(strides);
    strides.push_back(strides.front() * static_cast<std::int64_t>(lengths.front()));
    return strides;
}

/// Whether position p is always element p, so that nothing but zero padding is needed.
bool is_in_order(const sample_map& samples) {
    return samples.origin == 0 && samples.before == 0 && samples.hop == 0 && !samples.is_reversed &&
           !samples.is_folded && samples.beyond == generator::extension::zero;
}

void add_extension(generator::step_spec& spec, const sample_map& samples) {
    if (is_in_order(samples) && samples.length == samples.period) return;
    // The zero padding of a real step would count pairs of samples.
    if (is_in_order(samples) && !spec.core.real)
        return spec.loads.push_front(make_shared<generator::zero_padding>(samples.length));
    const std::uint64_t fresh = samples.hop != 0 ? samples.hop : samples.length;
    spec.loads.push_front(
        make_shared<generator::axis_extension>(samples, generator::divide_up(fresh, samples.is_folded ? 2 : 1)));
}

/// A step that is fused through shared memory finds its values by the sub-axes of the step before it, and at their
/// own positions.
void require_shared_fusion_fits(const decomposed_problem& parts, const plan_config& config, std::size_t rank) {
    for (std::size_t i = 1; i < config.steps.size(); ++i) {
        if (config.steps[i].joined != join::shared) continue;
        if (rank > 1 && config.steps.size() != 2 * rank - 1)
            refuse("an image's steps can be fused through shared memory only if each axis takes one step");
        if (parts.steps[i].spec.loads.has(generator::operation_scope::access))
            refuse("a padded circular axis cannot be fused through shared memory");
    }
}

} // namespace

/// The steps of the signals or of the filters, while they are being added.
struct convolution_steps::pass {
    bool of_filters;
    step_builder builder;
    array_view work;  ///< The work buffer that holds the data.
    array_view spare; ///< The other one.
};

plan_config forward_half(const plan_config& config) {
    const std::size_t middle = config.steps.size() / 2;
    if (config.steps.size() % 2 == 0 || config.steps[middle].algorithm != method::filter ||
        std::ranges::count(config.steps, method::stockham, &plan_step::algorithm) + 1 != std::ssize(config.steps))
        refuse(
            R"(a convolution needs an odd number of kernels, of which only the middle one has a "method": "filter")");
    plan_config forward;
    for (std::size_t i = 0; i <= middle; ++i) {
        const plan_step& step = config.steps[i];
        const plan_step& mirror = config.steps[2 * middle - i];
        if (step.axis != mirror.axis || length_of(step) != length_of(mirror))
            refuse("kernels {} and {} of a convolution need the same axis and length", i, 2 * middle - i);
        forward.steps.push_back(step_of_length(step.axis, length_of(step)));
    }
    return forward;
}

convolution_steps::convolution_steps(const checked_convolution& problem, const plan_config& forward)
    : problem_(problem) {
    step_list rest = forward.steps;
    for (auto axis = static_cast<unsigned>(problem.axes().size()); axis-- > 0;)
        axes_.insert(axes_.begin(), padded(axis, take_steps(rest, axis, forward)));
    if (!rest.empty()) refuse("this problem has no axis {} left to transform", rest.front().axis);
    const std::vector<std::uint64_t> extents = spectrum_extents();
    dense_array padded_batch{{extents.begin(), extents.end()}};
    padded_batch.shape.push_back(problem->batch * problem->channels);
    static_cast<void>(padded_batch.elements());
}

convolution_steps::padded_axis convolution_steps::padded(unsigned axis, step_list steps) const {
    padded_axis own{problem_.axes()[axis], {.dimension = axis, .length = 1}};
    four_step_axis& transform = own.transform;
    for (std::size_t i = steps.size(); i-- > 0;) {
        transform.lengths.push_back(length_of(steps[i]));
        transform.length *= transform.lengths.back();
        if (transform.length > 2 * max_fused_length || (steps.size() > 1 && transform.lengths.back() == 1))
            refuse("the steps of axis {} need lengths over 1 that multiply to at most 2^29", axis);
    }
    const std::size_t rank = problem_.axes().size();
    const bool is_real = !problem_->is_complex && axis + 1 == rank;
    own.period = transform.length * (is_real ? 2 : 1);
    own.bins = transform.length;
    own.is_padded = !own.is_circular || own.period != own.samples || (is_real && (rank == 1 || steps.size() > 1));
    if (is_real && !own.is_padded) {
        transform = {.dimension = axis, .length = own.period, .real = true, .lengths = {own.period}};
        own.bins = transform.count(0);
    } else if (is_real) {
        own.is_folded = true;
        own.weights = make_shared<generator::phase_ramp>(transform.length, 4 * transform.length);
    }
    if (!own.is_padded || own.period >= own.least_period()) return own;
    if (rank > 1 || own.period < own.taps)
        refuse("axis {} needs a transform of at least {} samples, not {}", axis,
               rank > 1 ? own.least_period() : own.taps, own.period);
    // Blocks that start on cache lines are worth the few results that this gives up.
    own.hop = own.period - (own.taps - 1);
    if (own.hop >= 128) own.hop -= own.hop % 32;
    return own;
}

sample_map convolution_steps::loaded_samples(const padded_axis& axis, bool of_filters) const {
    sample_map samples{.period = axis.period, .length = axis.samples, .is_folded = axis.is_folded};
    if (of_filters) {
        // Rotating the filter by the delay puts the first wanted result at position 0.
        samples.length = axis.taps;
        samples.origin = static_cast<std::int64_t>(axis.delay);
        samples.before = axis.delay;
        samples.is_reversed = problem_->correlates;
    } else if (axis.hop != 0 || (axis.is_circular && axis.is_padded)) {
        samples.before = axis.lead();
        samples.hop = axis.hop;
        if (axis.is_circular) samples.beyond = generator::extension::periodic;
    }
    return samples;
}

double convolution_steps::points() const {
    double product = 1;
    for (const padded_axis& axis : axes_) product *= static_cast<double>(axis.transform.length);
    return product;
}

std::vector<std::uint64_t> convolution_steps::spectrum_extents() const {
    std::vector<std::uint64_t> extents = mapped(axes_, &padded_axis::bins);
    if (axes_.size() > 1 && extents.back() > 32) extents.back() = generator::whole_lines(extents.back());
    return extents;
}

stride_list convolution_steps::spectrum_strides() const { return dense_strides(spectrum_extents()); }

std::uint64_t convolution_steps::spectrum_elements() const { return spectrum_strides().back(); }

/// The batch has two dimensions, of which the outer one is an argument of the kernels.
convolution_steps::pass convolution_steps::start(bool of_filters, std::uint64_t inner_batch,
                                                 std::uint64_t outer_batch) const {
    const std::size_t rank = axes_.size();
    std::vector<std::uint64_t> extents = spectrum_extents();
    // If the slowest axis takes one step, its padding exists only in registers and shared memory.
    if (const padded_axis& slowest = axes_.front(); slowest.transform.lengths.size() == 1)
        extents.front() = of_filters ? slowest.taps : std::max(slowest.samples, slowest.outputs);
    extents.insert(extents.end(), {inner_batch, outer_batch});
    std::vector<std::size_t> order(rank + 2);
    std::iota(order.begin(), order.end(), 0);
    std::reverse(order.begin(), order.end() - 2);
    step_builder builder(problem_.precision, extents, order, rank + 1, true);
    array_view work = builder.work_array(array_id::work_between_axes, 0, extents.front());
    array_view spare = builder.work_array(array_id::work_within_axis, 0, extents.front());
    for (std::size_t axis = 0; axis < rank; ++axis)
        builder.extents[axis] = of_filters ? axes_[axis].taps : axes_[axis].samples;
    return {of_filters, std::move(builder), std::move(work), std::move(spare)};
}

/// Both strides of the batch are those from one signal to the next.
array_view convolution_steps::callers_view(array_id array, std::uint64_t convolution_axis::* length) const {
    array_view view{{array, axes_.back().transform.real}, dense_strides(mapped(axes_, length))};
    view.strides.push_back(view.strides.back());
    return view;
}

/// The last step stores to `output`, unless that is null.
void convolution_steps::add_forward_steps(pass& state, const array_view& input, const array_view* output) const {
    std::vector<decomposed_step>& steps = state.builder.result.steps;
    array_view from = input;
    for (std::size_t axis = axes_.size(); axis-- > 0;) {
        four_step_axis transform = axes_[axis].transform;
        if (axis == 0 && !state.of_filters) transform.algorithm = method::filter;
        const sample_map samples = loaded_samples(axes_[axis], state.of_filters);
        // In place, one transform of a decomposed axis would overwrite the samples that another one wraps around
        // to.
        if (transform.lengths.size() > 1 && !is_in_order(samples)) std::swap(state.work, state.spare);
        const stride_list sub_strides = ascending(transform.lengths);
        const std::size_t first = steps.size();
        for (std::size_t part = transform.lengths.size(); part-- > 0;) {
            const array_view& to = axis == 0 && part == 0 && output != nullptr ? *output : state.work;
            state.builder.add_sub_axis_step(transform, part, {from, sub_strides}, {to, sub_strides}, false);
            from = to;
        }
        if (axes_[axis].is_folded)
            steps[first].spec.loads.push_back(transform.lengths.size() == 1 && !state.of_filters
                                                  ? make_shared<generator::frequency_shift>()
                                                  : axes_[axis].weights);
        add_extension(steps[first].spec, samples);
        state.builder.extents[axis] = axes_[axis].bins;
    }
}

void convolution_steps::add_product(decomposed_step& middle) const {
    const std::size_t rank = axes_.size();
    const bool has_blocks = axes_.front().hop != 0;
    const stride_list strides = spectrum_strides();
    const stride_list sub_strides = ascending(axes_.front().transform.lengths);
    middle.own.spectrum_row = strides.front();
    for (sub_axis& each : middle.axes) {
        if (each.dimension < rank)
            each.spectrum_row = strides[each.dimension] * (each.dimension == 0 ? sub_strides[each.part] : 1);
        if (each.dimension == rank + 1 && problem_->channels > 1 && !has_blocks) each.spectrum_row = strides.back();
    }
    middle.spec.stores.push_back(
        make_shared<generator::filter_product>(has_blocks ? problem_->channels : 1, strides.back()));
}

void convolution_steps::add_inverse_steps(pass& state, const array_view& output) const {
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        const padded_axis& own = axes_[axis];
        four_step_axis transform = own.transform;
        transform.inverse = true;
        const stride_list sub_strides = ascending(transform.lengths);
        for (std::size_t part = axis == 0 ? 1 : 0; part < transform.lengths.size(); ++part) {
            const bool is_last = axis + 1 == axes_.size() && part + 1 == transform.lengths.size();
            state.builder.add_sub_axis_step(transform, part, {state.work, sub_strides},
                                            {is_last ? output : state.work, sub_strides}, true);
        }
        generator::step_spec& last = state.builder.result.steps.back().spec;
        generator::operation_list& stores = last.stores;
        if (own.is_folded)
            stores.push_back(last.loads.has<generator::frequency_shift>()
                                 ? make_shared<generator::frequency_shift>()
                                 : own.weights);
        if (own.is_folded || own.hop != 0)
            stores.push_back(make_shared<generator::axis_crop>(sample_map{
                .period = own.period, .length = own.outputs, .hop = own.hop, .is_folded = own.is_folded}));
        else if (own.outputs < own.period)
            stores.push_back(make_shared<generator::zero_padding>(own.outputs));
        state.builder.extents[axis] = own.outputs;
    }
}

decomposed_problem convolution_steps::of_signals(const plan_config& config) const {
    const std::size_t rank = axes_.size();
    const padded_axis& slowest = axes_.front();
    const std::uint64_t rows = problem_->batch * problem_->channels;
    const gpu::fft_frame_layout blocks =
        slowest.hop == 0 ? gpu::fft_frame_layout{}
                         : frame_layout_of(rows, generator::divide_up(slowest.outputs, slowest.hop),
                                           slowest.samples, slowest.outputs);
    // All signals of one channel come first, so that its spectrum is read from memory only once.
    const bool is_by_channel = slowest.hop == 0 && problem_->channels > 1;
    pass state = is_by_channel ? start(false, problem_->batch, problem_->channels)
                               : start(false, 1, rows * std::max(1U, blocks.count));
    array_view input = callers_view(array_id::input, &convolution_axis::samples);
    array_view output = callers_view(array_id::output, &convolution_axis::outputs);
    for (array_view* view : {&input, &output}) {
        view->strides[rank] *= static_cast<std::int64_t>(problem_->channels);
        // The loads and the stores find each block themselves.
        if (slowest.hop != 0) view->strides[rank + 1] = 0;
    }
    add_forward_steps(state, input, config.steps.size() == 1 ? &output : nullptr);
    add_product(state.builder.result.steps.back());
    add_inverse_steps(state, output);
    state.builder.result.frames = blocks;
    require_shared_fusion_fits(state.builder.result, config, rank);
    state.builder.order_axes();
    return state.builder.finish(config);
}

decomposed_problem convolution_steps::of_filters(const plan_config& config) const {
    pass state = start(true, 1, problem_->channels);
    array_view spectra{{array_id::output}, spectrum_strides()};
    spectra.strides.push_back(spectra.strides.back());
    add_forward_steps(state, callers_view(array_id::input, &convolution_axis::taps), &spectra);
    decomposed_problem& result = state.builder.result;
    if (problem_->correlates && problem_->is_complex)
        result.steps.front().spec.loads.push_back(make_shared<generator::conjugation>());
    result.steps.back().spec.stores.push_back(make_shared<generator::scale>());
    result.array_bytes =
        problem_.operand.bytes() + problem_->channels * spectrum_elements() * 2 * problem_.input.scalar_bytes;
    state.builder.order_axes();
    return state.builder.finish(config);
}

} // namespace hiptune::fft

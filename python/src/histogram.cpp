// Counts an array with a histogram_plan. hiptune/_bins.py turns NumPy's bins into the plan's levels.

#include "array.hpp"
#include "base/fail.hpp"
#include "runtime/backend.hpp"
#include "runtime/graph_resources.hpp"

#include <hiptune/detail/histogram_levels.hpp>
#include <hiptune/histogram.hpp>

#include <algorithm>
#include <cstring>
#include <list>
#include <map>

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace hiptune::python {
namespace {

sample_type sample_type_named(const std::string& dtype) {
    using enum sample_type;
    static const std::map<std::string, sample_type> types{
        {"int8", int8},     {"uint8", uint8},       {"int16", int16},  {"uint16", uint16},   {"int32", int32},
        {"uint32", uint32}, {"int64", int64},       {"float16", half}, {"float32", float32}, {"float64", float64},
        {"uint64", uint64}, {"bfloat16", bfloat16}, {"bool", uint8}};
    if (!types.contains(dtype)) refuse("a histogram cannot count samples of the type {}", dtype);
    return types.at(dtype);
}

/// Rows of adjacent elements. All members count elements.
struct row_layout {
    std::int64_t offset = 0; ///< From the element whose indices are all 0.
    std::int64_t columns = 1;
    std::int64_t rows = 1;
    std::int64_t row_stride = 0;
};

/// The order of the samples does not matter, so the axes may be reversed and permuted until they merge.
std::optional<row_layout> as_rows(const array_view& array) {
    if (array.size() == 0) return row_layout{.columns = 0};
    row_layout layout;
    std::vector<std::pair<std::int64_t, std::int64_t>> axes;
    for (std::size_t axis = 0; axis < array.shape().size(); ++axis) {
        const std::int64_t length = array.shape()[axis];
        const std::int64_t stride = array.strides()[axis];
        if (length > 1) axes.emplace_back(std::abs(stride), length);
        layout.offset += std::min<std::int64_t>((length - 1) * stride, 0);
    }
    std::ranges::sort(axes);
    for (const auto& [stride, length] : axes) {
        if (layout.rows == 1 && stride == layout.columns) {
            layout.columns *= length;
            continue;
        }
        if (layout.rows == 1) layout.row_stride = stride;
        if (stride < layout.columns || stride != layout.rows * layout.row_stride) return std::nullopt;
        layout.rows *= length;
    }
    return layout;
}

struct bound_plan {
    histogram_plan loaded;
    bool accumulates;
};

/// Each axis's `levels` hold long doubles: all levels, or the first and the last of even bins. `weight_dtype` is
/// empty if there are no weights.
void make_plan(bound_plan* place, const device& owner, const std::string& dtype,
               const std::vector<nb::bytes>& levels, const std::vector<std::size_t>& bins, bool is_interleaved,
               const std::string& weight_dtype, unsigned counter_bits, bool accumulates,
               std::size_t expected_samples) {
    histogram_problem problem{.type = sample_type_named(dtype),
                              .counter_bits = counter_bits,
                              .expected_pixels = expected_samples,
                              .accumulate = accumulates};
    if (levels.size() > 1) problem.joint = is_interleaved ? joint_layout::interleaved : joint_layout::planar;
    if (!weight_dtype.empty()) problem.weight_type = sample_type_named(weight_dtype);
    for (std::size_t axis = 0; axis < levels.size(); ++axis) {
        std::vector<histogram_levels::level> values(levels[axis].size() / sizeof(histogram_levels::level));
        std::memcpy(values.data(), levels[axis].data(), values.size() * sizeof(histogram_levels::level));
        const bool is_even = values.size() != bins.at(axis) + 1;
        problem.levels.push_back({is_even, bins[axis] + 1, std::move(values)});
    }
    const nb::gil_scoped_release released;
    new (place) bound_plan{histogram_plan(owner, problem), accumulates};
}

/// The output of a plan that adds to it must start with the array's contents, even if that is on the host.
void upload_earlier(const bound_plan& plan, const array_view& array, const device_output& to) {
    if (!plan.accumulates || !array.is_on_host()) return;
    const device_input earlier(array);
    if (earlier.data() == to.data()) return;
    array.owner().driver().copy(to.data(), earlier.data(), array.size() * array.element_bytes(), array.stream());
    array.owner().synchronize(array.stream());
}

/// Returns false, and does nothing, if the samples do not lie in rows.
bool execute(const bound_plan& plan, const array_view& samples, const array_view& counts) {
    const std::optional<row_layout> layout = as_rows(samples);
    if (!layout) return false;
    const device_input from(samples);
    const device_output to(counts);
    upload_earlier(plan, counts, to);
    const auto bytes = static_cast<std::int64_t>(samples.element_bytes());
    plan.loaded.execute({static_cast<const std::byte*>(from.data()) + layout->offset * bytes,
                         static_cast<std::size_t>(layout->columns), static_cast<std::size_t>(layout->rows),
                         static_cast<std::size_t>(layout->row_stride * bytes)},
                        {to.data()}, samples.stream());
    to.copy_back();
    return true;
}

/// All arrays are contiguous.
void execute_points(const bound_plan& plan, const std::vector<const array_view*>& coordinates, std::size_t points,
                    const array_view* weights, const array_view& totals, const array_view* work) {
    std::list<device_input> inputs;
    histogram_points all{.size = points};
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis)
        all.coordinates.at(axis) = inputs.emplace_back(*coordinates[axis]).data();
    if (weights != nullptr) all.weights = inputs.emplace_back(*weights).data();
    const device_output to(totals);
    upload_earlier(plan, totals, to);
    // Plans are cached, so they must not keep work memory of their own, which can be 256 MiB.
    std::optional<work_memory> given;
    if (plan.loaded.work_bytes() != 0) given.emplace(totals, work, plan.loaded.work_bytes());
    plan.loaded.execute_points(all, to.data(), totals.stream(), given ? given->data() : nullptr);
    to.copy_back();
}

/// Bytes that stay on a device. Each call can then return new bin edges without waiting for an upload.
class device_bytes {
public:
    device_bytes(const device& owner, const nb::bytes& contents) {
        const std::span bytes(static_cast<const std::byte*>(contents.data()), contents.size());
        const nb::gil_scoped_release released;
        memory_ = std::make_shared<const buffer>(runtime::upload_table(owner, bytes));
    }

    void copy_to(const array_view& array) const {
        if (array.size() * array.element_bytes() != memory_->bytes()) refuse("the array has another size");
        const device_output to(array);
        if (const auto graph = runtime::graph_resources::of(array.owner(), array.stream())) graph->keep(memory_);
        array.owner().driver().copy(to.data(), memory_->data(), memory_->bytes(), array.stream());
        to.copy_back();
    }

private:
    std::shared_ptr<const buffer> memory_;
};

} // namespace

void bind_histogram(nb::module_& module) {
    const nb::call_guard<nb::gil_scoped_release> without_gil;
    module.attr("max_histogram_bins") = detail::max_histogram_bins;
    nb::class_<bound_plan>(module, "HistogramPlan")
        .def("__init__", make_plan)
        .def_prop_ro("work_bytes", [](const bound_plan& plan) { return plan.loaded.work_bytes(); })
        .def("execute", execute, without_gil)
        .def("execute_points", execute_points, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(),
             without_gil);
    nb::class_<device_bytes>(module, "DeviceBytes")
        .def(nb::init<const device&, const nb::bytes&>())
        .def("copy_to", &device_bytes::copy_to, without_gil);
}

} // namespace hiptune::python

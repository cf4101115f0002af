#include "base/ranges.hpp"
#include "capi/device.hpp"
#include "capi/plan_report.hpp"
#include "capi/sized_struct.hpp"
#include "histogram/config.hpp"

#include <hiptune/histogram.hpp>

#include <span>

namespace hiptune::capi {
namespace {

sample_type type_of(std::int32_t given, const char* member) {
    switch (given) {
    case HIPTUNE_SAMPLE_INT8: return sample_type::int8;
    case HIPTUNE_SAMPLE_UINT8: return sample_type::uint8;
    case HIPTUNE_SAMPLE_INT16: return sample_type::int16;
    case HIPTUNE_SAMPLE_UINT16: return sample_type::uint16;
    case HIPTUNE_SAMPLE_INT32: return sample_type::int32;
    case HIPTUNE_SAMPLE_UINT32: return sample_type::uint32;
    case HIPTUNE_SAMPLE_INT64: return sample_type::int64;
    case HIPTUNE_SAMPLE_HALF: return sample_type::half;
    case HIPTUNE_SAMPLE_FLOAT: return sample_type::float32;
    case HIPTUNE_SAMPLE_DOUBLE: return sample_type::float64;
    case HIPTUNE_SAMPLE_UINT64: return sample_type::uint64;
    case HIPTUNE_SAMPLE_BFLOAT16: return sample_type::bfloat16;
    default: refuse("{} is {}, which is not a hiptune_sample_type", member, given);
    }
}

histogram_levels levels_of(const hiptune_histogram_levels& given, bool is_even, sample_type type) {
    if (given.count < 2) refuse("count is {}, and it must be the number of bins plus one", given.count);
    const auto count = static_cast<std::size_t>(given.count);
    // This throws if there are too many, before any of them is read.
    static_cast<void>(detail::bins_between(count));
    if ((given.values == nullptr) == (given.integer_values == nullptr))
        refuse("set exactly one of values and integer_values");
    const auto read = [&](const auto* values) {
        return is_even ? histogram_levels::even(count, values[0], values[1])
                       : histogram_levels::range(std::span(values, count));
    };
    if (given.values != nullptr) return read(given.values);
    return type == sample_type::uint64 ? read(reinterpret_cast<const std::uint64_t*>(given.integer_values))
                                       : read(given.integer_values);
}

joint_layout joint_of(const hiptune_histogram_problem& given, std::int32_t active) {
    if (given.range_axes != 0 && (given.joint == HIPTUNE_HISTOGRAM_SEPARATE || given.range_axes >> active != 0))
        refuse("range_axes is {}, and it may only have a bit for each axis of a joint histogram", given.range_axes);
    switch (given.joint) {
    case HIPTUNE_HISTOGRAM_SEPARATE: return joint_layout::none;
    case HIPTUNE_HISTOGRAM_INTERLEAVED: return joint_layout::interleaved;
    case HIPTUNE_HISTOGRAM_PLANAR: return joint_layout::planar;
    default: refuse("joint is {}, which is not a hiptune_histogram_joint", given.joint);
    }
}

histogram_problem read_histogram_problem(const hiptune_histogram_problem* given) {
    const hiptune_histogram_problem known = read_struct(given, "problem");
    const std::int32_t channels = known.channels == 0 ? 1 : known.channels;
    const std::int32_t active = known.active_channels == 0 ? channels : known.active_channels;
    if (channels < 1 || channels > HIPTUNE_HISTOGRAM_MAX_CHANNELS)
        refuse("channels is {}, and a pixel has 1 to {}", channels, HIPTUNE_HISTOGRAM_MAX_CHANNELS);
    if (known.channels == 0 &&
        (known.joint == HIPTUNE_HISTOGRAM_INTERLEAVED || known.joint == HIPTUNE_HISTOGRAM_PLANAR))
        refuse("a joint histogram needs channels, which is the number of coordinates of a point");
    if (active < 1 || active > channels) refuse("active_channels is {}, and a pixel has {}", active, channels);
    if (known.spacing != HIPTUNE_HISTOGRAM_EVEN && known.spacing != HIPTUNE_HISTOGRAM_RANGE)
        refuse("spacing is {}, which is not a hiptune_histogram_spacing", known.spacing);
    if (known.counter_bits != 0 && known.counter_bits != 32 && known.counter_bits != 64)
        refuse("counter_bits is {}, and it must be 32 or 64", known.counter_bits);
    if (known.accumulate != 0 && known.accumulate != 1)
        refuse("accumulate is {}, and it must be 0 or 1", known.accumulate);

    histogram_problem problem{.type = type_of(known.sample_type, "sample_type"),
                              .channels = static_cast<unsigned>(channels),
                              .counter_bits = known.counter_bits == 64 ? 64U : 32U,
                              .expected_pixels = known.expected_pixels,
                              .data_tag = known.data_tag != nullptr ? known.data_tag : "",
                              .joint = joint_of(known, active),
                              .accumulate = known.accumulate == 1};
    if (known.weight_type != 0) problem.weight_type = type_of(known.weight_type, "weight_type");
    for (std::int32_t channel = 0; channel < active; ++channel)
        problem.levels.push_back(within(fmt::format("levels[{}]", channel), [&] {
            const bool is_even = known.spacing == HIPTUNE_HISTOGRAM_EVEN && (known.range_axes >> channel & 1) == 0;
            return levels_of(known.levels[channel], is_even, problem.type);
        }));
    return problem;
}

} // namespace
} // namespace hiptune::capi

using namespace hiptune;
using namespace hiptune::capi;

struct hiptune_histogram_plan {
    plan_report report;
    histogram_plan loaded;
    std::size_t active_channels;
    std::size_t coordinate_arrays;
};

hiptune_status hiptune_histogram_plan_create(const hiptune_device* device, const hiptune_histogram_problem* problem,
                                             hiptune_histogram_plan** plan) {
    return guarded(__func__, [&] {
        hiptune_histogram_plan*& result = cleared(plan, "plan");
        const hiptune::device& dev = required(device, "device").dev;
        const histogram_problem wanted = read_histogram_problem(problem);
        const histogram_plan loaded(dev, wanted);
        plan_report report({histogram::to_value(loaded.config()), loaded.origin()});
        report.log_plan_for(value::record({{"algo", "histogram"},
                                           {"value_type", histogram::name_of(wanted.type)},
                                           {"channels", wanted.channels},
                                           {"bins", value::list_of(mapped(wanted.levels, [](const auto& levels) {
                                                return levels.count - 1;
                                            }))}}));
        result = new hiptune_histogram_plan{std::move(report), loaded, wanted.levels.size(),
                                            wanted.joint == joint_layout::planar ? wanted.levels.size() : 1};
    });
}

void hiptune_histogram_plan_destroy(hiptune_histogram_plan* plan) { delete plan; }

hiptune_status hiptune_histogram_plan_get_info(const hiptune_histogram_plan* plan, hiptune_plan_info* info) {
    return guarded(__func__, [&] {
        const hiptune_histogram_plan& self = required(plan, "plan");
        write_struct(self.report.info(self.loaded.work_bytes()), info, "info");
    });
}

hiptune_status hiptune_histogram_execute(const hiptune_histogram_plan* plan, const void* samples, size_t columns,
                                         size_t rows, size_t row_stride_bytes, void* const* counters,
                                         void* stream) {
    return guarded(__func__, [&] {
        const hiptune_histogram_plan& self = required(plan, "plan");
        std::array<void*, HIPTUNE_HISTOGRAM_MAX_CHANNELS> arrays{};
        std::copy_n(&required(counters, "counters"), self.active_channels, arrays.begin());
        self.loaded.execute({samples, columns, rows, row_stride_bytes}, arrays, stream);
    });
}

hiptune_status hiptune_histogram_execute_points(const hiptune_histogram_plan* plan, const void* const* coordinates,
                                                const void* weights, size_t points, void* output, void* work,
                                                size_t work_bytes, void* stream) {
    return guarded(__func__, [&] {
        const hiptune_histogram_plan& self = required(plan, "plan");
        histogram_points input{.size = points, .weights = weights};
        std::copy_n(&required(coordinates, "coordinates"), self.coordinate_arrays, input.coordinates.begin());
        if (const std::size_t given = work != nullptr ? work_bytes : 0; given < self.loaded.work_bytes())
            refuse("the plan needs {} bytes of work memory, and `work` has {}", self.loaded.work_bytes(), given);
        self.loaded.execute_points(input, output, stream, work);
    });
}

#include "benchmark/comparisons/unfused_baselines.hpp"

#include "algorithms/fused/rows.hpp"
#include "base/strings.hpp"
#include "generator/rounding.hpp"

#include <bit>
#include <map>
#include <numbers>

namespace hiptune::benchmarks {
namespace {

using enum baseline_array;
using generator::divide_up;

constexpr unsigned block_threads = 256, per_thread = 4;

/// A kernel that sets to[i] to what `body` returns for i. All of a thread's loads come before its stores.
baseline_step elementwise(baseline_array from, std::string_view from_type, baseline_array to,
                          std::string_view to_type, std::size_t count, const std::string& body,
                          baseline_array factors = operand) {
    const std::string text = fmt::format(R"(using namespace hiptune::gpu;
using cplx = pair<float>;
using index_type = {4};
HIPTUNE_DEVICE cplx times(cplx a, cplx b) {{ return {{a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}}; }}
HIPTUNE_DEVICE {1} element(const {0}* from, const void* factors, index_type i) {{
{3}
}}
HIPTUNE_KERNEL({5}, 1) elementwise(const {0}* from, const void* factors, {1}* to) {{
    const index_type first = index_type(blockIdx.x) * {5} * {6} + threadIdx.x;
    {1} results[{6}] = {{}};
    HIPTUNE_UNROLL
    for (int m = 0; m < {6}; ++m)
        if (first + m * {5} < {2}) results[m] = element(from, factors, first + m * {5});
    HIPTUNE_UNROLL
    for (int m = 0; m < {6}; ++m)
        if (first + m * {5} < {2}) to[first + m * {5}] = results[m];
}}
)",
                                         from_type, to_type, count, body,
                                         count < std::size_t{1} << 30 ? "u32" : "u64", block_threads, per_thread);
    return {.from = from, .to = to, .source = {"elementwise", text}, .count = count, .factors = factors};
}

baseline_step transform(baseline_array from, baseline_array to, const std::vector<std::size_t>& lengths,
                        std::size_t batch, bool is_real, bool is_inverse) {
    using enum fft_transform;
    const fft_transform kind = is_inverse ? (is_real ? real_inverse : complex_inverse)
                               : is_real  ? real_forward
                                          : complex_forward;
    return {from, to, fft_problem{.lengths = lengths, .batch = batch, .transform = kind, .in_place = from == to}};
}

/// Along one axis, element i of a copy is element `block * hop + i + shift` of its source, or zero.
struct copied_axis {
    std::size_t from_length, to_length;
    std::int64_t shift;
};

/// `blocks` and `hop` apply to a single axis.
std::string padded_copy(const std::vector<copied_axis>& axes, std::size_t blocks = 1, std::size_t hop = 0) {
    std::string body = "index_type offset = 0;\n";
    std::size_t stride = 1;
    for (std::size_t axis = axes.size(); axis-- > 0; stride *= axes[axis].from_length)
        body += fmt::format("{{ const index_type at = i % {0} + i / {0} % {1} * {2} + ({3}); i /= {0};\n"
                            "  if (at >= {4}) return {{}};\n  offset += at * {5}; }}\n",
                            axes[axis].to_length, blocks, hop, axes[axis].shift, axes[axis].from_length, stride);
    return body + fmt::format("return from[offset + i / {} * {}];", blocks, stride);
}

unfused_baseline for_convolution(const fft::checked_convolution& problem) {
    const fft::convolution_axis& first = problem.axes().front();
    const bool is_real = !problem->is_complex, is_circular = first.is_circular;
    const std::size_t block_length = std::bit_ceil(std::max<std::size_t>(4096, 8 * first.taps));
    const bool has_blocks = problem.axes().size() == 1 && !is_circular && first.samples > 4 * block_length;
    const std::size_t hop = has_blocks ? block_length - (first.taps - 1) : 0;
    const std::size_t blocks = has_blocks ? divide_up(first.outputs, hop) : 1;
    std::vector<std::size_t> padded;
    std::vector<copied_axis> signal_axes, filter_axes, result_axes;
    for (const fft::convolution_axis& axis : problem.axes()) {
        padded.push_back(has_blocks    ? block_length
                         : is_circular ? axis.samples
                                       : std::bit_ceil(axis.samples + axis.taps - 1));
        signal_axes.push_back(
            {axis.samples, padded.back(), has_blocks ? -static_cast<std::int64_t>(axis.lead()) : 0});
        filter_axes.push_back({axis.taps, padded.back(), 0});
        result_axes.push_back({padded.back(), axis.outputs, static_cast<std::int64_t>(axis.delay)});
    }
    const std::size_t points = fft::dense_array{padded}.elements();
    const std::size_t bins = is_real ? points / padded.back() * (padded.back() / 2 + 1) : points;
    const std::size_t transforms = problem->batch * problem->channels * blocks;
    const std::string_view type = is_real ? "float" : "cplx";
    const baseline_array between = is_real ? spectra : is_circular ? output : samples;

    unfused_baseline plan{
        {elementwise(operand, type, samples, type, problem->channels * points, padded_copy(filter_axes)),
         transform(samples, filter_spectra, padded, problem->channels, is_real, false)},
        {}};
    if (!is_circular)
        plan.steps.push_back(
            elementwise(input, type, samples, type, transforms * points, padded_copy(signal_axes, blocks, hop)));
    plan.steps.push_back(transform(is_circular ? input : samples, between, padded, transforms, is_real, false));
    plan.steps.push_back(elementwise(
        between, "cplx", between, "cplx", transforms * bins,
        fmt::format("const cplx z = times(from[i], static_cast<const cplx*>(factors)[i / {} % {} * {} + i % {}]);\n"
                    "return {{z.x * (1.0F / {}), z.y * (1.0F / {})}};",
                    bins * blocks, problem->channels, bins, bins, points, points),
        filter_spectra));
    plan.steps.push_back(transform(between, is_circular ? output : samples, padded, transforms, is_real, true));
    const std::string from_blocks = fmt::format(
        "const index_type at = i % {0};\nreturn from[(i / {0} * {1} + at / {2}) * {3} + at % {2} + {4}];",
        first.outputs, blocks, hop, block_length, first.taps - 1);
    if (!is_circular)
        plan.steps.push_back(elementwise(samples, type, output, type, problem.output.elements(),
                                         has_blocks ? from_blocks : padded_copy(result_axes)));
    return plan;
}

unfused_baseline for_stft(const fft::checked_stft& problem) {
    const std::size_t frames = problem->batch * problem.frames();
    const std::string body =
        fmt::format("const i64 at = i64(i / {0} % {1}) * {2} + i64(i % {0}) - {3};\n"
                    "return from[i / {0} / {1} * {4}ULL + (at < 0 ? -at : at < {4} ? at : 2 * ({4}LL - 1) - at)] * "
                    "static_cast<const float*>(factors)[i % {0}];",
                    problem->frame, problem.frames(), problem->hop, problem.padding(), problem->samples);
    return {{},
            {elementwise(input, "float", samples, "float", frames * problem->frame, body),
             transform(samples, output, {problem->frame}, frames, true, false)}};
}

/// Makhoul's method in two dimensions, with one real FFT. A single axis is an image of one row.
unfused_baseline for_dct(const fft::checked_dct& problem) {
    const std::vector<std::size_t> lengths(problem->shape.begin() + 1, problem->shape.end());
    const std::size_t rows = lengths.size() == 2 ? lengths.front() : 1, columns = lengths.back();
    const std::size_t batch = problem->shape.front(), count = problem.input.elements();
    const auto body = [&](std::size_t row_length, std::string_view rest) {
        return fmt::format("constexpr u32 rows = {}, columns = {}, bins = columns / 2 + 1, width = {};\n"
                           "const u32 row = i / width % rows, column = i % width;\n"
                           "const index_type first_row = i / width - row;\n"
                           "const cplx* const w = static_cast<const cplx*>(factors);\n{}",
                           rows, columns, row_length, rest);
    };
    unfused_baseline plan;
    for (const std::size_t length : {rows, columns})
        for (std::size_t k = 0; k < length; ++k)
            plan.twiddles.emplace_back(
                std::polar(1.0, -std::numbers::pi / 2 * static_cast<double>(k) / static_cast<double>(length)));
    if (problem->kind == dct_kind::dct2) {
        plan.steps = {elementwise(input, "float", samples, "float", count, body(columns, R"(
const auto source = [](u32 p, u32 n) { return 2 * p < n ? 2 * p : 2 * (n - p) - 1; };
return from[(first_row + source(row, rows)) * columns + source(column, columns)];)")),
                      transform(samples, spectra, lengths, batch, true, false),
                      elementwise(spectra, "cplx", output, "float", count,
                                  body(columns, R"(
const auto bin = [&](u32 k) {
    const cplx z = from[(first_row + (column < bins ? k : (rows - k) % rows)) * bins + (column < bins ? column : columns - column)];
    return cplx{z.x, column < bins ? z.y : -z.y};
};
const cplx a = times(w[row], bin(row)), b = times({w[row].x, -w[row].y}, bin((rows - row) % rows));
return times(w[rows + column], {a.x + b.x, a.y + b.y}).x * )" +
                                                    std::to_string(lengths.size()) + ";"),
                                  twiddles)};
        return plan;
    }
    const std::size_t bins = columns / 2 + 1;
    plan.steps = {elementwise(input, "float", spectra, "cplx", batch * rows * bins, body(bins, R"(
const auto x = [&](u32 r, u32 c) { return r < rows && c < columns ? from[(first_row + r) * columns + c] : 0.0F; };
const cplx both = times(w[row], w[rows + column]);
return times({both.x, -both.y}, {x(row, column) - x(rows - row, columns - column), -x(rows - row, column) - x(row, columns - column)});)"),
                              twiddles),
                  transform(spectra, samples, lengths, batch, true, true),
                  elementwise(samples, "float", output, "float", count, body(columns, R"(
const auto place = [](u32 at, u32 n) { return at % 2 == 0 ? at / 2 : n - 1 - at / 2; };
return from[(first_row + place(row, rows)) * columns + place(column, columns)];)"))};
    return plan;
}

} // namespace

std::optional<unfused_baseline> unfused_baseline_of(const fft::fused_problem& problem) {
    if (problem.precision != fft_precision::single) return std::nullopt;
    if (const auto* convolution = dynamic_cast<const fft::checked_convolution*>(&problem))
        return (*convolution)->correlates ? std::nullopt : std::optional(for_convolution(*convolution));
    if (const auto* stft = dynamic_cast<const fft::checked_stft*>(&problem)) {
        const stft_problem& given = **stft;
        const bool is_usual = given.padding == stft_padding::reflect && given.output == stft_output::complex &&
                              given.window == given.frame;
        return is_usual ? std::optional(for_stft(*stft)) : std::nullopt;
    }
    const auto& dct = dynamic_cast<const fft::checked_dct&>(problem);
    const bool is_usual = (dct->kind == dct_kind::dct2 || dct->kind == dct_kind::dct3) &&
                          dct->norm == dct_norm::backward && dct->axes.size() <= 2 &&
                          dct->axes.size() + 1 == dct->shape.size();
    return is_usual ? std::optional(for_dct(dct)) : std::nullopt;
}

std::vector<kernel_source> unfused_baseline::kernels() const {
    std::vector<kernel_source> all;
    for (const std::vector<baseline_step>* list : {&setup, &steps})
        for (const baseline_step& step : *list)
            if (!step.transform) all.push_back(step.source);
    return all;
}

autotune::trial unfused_baseline::prepare(const autotune::trial_context& context,
                                          const algorithms::fused_fixture& data,
                                          const std::function<fft_call(const fft::checked_problem&)>& plan) const {
    // Every array between two steps is the input or the output of a transform.
    std::map<baseline_array, std::size_t> bytes;
    for (const std::vector<baseline_step>* list : {&setup, &steps}) {
        for (const baseline_step& step : *list) {
            if (!step.transform) continue;
            const fft::checked_problem problem(*step.transform);
            bytes[step.from] = std::max(bytes[step.from], problem.input().data_bytes());
            bytes[step.to] = std::max(bytes[step.to], problem.output().data_bytes());
        }
    }
    const auto memory = std::make_shared<std::vector<buffer>>();
    std::map<baseline_array, void*> arrays{
        {input, const_cast<void*>(data.input())},
        {operand, const_cast<void*>(data.operand())},
        {output, data.output()},
        {baseline_array::twiddles, memory->emplace_back(context.owner, twiddles).data()}};
    for (const auto& [array, size] : bytes)
        if (!arrays.contains(array)) arrays[array] = memory->emplace_back(context.owner, size).data();
    const auto call_of = [&](const baseline_step& step) -> std::function<void()> {
        void *const from = arrays.at(step.from), *const to = arrays.at(step.to);
        if (step.transform)
            return [call = plan(fft::checked_problem(*step.transform)), from, to] { call(from, to); };
        const auto blocks = static_cast<unsigned>(divide_up(step.count, std::uint64_t{block_threads} * per_thread));
        return [code = kernel(context.owner, step.source), blocks, stream = context.stream, from,
                factors = arrays.at(step.factors),
                to] { code.launch({blocks, block_threads}, stream, from, factors, to); };
    };
    for (const baseline_step& step : setup) {
        const std::function<void()> call = call_of(step);
        call();
        context.owner.synchronize(context.stream);
    }
    return data.trial(
        [memory, calls = mapped(steps, call_of)] {
            for (const std::function<void()>& call : calls) call();
        },
        baseline_leniency);
}

} // namespace hiptune::benchmarks

#include "base/strings.hpp"
#include "embedded/fft_device.hpp"
#include "generator/codelets/convolution.hpp"
#include "generator/emit/step_context.hpp"
#include "generator/emit/twiddles.hpp"
#include "generator/ops/zero_padding.hpp"

#include <set>

namespace hiptune::generator {
namespace {

std::string_view title_of(method algorithm) {
    if (algorithm == method::rader) return "Rader's FFT";
    if (algorithm == method::bluestein) return "Bluestein's convolution";
    if (algorithm == method::filter) return "Convolution";
    return algorithm == method::transpose ? "Tiled transpose" : "Stockham FFT";
}

void write_types(source_writer& out, const std::vector<step_context>& steps) {
    const step_context& first = steps.front();
    const char* computed = first.spec.is_double() ? "double" : "float";
    out.line("using real = {};", computed);
    out.line("using cplx = pair<real>;");
    out.line("using stored = {};", first.spec.storage == fft_precision::half ? "hiptune::gpu::half" : computed);
    out.line("using kernel_arguments = fft_arguments<stored, real>;");
    out.line("using input_buffer = {};", buffer_type(first, false));
    out.line("using output_buffer = {};", buffer_type(steps.back(), true));
    out.line("using input_value = input_buffer::value;");
    out.line("using output_value = output_buffer::value;");
    out.blank();
    for (const step_context& each : steps)
        out.verbatim(each.loads.definitions.text() + each.stores.definitions.text());
}

void write_butterflies(source_writer& out, const std::vector<step_context>& steps) {
    std::set<std::string> written;
    for (const step_context& context : steps) {
        for (const stage& each : context.stages) {
            const butterfly codelet = each.transform(context.spec.core.inverse);
            if (!each.has_butterfly() || !written.insert(codelet.name()).second) continue;
            out.blank();
            codelet.write(out, context.spec.is_double(),
                          context.spec.loads.has<zero_padding>() && !each.has_twiddles());
        }
    }
}

void write_rader_order(source_writer& out, unsigned prime) {
    constexpr std::size_t per_line = 16;
    const std::vector<unsigned> order = rader_order(prime);
    out.open("__device__ const {} rader_order[] =", prime <= 65536 ? "unsigned short" : "int");
    for (std::size_t i = 0; i < order.size(); i += per_line)
        out.line("{},", join(std::span(order).subspan(i, std::min(per_line, order.size() - i)), ", "));
    out.close_declaration();
    out.blank();
}

void write_step(source_writer& out, const step_context& context, std::size_t index) {
    const step_core& core = context.spec.core;
    out.line("\nnamespace step{} {{\n", index);
    write_tile(out, context);
    out.blank();
    if (core.algorithm == method::rader) write_rader_order(out, core.length);
    std::set<unsigned> written;
    for (const stage& each : context.stages) {
        if (each.kind != stage_kind::pass || !each.has_twiddles() || !written.insert(each.width).second) continue;
        write_twiddle_function(out, each.width, context.config.twiddles);
        out.blank();
    }
    out.line("// {} of length {}, with the radices {}. A tile has {} transforms.", title_of(core.algorithm),
             core.length, join(context.config.factors, ", "), context.config.transforms_per_block);
    out.open("HIPTUNE_DEVICE void run(const kernel_arguments& all, u64 first, u64 end)");
    write_step_body(out, context);
    out.close();
    out.line("\n}} // namespace step{}", index);
}

std::string name_of(const launch_spec& launch) {
    const bool real = std::ranges::any_of(launch.steps, [](const step& each) { return each.spec.core.real; });
    std::string name = fmt::format("fft_{}_{}", real ? "real" : "complex",
                                   launch.steps.front().spec.core.inverse ? "inverse" : "forward");
    for (const step& each : launch.steps) name += fmt::format("_{}", each.spec.core.length);
    return name;
}

} // namespace

generated_kernel generate(const launch_spec& launch) {
    std::vector<step_context> steps;
    steps.reserve(launch.steps.size());
    for (std::size_t i = 0; i < launch.steps.size(); ++i)
        steps.emplace_back(launch, i, i == 0 ? 0 : steps.back().table_start + steps.back().table.end);
    const std::string name = name_of(launch);
    const std::size_t bytes = shared_bytes(launch);

    source_writer out;
    out.verbatim(embedded::fft_device);
    out.line("\nusing namespace hiptune::gpu;\n");
    write_types(out, steps);
    write_butterflies(out, steps);
    for (std::size_t i = 0; i < steps.size(); ++i) write_step(out, steps[i], i);
    out.blank();
    out.line("// Launch: blocks of {} threads with {} bytes of shared memory.", launch.threads(), bytes);
    if (launch.cluster > 1)
        out.line("HIPTUNE_CLUSTER_KERNEL({}, {}, {})", launch.threads(), launch.min_blocks(), launch.cluster);
    else
        out.line("HIPTUNE_KERNEL({}, {})", launch.threads(), launch.min_blocks());
    // When the steps read the parameter in place, NVRTC does not fold constant offsets into their addresses, which
    // costs some prime lengths 15% more instructions. Steps that are fused through L2 spill with a copy, though.
    const bool copies = !launch.is_fused_through_l2();
    out.open("{}(kernel_arguments {})", name, copies ? "given" : "all");
    if (copies) out.line("kernel_arguments all = given;");
    write_dispatch(out, launch, bytes);
    out.close();
    return {name, out.text()};
}

} // namespace hiptune::generator

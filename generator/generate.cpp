#include "embedded/fft_device.hpp"
#include "generator/exchange.hpp"
#include "generator/global_access.hpp"
#include "generator/kernel_body.hpp"
#include "generator/twiddles.hpp"
#include "text/strings.hpp"

#include <algorithm>

namespace hiptune::generator {
namespace {

void write_stage_functions(source_writer& out, const kernel_spec& spec, const kernel_config& config,
                           const std::vector<stage>& stages) {
    std::vector<butterfly> butterflies;
    std::vector<unsigned> twiddled;
    for (const stage& each : stages) {
        if (each.kind != stage_kind::pass || (each.width == 1 && !each.real_gather)) continue;
        if (const butterfly shape = each.transform(spec.inverse); std::ranges::count(butterflies, shape) == 0) {
            butterflies.push_back(shape);
            out.blank();
            shape.write(out, spec.storage == precision::double_);
        }
        if (each.has_twiddles() && std::ranges::count(twiddled, each.width) == 0) {
            twiddled.push_back(each.width);
            out.blank();
            write_twiddle_function(out, each.width, config.twiddles);
        }
    }
}

} // namespace

std::size_t shared_bytes(const kernel_spec& spec, const kernel_config& config) {
    const std::vector<stage> stages = plan_stages(spec, config);
    std::size_t bytes = 0;
    for (std::size_t s = 1; s < stages.size(); ++s)
        bytes = std::max(bytes, lay_out_exchange(stages[s - 1], stages[s], spec, config).bytes);
    return bytes;
}

bool fits_shared_memory(const kernel_spec& spec, const kernel_config& config, std::size_t limit) {
    // Choosing the padding takes time, and it adds less than the data's own size and a row of banks.
    const std::size_t bound = std::size_t{4} * spec.computed_scalar_bytes() * spec.factored_length() + 128;
    return bound * config.transforms_per_block <= limit || shared_bytes(spec, config) <= limit;
}

generated_kernel generate(const kernel_spec& spec, const kernel_config& config) {
    const std::vector<stage> stages = plan_stages(spec, config);
    const std::string name = fmt::format("fft_{}_{}_{}", spec.real ? "real" : "complex",
                                         spec.inverse ? "inverse" : "forward", spec.length);
    const std::size_t bytes = shared_bytes(spec, config);

    source_writer out;
    out.verbatim(embedded::fft_device);
    out.blank();
    out.line("using namespace hiptune::gpu;");
    out.blank();
    write_tile(out, spec, config, stages);
    write_stage_functions(out, spec, config, stages);
    out.blank();
    out.line("// Stockham FFT of length {} in passes of radix {}.", spec.length,
             join_numbers(config.factors, ", "));
    out.line("// Launch: blocks of {} threads with {} bytes of shared memory, one block for every {} transforms.",
             config.threads(), bytes, config.transforms_per_block);
    out.line("HIPTUNE_KERNEL({}, {})", config.threads(), config.min_blocks);
    out.line(
        "{}(memory::scalar* in, memory::scalar* in_imaginary, memory::scalar* out, memory::scalar* out_imaginary,",
        name);
    out.open(
        "    const cplx* twiddles, u64 first_of_launch, u64 count, real scale, void* load_data, void* store_data)");
    write_kernel_body(out, spec, config, stages);
    out.close();
    return {name, out.text(), config.threads(), bytes};
}

} // namespace hiptune::generator

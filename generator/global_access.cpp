#include "generator/global_access.hpp"

#include "generator/twiddles.hpp"

#include <limits>

namespace hiptune::generator {
namespace {

/// The input or the output of a kernel.
struct side {
    const char* buffer;
    const buffer_layout& layout;
    unsigned length;
    bool real;
    bool packed;
    bool has_callback;
    unsigned transforms;

    [[nodiscard]] std::string type() const {
        if (real) return "real_buffer<memory>";
        return layout.planar ? "planar_buffer<memory>"
                             : fmt::format("interleaved_buffer<memory, {}>", layout.paired);
    }

    [[nodiscard]] bool moves_real_pairs() const {
        return packed && !has_callback && layout.paired && layout.stride == 1 && layout.distance % 2 == 0;
    }

    /// Signed 32-bit indices let the compiler fold every constant into the instruction.
    [[nodiscard]] std::string index(const std::string& position, std::int64_t distance) const {
        const bool fits =
            (transforms - 1) * layout.distance + length * layout.stride < std::numeric_limits<int>::max() / 2;
        const auto scaled = [&](const std::string& factor, std::int64_t step) {
            return step == 1 ? factor : fmt::format("{} * {}{}", factor, step, fits ? "" : "LL");
        };
        const std::string along = scaled(position, layout.stride);
        return transforms == 1 ? along : scaled("c", distance) + " + " + along;
    }

    /// The buffer and the index of one element, as a callback takes them.
    [[nodiscard]] std::string for_callback(const std::string& position) const {
        return fmt::format("{}, first * {}ULL + ({})", buffer, layout.distance, index(position, layout.distance));
    }

    [[nodiscard]] std::string own_part() const {
        return fmt::format("{}.from(first * {}LL)", buffer, layout.distance);
    }

    [[nodiscard]] std::string get(const std::string& position) const {
        if (has_callback) return fmt::format("load_callback({}, load_data)", for_callback(position));
        return fmt::format("{}.get({})", own_part(), index(position, layout.distance));
    }

    [[nodiscard]] std::string set(const std::string& position, std::string_view content) const {
        if (has_callback) return fmt::format("store_callback({}, {}, store_data)", for_callback(position), content);
        return fmt::format("{}.set({}, {})", own_part(), index(position, layout.distance), content);
    }
};

void write_load(source_writer& out, const side& input) {
    out.open("HIPTUNE_DEVICE cplx load(int c, int n) const");
    if (input.moves_real_pairs()) {
        out.line("return {}.as_pairs().get({});", input.own_part(), input.index("n", input.layout.distance / 2));
    } else if (input.packed) {
        out.line("return {{{},", input.get("2 * n"));
        out.line("        {}}};", input.get("(2 * n + 1)"));
    } else if (input.real) {
        out.line("return {{{}, 0}};", input.get("n"));
    } else {
        out.line("return {};", input.get("n"));
    }
    out.close();
}

void write_store(source_writer& out, const side& output, const kernel_spec& spec, std::size_t large_offset) {
    out.open("HIPTUNE_DEVICE void store(int c, int n, cplx z) const");
    if (spec.large_twiddle != 0) {
        const unsigned bits = large_twiddle_low_bits(spec.large_twiddle);
        const std::size_t step = std::size_t{1} << bits;
        const char* type = spec.large_twiddle <= std::numeric_limits<unsigned>::max() ? "u32" : "u64";
        out.line("// The large twiddle of order {}, from a fine table and a coarse one.", spec.large_twiddle);
        out.line("const {0} power = static_cast<{0}>(first + c) * n;", type);
        out.line("z = times(z, times(load_constant(twiddles + {} + (power & {})),", large_offset, step - 1);
        out.line("                   load_constant(twiddles + {} + (power >> {}))));", large_offset + step, bits);
    }
    if (spec.scaled) out.line("z = {{z.x * scale, z.y * scale}};");
    if (output.moves_real_pairs()) {
        out.line("{}.as_pairs().set({}, z);", output.own_part(), output.index("n", output.layout.distance / 2));
    } else if (output.packed) {
        out.line("{};", output.set("2 * n", "z.x"));
        out.line("{};", output.set("(2 * n + 1)", "z.y"));
    } else {
        out.line("{};", output.set("n", output.real ? "z.x" : "z"));
    }
    out.close();
}

void write_callback(source_writer& out, std::string_view kind, const std::string& source) {
    if (source.empty()) return;
    out.line("// The caller's {} callback.", kind);
    out.verbatim(source);
    // Two line ends, because a backslash at the end of the source would swallow one.
    out.blank();
    out.blank();
}

} // namespace

void write_tile(source_writer& out, const kernel_spec& spec, const kernel_config& config,
                const std::vector<stage>& stages) {
    const side input{"in",
                     spec.input,
                     spec.input_length(),
                     spec.real_input(),
                     spec.real_input() && spec.packs_reals(),
                     !spec.load_callback.empty(),
                     config.transforms_per_block};
    const side output{"out",
                      spec.output,
                      spec.output_length(),
                      spec.real_output(),
                      spec.real_output() && spec.packs_reals(),
                      !spec.store_callback.empty(),
                      config.transforms_per_block};
    const char* computed = spec.storage == precision::double_ ? "double" : "float";
    out.line("using real = {};", computed);
    out.line("using cplx = pair<real>;");
    out.line("using memory = storage<{}, {}>;", spec.storage == precision::half ? "hiptune::gpu::half" : computed,
             config.streaming);
    out.line("using input_buffer = {};", input.type());
    out.line("using output_buffer = {};", output.type());
    out.line("using input_value = input_buffer::value;");
    out.line("using output_value = output_buffer::value;");
    out.blank();
    write_callback(out, "load", spec.load_callback);
    write_callback(out, "store", spec.store_callback);

    out.line("// A block's transforms in global memory: n is a position in its transform c.");
    out.line("struct tile {{");
    out.indent();
    out.line("input_buffer in;");
    out.line("output_buffer out;");
    out.line("const cplx* twiddles;");
    out.line("u64 first;");
    out.line("real scale;");
    out.line("void* load_data;");
    out.line("void* store_data;");
    out.blank();
    write_load(out, input);
    out.blank();
    write_store(out, output, spec, twiddle_offset(stages, stages.size(), config.twiddles));
    out.outdent();
    out.line("}};");
}

bool can_prefetch(const kernel_spec& spec) {
    // A callback may keep its values anywhere, in any format.
    const std::int64_t gap = spec.input.distance - spec.input_length();
    return spec.load_callback.empty() && !spec.input.planar && spec.input.stride == 1 && gap >= 0 && gap <= 2;
}

void write_prefetch(source_writer& out, const kernel_spec& spec, const kernel_config& config) {
    constexpr std::int64_t line_bytes = 128;
    const std::int64_t scalars = spec.real_input() ? 1 : 2;
    const std::int64_t per_line = line_bytes / spec.stored_scalar_bytes();
    const std::int64_t span =
        ((config.transforms_per_block - 1) * spec.input.distance + spec.input_length()) * scalars;
    const std::uint64_t ahead = std::uint64_t{config.prefetch} * config.transforms_per_block;
    out.line("// Memory fetches a later block's input while this one computes.");
    out.open("if (first + {} <= count)", ahead + config.transforms_per_block);
    out.line("const memory::scalar* later = in + (first + {}) * {}LL;", ahead, spec.input.distance * scalars);
    out.line("for (int i = thread * {}; i < {}; i += {}) prefetch(later + i);", per_line, span,
             per_line * config.threads());
    out.close();
}

} // namespace hiptune::generator

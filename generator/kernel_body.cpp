#include "generator/kernel_body.hpp"

#include "generator/exchange.hpp"
#include "generator/global_access.hpp"
#include "generator/twiddles.hpp"
#include "text/strings.hpp"

#include <algorithm>
#include <functional>

namespace hiptune::generator {
namespace {

/// Builds "a + 3 * b - c", with no term that adds nothing.
class sum {
public:
    sum& add(std::int64_t factor, std::string_view name = "") {
        if (factor == 0) return *this;
        if (!text_.empty())
            text_ += factor < 0 ? " - " : " + ";
        else if (factor < 0)
            text_ += "-";
        const std::int64_t size = std::abs(factor);
        if (name.empty())
            text_ += std::to_string(size);
        else
            text_ += size == 1 ? std::string(name) : fmt::format("{} * {}", size, name);
        return *this;
    }

    [[nodiscard]] std::string text() const { return text_.empty() ? "0" : text_; }

private:
    std::string text_;
};

/// What to do with one value: its register, its position within its transform, and whether it is conjugated.
using slot_action =
    std::function<std::string(const std::string& value, const std::string& position, bool conjugated)>;

class body_writer {
public:
    body_writer(source_writer& out, const kernel_spec& spec, const kernel_config& config,
                const std::vector<stage>& stages)
        : out_(out), spec_(spec), config_(config), stages_(stages) {}

    void write() {
        declare_thread();
        for (std::size_t s = 0; s < stages_.size(); ++s) {
            out_.blank();
            out_.line("// {}", describe(s));
            out_.line("cplx {}[{}][{}];", registers(s), stages_[s].rounds(config_), stages_[s].width);
            if (s == 0)
                load();
            else
                exchange(s);
            compute(s);
        }
        store();
    }

private:
    static std::string registers(std::size_t s) { return fmt::format("v{}", s); }
    [[nodiscard]] bool one_transform() const { return config_.transforms_per_block == 1; }

    void declare_thread() {
        const unsigned transforms = config_.transforms_per_block;
        out_.line("const int thread = threadIdx.x;");
        out_.line("const u64 first = first_of_launch + blockIdx.x * {}ULL;", transforms);
        if (!one_transform()) {
            out_.line("// The last block may have fewer transforms than it has threads for.");
            out_.line("const int live = count - first < {0} ? static_cast<int>(count - first) : {0};", transforms);
        }
        out_.line("const tile global{{{{in, in_imaginary}}, {{out, out_imaginary}}, twiddles, first, scale, "
                  "load_data, store_data}};");
    }

    [[nodiscard]] std::string describe(std::size_t s) const {
        const stage& now = stages_[s];
        const auto is_pass = [](const stage& each) { return each.kind == stage_kind::pass; };
        switch (now.kind) {
        case stage_kind::copy: return s == 0 ? "Load in the order of memory." : "Store in the order of memory.";
        case stage_kind::split_real:
            return "Separate the even samples' spectrum from the odd ones', and join them into the real transform.";
        case stage_kind::merge_real:
            return "Fold the spectrum into that of a complex signal with even samples in x and odd ones in y.";
        case stage_kind::pass: break;
        }
        const unsigned joined = now.sub_length * now.width;
        return fmt::format(
            "Pass {} of {}: {} butterflies of radix {} {} transforms of length {} into length {}.",
            std::count_if(stages_.begin(), stages_.begin() + static_cast<std::ptrdiff_t>(s) + 1, is_pass),
            config_.factors.size(), now.items(), now.width, now.splits ? "split" : "join",
            now.splits ? joined : now.sub_length, now.splits ? now.sub_length : joined);
    }

    /// Opens the loop over a thread's items i, with c, j, q and k in scope. Gives the number of braces opened.
    std::size_t open_items(const stage& now, bool global) {
        const unsigned per_transform = config_.threads_per_transform;
        const unsigned transforms = config_.transforms_per_block;
        const unsigned rounds = now.rounds(config_);
        const bool ragged = rounds * per_transform != now.items();
        std::vector<std::string> conditions;
        out_.line("HIPTUNE_UNROLL");
        out_.open("for (int i = 0; i < {}; ++i)", rounds);
        if (one_transform()) {
            out_.line("const int j = thread + i * {};", per_transform);
        } else if (now.map == thread_map::flat) {
            out_.line("const int item = thread + i * {0}, c = item / {1}, j = item - c * {1};", config_.threads(),
                      now.items());
        } else if (now.map == thread_map::rows) {
            out_.line("const int c = thread / {0}, j = thread % {0} + i * {0};", per_transform);
        } else {
            out_.line("const int c = thread % {0}, j = thread / {0} + i * {1};", transforms, per_transform);
        }
        const bool flat = now.map == thread_map::flat && !one_transform();
        // Only the last round can run past the end. Saying so leaves the others with no branch.
        const auto in_last_round = [&](const std::string& test) {
            return rounds == 1 ? test : fmt::format("(i < {} || {})", rounds - 1, test);
        };
        if (flat && global) conditions.push_back(fmt::format("item < live * {}", now.items()));
        if (flat && !global && ragged)
            conditions.push_back(in_last_round(fmt::format("item < {}", transforms * now.items())));
        if (!flat && ragged) conditions.push_back(in_last_round(fmt::format("j < {}", now.items())));
        if (!flat && global && !one_transform()) conditions.emplace_back("c < live");
        if (conditions.empty()) return 1;
        const std::string test = join(conditions, " && ");
        out_.open("if {}", conditions.size() == 1 && test.starts_with('(') ? test : "(" + test + ")");
        return 2;
    }

    static std::string bin_of(const stage& now) { return now.groups == 1 ? "j" : fmt::format("j % {}", now.bins); }

    static std::string position(const stage& now, const access& where, const slot_run& run, unsigned row_padding) {
        const std::int64_t row_pitch = where.row_length + row_padding;
        const std::int64_t sign = run.mirrored ? -1 : 1;
        sum terms;
        terms.add(run.column);
        if (now.groups == 1)
            terms.add(sign, "j");
        else if (now.bins == 1)
            terms.add(row_pitch, "j");
        // Written as j plus a correction, since j = q bins + k, which saves the remainder.
        else
            terms.add(sign, "j").add(row_pitch - sign * now.bins, fmt::format("(j / {})", now.bins));
        if (run.count > 1) terms.add(run.row_step * row_pitch + run.column_step, "m");
        return run.wraps ? fmt::format("(j == 0 ? 0 : {})", terms.text()) : terms.text();
    }

    void for_each_slot(std::size_t s, bool scatter, bool global, unsigned row_padding, const slot_action& action) {
        const stage& now = stages_[s];
        const access& where = scatter ? now.scatter : now.gather;
        const std::size_t depth = open_items(now, global);
        for (const slot_run& run : where.runs) {
            const bool conditional = scatter && run.unwritten_at_k >= 0;
            if (conditional && now.bins == 1 && run.unwritten_at_k == 0) continue;
            if (conditional) out_.open("if ({} != {})", bin_of(now), run.unwritten_at_k);
            const std::string slot = sum().add(run.first).add(run.count > 1 ? 1 : 0, "m").text();
            const std::string statement = action(fmt::format("{}[i][{}]", registers(s), slot),
                                                 position(now, where, run, row_padding), run.mirrored);
            if (run.count > 1) {
                out_.line("HIPTUNE_UNROLL");
                out_.line("for (int m = 0; m < {}; ++m) {};", run.count, statement);
            } else {
                out_.line("{};", statement);
            }
            if (conditional) out_.close();
        }
        out_.close(depth);
    }

    static std::string conjugate_if(bool conjugated, const std::string& value) {
        return conjugated ? fmt::format("conjugate({})", value) : value;
    }

    [[nodiscard]] const char* transform() const { return one_transform() ? "0" : "c"; }

    void load() {
        for_each_slot(0, false, true, 0, [&](const std::string& value, const std::string& at, bool conjugated) {
            return value + " = " + conjugate_if(conjugated, fmt::format("global.load({}, {})", transform(), at));
        });
        out_.line("issue_loads();");
        if (config_.prefetch != 0) write_prefetch(out_, spec_, config_);
    }

    void store() {
        for_each_slot(stages_.size() - 1, true, true, 0,
                      [&](const std::string& value, const std::string& at, bool conjugated) {
                          return fmt::format("global.store({}, {}, {})", transform(), at,
                                             conjugate_if(conjugated, value));
                      });
    }

    /// Hands the values of stage s - 1 to the threads that need them in stage s.
    void exchange(std::size_t s) {
        const exchange_layout layout = lay_out_exchange(stages_[s - 1], stages_[s], spec_, config_);
        std::vector<std::string> parts{layout.by_parts ? ".x" : ""};
        if (layout.by_parts && !stages_[s].real_gather) parts.emplace_back(".y");
        for (const std::string& part : parts) {
            const auto cell = [&](const std::string& at) {
                const std::string start = one_transform() ? "" : fmt::format("{} * c + ", layout.transform_pitch);
                return fmt::format("shared_memory<{}>()[{}{}]", layout.by_parts ? "real" : "cplx", start, at);
            };
            const auto mirror = [&](bool conjugated, const std::string& value) {
                return layout.by_parts ? (conjugated && part == ".y" ? "-" : "") + value
                                       : conjugate_if(conjugated, value);
            };
            if (shared_in_use_) out_.line("__syncthreads(); // Others may still be reading.");
            shared_in_use_ = true;
            for_each_slot(s - 1, true, false, layout.row_padding,
                          [&](const std::string& value, const std::string& at, bool conjugated) {
                              return cell(at) + " = " + mirror(conjugated, value + part);
                          });
            out_.line("__syncthreads();");
            for_each_slot(s, false, false, layout.row_padding,
                          [&](const std::string& value, const std::string& at, bool conjugated) {
                              return value + part + " = " + mirror(conjugated, cell(at));
                          });
        }
    }

    void compute(std::size_t s) {
        const stage& now = stages_[s];
        // Even a radix of 1 has work to do on real input: it sets the imaginary part.
        if (now.kind == stage_kind::copy || (now.width == 1 && !now.real_gather)) return;
        const std::string values = registers(s) + "[i]";
        const std::string table =
            fmt::format("twiddles + {} + {}", twiddle_offset(stages_, s, config_.twiddles), bin_of(now));
        const std::size_t depth = open_items(now, false);
        if (now.kind == stage_kind::pass) {
            const std::string twiddle = fmt::format("twiddle{}({}, {}, {});", now.width, values, table, now.bins);
            if (now.has_twiddles() && !now.splits) out_.line("{}", twiddle);
            out_.line("{}({});", now.transform(spec_.inverse).name(), values);
            if (now.has_twiddles() && now.splits) out_.line("{}", twiddle);
        } else if (now.kind == stage_kind::split_real) {
            out_.line("mix_halves({}, real(0.5), load_constant({}));", values, table);
        } else {
            out_.line("if (j == 0) {0}[0].y = {0}[1].y = 0; // The first and last bins of a real signal are real.",
                      values);
            out_.line("mix_halves({}, real(1), load_constant({}));", values, table);
        }
        out_.close(depth);
    }

    source_writer& out_;
    const kernel_spec& spec_;
    const kernel_config& config_;
    const std::vector<stage>& stages_;
    bool shared_in_use_ = false;
};

} // namespace

void write_kernel_body(source_writer& out, const kernel_spec& spec, const kernel_config& config,
                       const std::vector<stage>& stages) {
    body_writer(out, spec, config, stages).write();
}

} // namespace hiptune::generator

#include "generator/stages.hpp"

#include <algorithm>

namespace hiptune::generator {
namespace {

int as_int(unsigned number) { return static_cast<int>(number); }

/// Joins `radix` transforms of `sub_length` into one. Where the data is real and the length odd, each of them is
/// Hermitian and only its lower half is kept, which halves the work with no packing.
stage pass(unsigned length, unsigned sub_length, unsigned radix, bool hermitian) {
    const auto kept = [&](unsigned bins) { return hermitian ? bins / 2 + 1 : bins; };
    stage result;
    result.kind = stage_kind::pass;
    result.groups = length / (sub_length * radix);
    result.bins = kept(sub_length);
    result.width = radix;
    result.sub_length = sub_length;
    result.real_gather = hermitian && sub_length == 1;
    result.gather = {result.groups * radix, result.bins, {{.count = radix, .row_step = as_int(result.groups)}}};
    const unsigned lower = kept(radix);
    result.scatter = {
        result.groups, kept(sub_length * radix), {{.count = lower, .column_step = as_int(sub_length)}}};
    if (lower < radix)
        result.scatter.runs.push_back({.first = lower,
                                       .count = radix - lower,
                                       .column = as_int((radix - lower) * sub_length),
                                       .column_step = -as_int(sub_length),
                                       .mirrored = true,
                                       .unwritten_at_k = 0});
    return result;
}

/// The transpose of a pass, which with conjugate twiddles is its inverse.
stage reversed(stage forward) {
    std::swap(forward.gather, forward.scatter);
    std::swap(forward.real_gather, forward.real_scatter);
    std::swap(forward.permuted_gather, forward.permuted_scatter);
    forward.splits = true;
    return forward;
}

stage copy(unsigned count, bool columns, bool real) {
    stage result;
    result.map = columns ? thread_map::columns : thread_map::flat;
    result.bins = count;
    result.real_gather = result.real_scatter = real;
    result.gather = result.scatter = {1, count, {slot_run{}}};
    return result;
}

/// A flat map keeps memory's runs whole, but costs a division and an address for each item. So it is only for
/// transforms with too few threads to make such runs themselves. L1 joins the pieces of a load, not of a store.
thread_map real_map(const kernel_spec& spec, const kernel_config& config) {
    if (spec.inverse ? spec.reads_columns() || spec.input.array == place::chip : spec.writes_columns())
        return thread_map::columns;
    return config.threads_per_transform % (spec.inverse ? 16 : 32) == 0 ? thread_map::rows : thread_map::flat;
}

stage real_stage(stage_kind kind, unsigned half_length, thread_map map) {
    stage result;
    result.kind = kind;
    result.map = map;
    result.bins = half_length / 2 + 1;
    result.width = 2;
    const slot_run upper{.first = 1, .column = as_int(half_length), .mirrored = true};
    access packed{1, half_length, {slot_run{}, upper}};
    access spectrum{1, half_length + 1, {slot_run{}, upper}};
    if (kind == stage_kind::split_real) {
        packed.runs[1].wraps = true;
        if (half_length % 2 == 0) spectrum.runs[1].unwritten_at_k = as_int(half_length / 2);
    } else {
        packed.runs[1].unwritten_at_k = 0;
    }
    result.gather = kind == stage_kind::split_real ? packed : spectrum;
    result.scatter = kind == stage_kind::split_real ? spectrum : packed;
    return result;
}

bool stages_output(const kernel_spec& spec, const kernel_config& config) {
    return !config.direct_reg && spec.output.array != place::chip;
}

std::vector<stage> passes(const kernel_spec& spec, const kernel_config& config) {
    const bool hermitian = spec.real && !spec.packs_reals();
    std::vector<stage> chain;
    unsigned sub_length = 1;
    for (const unsigned radix : config.factors) {
        chain.push_back(pass(spec.factored_length(), sub_length, radix, hermitian));
        sub_length *= radix;
    }
    if (hermitian && spec.inverse) {
        std::ranges::reverse(chain);
        std::ranges::transform(chain, chain.begin(), reversed);
    }
    for (stage& each : chain) each.map = spec.reads_columns() ? thread_map::columns : thread_map::rows;
    if (spec.convolves()) {
        // A DFT is its own transpose, so the passes run backwards are one too. They start where the values are.
        const std::size_t count = chain.size();
        chain.front().permuted_gather = spec.algorithm == method::rader;
        for (std::size_t i = count; i > 0; --i) chain.push_back(reversed(chain[i - 1]));
        chain[count].convolves = true;
    } else if (!stages_output(spec, config) && chain.size() > 1) {
        chain.back().map = spec.writes_columns() ? thread_map::columns : thread_map::rows;
    }
    return chain;
}

} // namespace

std::vector<stage> plan_stages(const kernel_spec& spec, const kernel_config& config) {
    if (spec.algorithm == method::transpose)
        return {copy(spec.length, spec.reads_columns(), false), copy(spec.length, spec.writes_columns(), false)};
    std::vector<stage> chain = passes(spec, config);
    const bool packed = spec.packs_reals();
    const unsigned half = spec.length / 2;
    if (packed && spec.inverse) {
        chain.insert(chain.begin(), real_stage(stage_kind::merge_real, half, real_map(spec, config)));
    } else if (!config.direct_reg && spec.input.array != place::chip) {
        chain.insert(chain.begin(),
                     copy(packed ? half : spec.input_length(), spec.reads_columns(), chain.front().real_gather));
    }
    if (packed && !spec.inverse) {
        chain.push_back(real_stage(stage_kind::split_real, half, real_map(spec, config)));
    } else if (stages_output(spec, config)) {
        chain.push_back(
            copy(packed ? half : spec.output_length(), spec.writes_columns(), chain.back().real_scatter));
    }
    return chain;
}

unsigned values_per_thread(const std::vector<stage>& stages, const kernel_config& config) {
    unsigned most = 0;
    for (const stage& each : stages) most = std::max(most, each.rounds(config) * each.width);
    return most;
}

} // namespace hiptune::generator

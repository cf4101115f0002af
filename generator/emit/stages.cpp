#include "generator/emit/stages.hpp"

#include <algorithm>

namespace hiptune::generator {
namespace {

int as_int(unsigned number) { return static_cast<int>(number); }

/// A pass that joins `radix` sub-transforms of length `sub_length` into one. If the data is real and the length is
/// odd, each sub-transform is Hermitian. Only its lower half is kept then, which halves the work without packing.
stage pass(unsigned length, unsigned sub_length, unsigned radix, bool hermitian) {
    const auto kept = [&](unsigned bins) { return hermitian ? bins / 2 + 1 : bins; };
    const unsigned count = length / (sub_length * radix);
    const unsigned lower = kept(radix);
    stage result{.kind = stage_kind::pass, .sub_transforms = count, .bins = kept(sub_length), .width = radix};
    result.sub_length = sub_length;
    result.real_gather = hermitian && sub_length == 1;
    result.gather = {count * radix, result.bins, {{.count = radix, .row_step = as_int(count)}}};
    result.scatter = {count, kept(sub_length * radix), {{.count = lower, .column_step = as_int(sub_length)}}};
    if (lower < radix)
        result.scatter.runs.push_back({.first = lower,
                                       .count = radix - lower,
                                       .column = as_int((radix - lower) * sub_length),
                                       .column_step = -as_int(sub_length),
                                       .mirrored = true,
                                       .unwritten_at_k = 0});
    return result;
}

/// The transpose of a pass. With conjugated twiddle factors it is the inverse of that pass.
stage reversed(stage forward) {
    std::swap(forward.gather, forward.scatter);
    std::swap(forward.real_gather, forward.real_scatter);
    std::swap(forward.permuted_gather, forward.permuted_scatter);
    forward.splits = true;
    return forward;
}

stage copy(unsigned count, bool columns, bool real) {
    stage result{.map = columns ? thread_map::columns : thread_map::flat, .bins = count};
    result.real_gather = result.real_scatter = real;
    result.gather = result.scatter = {1, count, {value_run{}}};
    return result;
}

/// A flat map keeps the accesses to global memory coalesced, but it costs a division and an address for each work
/// item. So it is only used where a transform has too few threads to coalesce by themselves. Loads need fewer
/// threads than stores, because L1 merges partial loads but not partial stores.
thread_map real_map(const step_spec& spec, const step_config& config) {
    if (spec.core.inverse ? spec.reads_columns() || spec.input.in_shared_memory() : spec.writes_columns())
        return thread_map::columns;
    if (config.threads_per_transform % (spec.core.inverse ? 16 : 32) == 0) return thread_map::rows;
    if (!spec.pairs.has_mirrors) return thread_map::flat;
    // Finding a row and its mirror image costs more again, so even a quarter of the threads may be left idle.
    const unsigned items = spec.core.length / 4 + 1;
    return config.threads() >= items && 4 * (config.threads() % items) <= config.threads() ? thread_map::stacked
                                                                                           : thread_map::flat;
}

/// The stage between the `half_length` bins of a packed transform and the `half_length + 1` bins of the real one.
stage real_stage(stage_kind kind, unsigned half_length, thread_map map) {
    const value_run upper{.first = 1, .column = as_int(half_length), .mirrored = true};
    stage result{.kind = kind, .map = map, .bins = half_length / 2 + 1, .width = 2};
    result.gather = {1, half_length, {value_run{}, upper}};
    result.scatter = {1, half_length + 1, {value_run{}, upper}};
    if (kind == stage_kind::split_real) {
        result.gather.runs[1].wraps = true;
        if (half_length % 2 == 0) result.scatter.runs[1].unwritten_at_k = as_int(half_length / 2);
    } else {
        std::swap(result.gather, result.scatter);
        result.scatter.runs[1].unwritten_at_k = 0;
    }
    return result;
}

bool copies_output(const step_spec& spec, const step_config& config) {
    return !config.direct_reg && !spec.output.in_shared_memory();
}

std::vector<stage> passes(const step_spec& spec, const step_config& config) {
    const bool hermitian = spec.core.real && !spec.core.packs_reals();
    std::vector<stage> chain;
    // plan_stages() may add a stage at each end.
    chain.reserve(config.factors.size() * (spec.core.convolves() ? 2 : 1) + 2);
    unsigned sub_length = 1;
    for (const unsigned radix : config.factors) {
        chain.push_back(pass(spec.core.factored_length(), sub_length, radix, hermitian));
        sub_length *= radix;
    }
    if (hermitian && spec.core.inverse) {
        std::ranges::reverse(chain);
        std::ranges::transform(chain, chain.begin(), reversed);
    }
    for (stage& each : chain) each.map = spec.reads_columns() ? thread_map::columns : thread_map::rows;
    if (spec.core.convolves()) {
        // The DFT matrix is symmetric, so the passes in reverse also compute a DFT. They start with the values in
        // the registers where the first transform left them.
        const std::size_t count = chain.size();
        chain.front().permuted_gather = spec.core.algorithm == method::rader;
        for (std::size_t i = count; i > 0; --i) chain.push_back(reversed(chain[i - 1]));
        chain[count].convolves = true;
    } else if (!copies_output(spec, config) && chain.size() > 1) {
        chain.back().map = spec.writes_columns() ? thread_map::columns : thread_map::rows;
    }
    return chain;
}

} // namespace

std::vector<stage> plan_stages(const step_spec& spec, const step_config& config) {
    const step_core& core = spec.core;
    if (core.algorithm == method::transpose)
        return {copy(core.length, spec.reads_columns(), false), copy(core.length, spec.writes_columns(), false)};
    std::vector<stage> chain = passes(spec, config);
    const bool packed = core.packs_reals();
    const unsigned half = core.length / 2;
    if (packed && core.inverse) {
        chain.insert(chain.begin(), real_stage(stage_kind::merge_real, half, real_map(spec, config)));
        chain.front().has_two_first_values = spec.pairs.has_mirrors && !spec.pairs.is_within_axis;
        if (chain.front().has_two_first_values) ++chain.front().scatter.row_length;
    } else if (!config.direct_reg && !spec.input.in_shared_memory()) {
        chain.insert(chain.begin(),
                     copy(packed ? half : core.input_length(), spec.reads_columns(), chain.front().real_gather));
    }
    if (packed && !core.inverse) {
        chain.push_back(real_stage(stage_kind::split_real, half, real_map(spec, config)));
    } else if (copies_output(spec, config)) {
        chain.push_back(
            copy(packed ? half : core.output_length(), spec.writes_columns(), chain.back().real_scatter));
    }
    return chain;
}

std::size_t stage_of(operation_scope scope, bool is_store, const std::vector<stage>& stages) {
    const std::size_t outermost = is_store ? stages.size() - 1 : 0;
    if (scope != operation_scope::butterfly || stages[outermost].kind == stage_kind::pass) return outermost;
    const std::size_t next = is_store ? outermost - 1 : 1;
    return stages[next].kind == stage_kind::pass ? next : outermost;
}

unsigned values_per_thread(const std::vector<stage>& stages, const step_config& config) {
    unsigned most = 0;
    for (const stage& each : stages) most = std::max(most, each.items_per_thread(config) * each.width);
    return most;
}

} // namespace hiptune::generator

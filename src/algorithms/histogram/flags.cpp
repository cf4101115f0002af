#include "algorithms/histogram/flags.hpp"

#include "algorithms/registry.hpp"
#include "base/choice.hpp"

#include <cmath>

namespace hiptune::algorithms {
namespace {

using level = histogram_levels::level;

constexpr std::array<std::string_view, 2> binning_names{"even", "range"};

/// An integer is parsed as one, because a double would not keep all of its 64 bits.
level parse_level(const std::string& word) {
    if (word == "inf" || word == "-inf") return word == "inf" ? HUGE_VALL : -HUGE_VALL;
    const std::optional<std::int64_t> whole = to_integer(word);
    if (const std::optional<std::uint64_t> large = to_unsigned(word)) return static_cast<level>(*large);
    return whole ? static_cast<level>(*whole) : flag_parser::parse_number(word);
}

/// Generates whole-number edges whose gaps grow from 1 to twice the average, so that the bins are not evenly
/// spaced.
std::vector<level> uneven_levels(std::size_t bins, level lower, level upper) {
    const level spare = upper - lower - static_cast<level>(bins);
    if (spare < 0)
        refuse("{} range bins need levels at least that far apart: raise --upper, or give --levels", bins);
    std::vector<level> edges;
    for (std::size_t i = 0; i <= bins; ++i) {
        const level share = static_cast<level>(i) / static_cast<level>(bins);
        edges.push_back(lower + static_cast<level>(i) + std::floor(spare * share * share));
    }
    return edges;
}

histogram_levels parse_axis(const std::string& text) {
    const std::vector<std::string> even = split(text, ':');
    if (even.size() == 3)
        return histogram_levels::even(flag_parser::parse_count(even[0], 1, detail::max_histogram_bins) + 1,
                                      parse_level(even[1]), parse_level(even[2]));
    std::vector<std::string> edges = split(replaced(text, ",", " "), ' ');
    std::erase(edges, "");
    if (even.size() != 1 || edges.size() < 2)
        refuse("the axis '{}' must be BINS:LOWER:UPPER, or a list of at least two edges", printable(text));
    return histogram_levels::range(mapped(edges, parse_level));
}

/// The levels that all counted channels share.
histogram_levels common_levels(const histogram_request& request) {
    const auto& [bins, levels] = std::tie(request.bins, request.levels);
    if (bins == 0 && levels.empty()) refuse("give the number of bins, as with --bins 100");
    if (!levels.empty() && (request.lower || request.upper || (bins != 0 && bins + 1 != levels.size())))
        refuse("--levels takes the place of --bins, --lower and --upper");
    const bool is_range = request.range.value_or(!levels.empty());
    if (!is_range && !levels.empty()) refuse("--levels are for range binning; even bins take --lower and --upper");
    const level from = request.lower.value_or(0);
    const level to = request.upper.value_or(from + static_cast<level>(bins) * (is_range ? 16 : 1));
    if (!is_range) return histogram_levels::even(bins + 1, from, to);
    return histogram_levels::range(levels.empty() ? uneven_levels(bins, from, to) : levels);
}

sample_type parse_type(const std::string& word) {
    return parse_choice<sample_type>(word, histogram::type_names, "type");
}

joint_layout parse_joint(const std::string& word) {
    return parse_choice<joint_layout>(word, histogram::joint_names, "joint layout");
}

std::vector<std::size_t> usual_bins(sample_type type) {
    if (type == sample_type::int8) return {16, 127};
    if (type == sample_type::uint8) return {16, 256};
    return {10, 100, 1000, 10000};
}

} // namespace

histogram_problem histogram_request::problem() const {
    if (!type) refuse("give the sample type, as with --type int");
    histogram_problem result{.type = *type,
                             .counter_bits = counter_bits,
                             .joint = joint.value_or(axes.empty() ? joint_layout::none : joint_layout::planar),
                             .weight_type = weight_type};
    if (axes.empty()) {
        const unsigned least = result.joint == joint_layout::none ? 1 : 2;
        result.channels = channels != 0 ? channels : std::max(least, active_channels);
        result.levels.assign(active_channels != 0 ? active_channels : result.channels, common_levels(*this));
        return *histogram::checked_problem(result);
    }
    if (bins != 0 || range || lower || upper || !levels.empty())
        refuse("--axis takes the place of --bins, --lower, --upper, --levels and --binning");
    if (result.joint == joint_layout::none) refuse("--axis is for a joint histogram: leave out --joint none");
    if (active_channels != 0 && active_channels != axes.size())
        refuse("there are {} axes, but {} active channels", axes.size(), active_channels);
    result.channels = std::max(channels, 1U);
    result.levels = mapped(axes, parse_axis);
    return *histogram::checked_problem(result);
}

void histogram_flags::add_to(const flag_parser& all_flags) {
    const flag_parser flags = all_flags.section("Problem");
    flags.option("--type", "TYPE", join(histogram::type_names, " "),
                 [this](const std::string& word) { request_.type = parse_type(word); });
    flags.count("--bins", "The number of bins in each channel", request_.bins, 1, detail::max_histogram_bins);
    flags.count("--channels", "The number of interleaved channels in a pixel", request_.channels, 1, 4);
    flags.count("--active_channels", "How many of the first channels are counted (default: all)",
                request_.active_channels, 1, 4);
    flags.option("--lower", "X", "The lower edge of the first bin (default: 0)",
                 [this](const std::string& word) { request_.lower = parse_level(word); });
    flags.option("--upper", "X", "The upper edge of the last bin, exclusive (default: lower + bins)",
                 [this](const std::string& word) { request_.upper = parse_level(word); });
    flags.option("--levels", "A,B,...", "The bin edges of a histogram with uneven bins",
                 [this](const std::string& word) {
                     request_.levels.clear();
                     for (const std::string& piece : split(word, ','))
                         request_.levels.push_back(parse_level(piece));
                 });
    flags.option(
        "--binning", "KIND",
        "even, or range for uneven bins, whose edges are generated unless --levels gives them (default: even)",
        [this](const std::string& word) {
            request_.range = parse_choice<int>(word, binning_names, "binning") == 1;
        });
    flags.count("--counter_bits", "The width of a counter: 32 or 64 (default: 32)", request_.counter_bits);
    flags.option("--joint", "LAYOUT",
                 "planar or interleaved: the counted channels are the 2 or 3 coordinates of one joint histogram",
                 [this](const std::string& word) { request_.joint = parse_joint(word); });
    flags.repeated(
        "--axis", "BINS:LOWER:UPPER",
        "The even bins of one axis of a joint histogram, or its edges as A,B,... Give it once for each axis",
        [this](const std::string& word) { request_.axes.push_back(word); });
    flags.option("--weight_type", "TYPE", "Sum weights of this type, which is one of those of --type",
                 [this](const std::string& word) { request_.weight_type = parse_type(word); });
}

void histogram_flags::add_workload_flag(const flag_parser& flags) {
    flags.section("Problem").list("--workload", "FILE.csv",
                                  "CSV files with one problem in each row, and columns such as value_type, bins, "
                                  "channels, weights and size",
                                  [this](const std::string& path) {
                                      read_rows_of("histogram", path, [this](const value& row) {
                                          workload_.push_back(histogram_case_of(row));
                                      });
                                  });
}

std::vector<histogram_case> histogram_flags::sweep() const {
    if (!workload_.empty()) {
        if (request_ != histogram_request{})
            refuse("give --workload or the problem flags, not both; --where selects within a workload");
        return workload_;
    }
    const bool names_bins = request_.bins != 0 || !request_.levels.empty() || !request_.axes.empty();
    const bool takes_points = request_.joint || request_.weight_type || !request_.axes.empty();
    using channel_pair = std::pair<unsigned, unsigned>;
    std::vector<channel_pair> channel_pairs{{1, 1}, {2, 2}, {3, 3}, {4, 4}, {4, 3}};
    if (request_.channels != 0 || request_.active_channels != 0 || (request_.type && names_bins) || takes_points)
        channel_pairs = {{request_.channels, request_.active_channels}};

    std::vector<histogram_case> cases;
    histogram_request each = request_;
    for (std::size_t index = 0; index < histogram::type_names.size(); ++index) {
        const auto type = static_cast<sample_type>(index);
        if (request_.type.value_or(type) != type) continue;
        each.type = type;
        for (const channel_pair& pair : channel_pairs) {
            std::tie(each.channels, each.active_channels) = pair;
            for (const std::size_t bins : names_bins ? std::vector{request_.bins} : usual_bins(type)) {
                each.bins = bins;
                cases.push_back({each.problem()});
            }
        }
    }
    return cases;
}

std::vector<workload_column> histogram_columns() {
    const auto type = [](const workload_cell& cell) {
        // The name may be qualified, as in std::int32_t or np.float32.
        return plain_choice(
            {cell.text.substr(cell.text.find_last_of(":.") + 1), cell.in_comma_file}, histogram::type_names,
            {"int8 i8 signed_char", "uint8 u8 unsigned_char", "int16 int16_t i16", "uint16 u16 unsigned_short",
             "int32 int32_t i32", "uint32 u32 unsigned unsigned_int", "int64 i64 long_long", "float16 fp16 f16",
             "float32 fp32 f32 single", "float64 fp64 f64", "uint64 u64 unsigned_long_long", "bf16"});
    };
    const auto binning = [](const workload_cell& cell) { return plain_choice(cell, binning_names); };
    return {{"bins", plain_count, true},
            {"value_type", type, true},
            {"channels", plain_count},
            {"active_channels", plain_count},
            {"entropy_reduction", plain_count},
            {"binning", binning},
            {"lower", plain_number},
            {"upper", plain_number},
            {"levels", plain_list},
            {"counter_bits", plain_count},
            {"size", plain_size},
            {"joint", [](const workload_cell& cell) { return plain_choice(cell, histogram::joint_names); }},
            {"axes", [](const workload_cell& cell) { return cell.text; }},
            {"weights", type},
            {"distribution", [](const workload_cell& cell) { return plain_choice(cell, distribution_names); }}};
}

histogram_case histogram_case_of(const value& row) {
    histogram_request request{.type = parse_type(row.at("value_type").text()),
                              .bins = count_in(row, "bins", 1, 0, detail::max_histogram_bins),
                              .channels = static_cast<unsigned>(count_in(row, "channels", 1, 0, 4)),
                              .active_channels = static_cast<unsigned>(count_in(row, "active_channels", 1, 0, 4)),
                              .counter_bits = static_cast<unsigned>(count_in(row, "counter_bits", 1, 32))};
    read_cell(row, "binning", [&](const std::string& text) { request.range = text == "range"; });
    read_cell(row, "levels", [&](const std::string& text) {
        request.levels = mapped(list_items(text), parse_level);
        if (request.levels.size() != request.bins + 1)
            refuse("{} bins need {} levels, and it has {}", request.bins, request.bins + 1, request.levels.size());
        if (request.range == false || row.find("lower") != nullptr || row.find("upper") != nullptr)
            refuse("they are the edges of range bins: leave out even binning, lower and upper");
    });
    read_cell(row, "lower", [&](const std::string& text) { request.lower = parse_level(text); });
    read_cell(row, "upper", [&](const std::string& text) { request.upper = parse_level(text); });
    read_cell(row, "joint", [&](const std::string& text) { request.joint = parse_joint(text); });
    read_cell(row, "weights", [&](const std::string& text) { request.weight_type = parse_type(text); });
    read_cell(row, "axes", [&](const std::string& text) {
        request.axes = split(text, '|');
        // Every row has bins, and a recorded one has its binning too. The axes state both in full.
        request.bins = 0;
        request.range.reset();
    });
    histogram_case result{request.problem()};
    read_cell(row, "distribution", [&](const std::string& text) {
        if (row.find("entropy_reduction") != nullptr) refuse("give it or entropy_reduction, not both");
        result.distributions = {parse_choice<distribution>(text, distribution_names, "distribution")};
        result.entropy_reductions.clear();
    });
    if (row.find("entropy_reduction") != nullptr)
        result.entropy_reductions = {static_cast<unsigned>(count_in(row, "entropy_reduction", 0, 0))};
    read_cell(row, "size", [&](const std::string& text) { parse_size(text, result.size, result.size_is_bytes); });
    return result;
}

} // namespace hiptune::algorithms

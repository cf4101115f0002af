#include "test/support/histogram_oracle.hpp"

#include "algorithms/histogram/host_types.hpp"
#include "histogram/config.hpp"

#include <fmt/format.h>

#include <set>

namespace hiptune::test {
namespace {

enum style : unsigned { power_of_two_width, any_width, huge_range, uneven };

/// Small enough for floating-point types that 1/8 steps are exact in them.
std::pair<long double, long double> span_of(sample_type type) {
    constexpr std::array<std::pair<long double, long double>, 12> spans{{{-128, 127},
                                                                         {0, 255},
                                                                         {-32768, 32767},
                                                                         {0, 65535},
                                                                         {-0x1p31L, 0x1p31L - 1},
                                                                         {0, 0x1p32L - 1},
                                                                         {-0x1p63L, 0x1p63L - 1},
                                                                         {-250, 250},
                                                                         {-0x1p20L, 0x1p20L},
                                                                         {-0x1p20L, 0x1p20L},
                                                                         {0, 0x1p64L - 1},
                                                                         {-30, 30}}};
    return spans.at(static_cast<std::size_t>(type));
}

/// A multiple of the step from `low` to `high`.
long double between(std::mt19937_64& random, long double low, long double high, long double step) {
    return std::min(
        high, low + std::floor(static_cast<long double>(random()) * 0x1p-64L * ((high - low) / step + 1)) * step);
}

} // namespace

histogram_levels draw_levels(std::mt19937_64& random, sample_type type, unsigned kind) {
    const auto [least, most] = span_of(type);
    const bool floating = histogram::is_floating(type);
    const long double step = floating ? 0.125L : 1;
    const std::size_t bins =
        1 + below(random, std::array<std::size_t, 5>{4, 40, 300, 3000, 70000}.at(below(random, 5)));
    const long double reach = std::min(most - least, std::ldexp(1.0L, static_cast<int>(4 + below(random, 62))));
    const long double lower = between(random, least, most - reach, step);
    if (kind == uneven) {
        std::set<long double> edges{lower, lower + reach};
        for (std::size_t i = 1; i < bins; ++i)
            edges.insert(between(random, lower, lower + (below(random, 2) == 0 ? reach : std::floor(reach / 16)),
                                 sizeof(double) == histogram::bytes_of(type) ? step : step / 4));
        return histogram_levels::range(edges);
    }
    const bool is_uint64 = type == sample_type::uint64;
    if (kind == huge_range && is_uint64) return histogram_levels::even(bins + 1, below(random, 2), 0x1p64L);
    if (kind == huge_range && !floating)
        return histogram_levels::even(bins + 1,
                                      between(random, -0x1p63L, least - 1 + (least == -0x1p63L ? 1 : 0), 1),
                                      between(random, most, 0x1p63L - 1, 1));
    const long double upper = kind == power_of_two_width ? lower + std::ldexp(static_cast<long double>(bins),
                                                                              static_cast<int>(below(random, 4)))
                                                         : between(random, lower + step, lower + reach, step);
    return histogram_levels::even(bins + 1, lower, std::min(upper, is_uint64 ? 0x1p64L : 0x1p63L - 1));
}

long double draw_sample(std::mt19937_64& random, sample_type type, const histogram_levels& levels) {
    const auto [least, most] = span_of(type);
    const long double step = histogram::is_floating(type) ? 0.125L : 1;
    const long double lower = levels.values.front();
    const long double upper = levels.values.back();
    const std::size_t edge = below(random, levels.count);
    const long double near_edge =
        levels.is_even
            ? lower + (upper - lower) / static_cast<long double>(levels.count - 1) * static_cast<long double>(edge)
            : levels.values[edge];
    long double x = 0;
    switch (below(random, 6)) {
    case 0: x = between(random, least, most, step); break;
    case 1: x = std::floor((lower + upper) / 2); break;
    case 2: x = between(random, std::floor(lower), std::floor(upper), step); break;
    case 3:
        x = (below(random, 2) == 0 ? std::floor(lower) : std::floor(upper)) -
            static_cast<long double>(below(random, 2)) * step;
        break;
    default: x = (std::floor(near_edge / step) + static_cast<long double>(below(random, 3)) - 1) * step; break;
    }
    if (step != 1 && below(random, 50) == 0)
        return std::array<long double, 3>{NAN, INFINITY, -INFINITY}.at(below(random, 3));
    return std::clamp(x, least, most);
}

void store_sample(std::byte* place, sample_type type, long double x) {
    algorithms::with_type(type, [&]<class T>(T) { algorithms::set_element<T>({place, sizeof(T)}, 0, x); });
}

std::optional<std::size_t> exact_bin(long double x, const histogram_levels& levels, bool integers) {
    if (std::isnan(x) || x < levels.values.front() || x >= levels.values.back()) return std::nullopt;
    if (!levels.is_even) return std::ranges::upper_bound(levels.values, x) - levels.values.begin() - 1;
    const auto whole = [&](long double number) {
        return static_cast<__int128_t>(integers ? number : number * 65536);
    };
    return static_cast<std::size_t>((whole(x) - whole(levels.values.front())) * (levels.count - 1) /
                                    (whole(levels.values.back()) - whole(levels.values.front())));
}

random_histogram random_histogram::draw(std::mt19937_64& random) {
    random_histogram drawn;
    histogram_problem& problem = drawn.problem;
    problem.type = static_cast<sample_type>(below(random, histogram::type_names.size()));
    problem.channels = static_cast<unsigned>(1 + below(random, 4));
    problem.levels.resize(below(random, 3) == 0 ? 1 + below(random, problem.channels) : problem.channels);
    problem.counter_bits = below(random, 4) == 0 ? 64 : 32;
    drawn.level_style = static_cast<unsigned>(below(random, level_styles));
    const std::size_t items = below(random, 2) == 0 ? 1 + below(random, 16) : std::size_t{1} << below(random, 6);
    drawn.config.items_per_thread =
        std::min(static_cast<unsigned>(items), 96 / problem.channels / histogram::bytes_of(problem.type));
    drawn.config.spread = below(random, 2) == 0;
    drawn.config.packed_bits = below(random, 3) == 0 ? 16 : 32;
    drawn.config.lookup_cells = below(random, 2) == 0 ? 256 : 0;
    drawn.vary(random);
    return drawn;
}

void random_histogram::vary(std::mt19937_64& random) {
    for (histogram_levels& levels : problem.levels) levels = draw_levels(random, problem.type, level_style);
    vary_config(config, random);
}

void vary_config(histogram_config& config, std::mt19937_64& random) {
    if (config.packed_bits != 32) config.packed_bits = 32 / static_cast<unsigned>(2 + below(random, 7));
    if (config.lookup_cells != 0) config.lookup_cells = 256U << below(random, 8);
    config.block_size = 32U << below(random, 5);
    config.max_grid_size = std::array{1U, 3U, 65536U, 65536U}.at(below(random, 4));
    config.shared_bins = std::array{0U, 100U, 2048U, 65536U}.at(below(random, 4));
    config.shared_copies = std::array{1U, 2U, 3U, 8U, 32U}.at(below(random, 5));
    config.max_slices = static_cast<unsigned>(1 + below(random, 5));
    config.waves = static_cast<unsigned>(1 + below(random, 3));
    config.cache_slots = std::array{0U, 2U, 64U, 16384U}.at(below(random, 4));
}

testing::AssertionResult random_histogram::counts_exactly(const device& owner, std::mt19937_64& random,
                                                          std::size_t max_pixels) const {
    const std::size_t sample_bytes = histogram::bytes_of(problem.type);
    const std::size_t rows = below(random, 2) == 0 ? 1 : 1 + below(random, 60);
    const std::size_t columns = below(random, (below(random, 4) == 0 ? 200 : max_pixels) / rows + 1);
    const std::size_t stride = (columns * problem.channels + below(random, 3) * below(random, 6)) * sample_bytes;
    const std::size_t start = below(random, 3) * below(random, 9) * sample_bytes;
    std::vector<std::byte> bytes(start + (rows - 1) * stride + columns * problem.channels * sample_bytes,
                                 std::byte{1});

    const std::size_t words = problem.counter_bits / 32;
    std::vector<std::vector<std::uint32_t>> expected;
    std::vector<buffer> counters;
    std::array<void*, 4> pointers{};
    for (const histogram_levels& levels : problem.levels) {
        const std::size_t channel = expected.size();
        expected.emplace_back((levels.count - 1) * words);
        counters.emplace_back(owner, expected.back().size() * 4).fill(0xFF);
        pointers.at(channel) = counters.back().data();
        for (std::size_t pixel = 0; pixel < rows * columns; ++pixel) {
            const long double x = draw_sample(random, problem.type, levels);
            store_sample(&bytes[start + pixel / columns * stride +
                                (pixel % columns * problem.channels + channel) * sample_bytes],
                         problem.type, x);
            if (const std::optional<std::size_t> bin = exact_bin(x, levels, !histogram::is_floating(problem.type)))
                ++expected.back().at(*bin * words);
        }
    }
    const buffer samples(owner, bytes);
    histogram_plan(owner, problem, config)
        .execute({samples.data<std::byte>() + start, columns, rows, stride}, pointers);
    for (std::size_t channel = 0; channel < counters.size(); ++channel) {
        if (counters[channel].to_vector<std::uint32_t>() == expected[channel]) continue;
        const histogram_levels& levels = problem.levels[channel];
        return testing::AssertionFailure() << fmt::format(
                   "{} with {}: channel {}, {} levels from {} to {}, {} rows of {}, stride {}, start {}",
                   histogram::checked_problem(problem).key().json(), histogram::to_value(config).json(), channel,
                   levels.count, levels.values.front(), levels.values.back(), rows, columns, stride, start);
    }
    return testing::AssertionSuccess();
}

} // namespace hiptune::test

#include "algorithms/fft/token.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <set>

namespace hiptune::algorithms {
namespace {

using namespace distributed;

constexpr std::size_t max_token_bytes = std::size_t{1} << 20;
constexpr std::size_t max_number = std::size_t{1} << 48;
constexpr std::size_t max_lengths = 3;

std::string_view array_type(fft_transform transform, side_kind which, bool planar) {
    if (transform == fft_transform::complex_forward || transform == fft_transform::complex_inverse)
        return planar ? "CP" : "CI";
    if ((transform == fft_transform::real_forward) == (which == side_kind::input)) return "R";
    return planar ? "HP" : "HI";
}

class word_reader {
public:
    explicit word_reader(std::string_view token) : words_(split(token, '_')) {}

    [[nodiscard]] bool at_end() const { return next_ == words_.size(); }
    [[nodiscard]] std::string_view peek() const { return at_end() ? std::string_view() : words_[next_]; }

    bool accept(std::string_view word) {
        const bool found = peek() == word;
        next_ += found ? 1 : 0;
        return found;
    }

    /// Consumes the next word, which must be one of these, and returns its index among them.
    std::size_t one_of(const std::vector<std::string_view>& words) {
        for (std::size_t index = 0; index < words.size(); ++index)
            if (accept(words[index])) return index;
        reject("'" + join(words, "' or '") + "'");
    }

    std::size_t number(std::size_t least, std::size_t most = max_number) {
        const std::optional<std::uint64_t> found = at_number() ? to_unsigned(peek()) : std::nullopt;
        if (!found || *found < least || *found > most)
            reject(fmt::format("a number from {} to {}", least, most == max_number ? "2^48" : grouped(most)));
        ++next_;
        return *found;
    }

    std::vector<std::size_t> numbers(std::size_t least, std::size_t fewest, std::size_t most) {
        std::vector<std::size_t> all;
        while (all.size() < fewest || (all.size() < most && at_number())) all.push_back(number(least));
        return all;
    }

    [[noreturn]] void reject(std::string_view wanted) const {
        constexpr std::size_t max_shown = 40;
        if (at_end()) refuse("the token ends after '{}', where {} should follow", words_.back(), wanted);
        refuse("word {} of the token is '{}', where {} should be", next_ + 1,
               printable(peek().substr(0, max_shown)), wanted);
    }

private:
    [[nodiscard]] bool at_number() const {
        return !peek().empty() && peek().front() >= '0' && peek().front() <= '9';
    }

    std::vector<std::string> words_;
    std::size_t next_ = 0;
};

class token_parser {
public:
    explicit token_parser(std::string_view token) : words_(token) {}

    request parse() {
        fft_problem& problem = asked_.problem;
        const std::size_t real = words_.one_of({"complex", "real"});
        problem.transform = static_cast<fft_transform>(2 * real + words_.one_of({"forward", "inverse"}));
        words_.one_of({"len"});
        problem.lengths = words_.numbers(1, 1, max_lengths);
        problem.precision =
            static_cast<fft_precision>(words_.one_of({fft::precision_names.begin(), fft::precision_names.end()}));
        problem.in_place = words_.one_of({"ip", "op"}) == 0;
        words_.one_of({"batch"});
        problem.batch = words_.number(1);
        while (!words_.at_end()) read_group();

        if (!asked_.input_fields.empty()) problem.input.distance = 0;
        if (!asked_.output_fields.empty()) problem.output.distance = 0;
        // An in-place complex transform has one layout, so the output's defaults to the input's.
        if (problem.in_place && real == 0 &&
            std::ranges::none_of(seen_, [](const std::string& group) { return group.starts_with('o'); }))
            problem.output = problem.input;
        static_cast<void>(asked_.checked());
        return asked_;
    }

private:
    /// Consumes this group's name if it is next. The token may not also have the group `rival`.
    bool starts(const std::string& group, const std::string& rival) {
        if (words_.peek() != group) return false;
        if (seen_.contains(rival)) words_.reject(fmt::format("a group that '{}' has not already given", rival));
        seen_.insert(group);
        return words_.accept(group);
    }
    bool starts(const std::string& group) { return starts(group, group); }

    void read_group() {
        if (starts("CB"))
            asked_.sample_callbacks = true;
        else if (starts("scale"))
            asked_.problem.scale = sample_scale;
        else if (starts("multigpu") || starts("multiGPU", "multigpu"))
            asked_.devices = words_.number(1, max_bricks);
        else if (starts("autoallocation"))
            asked_.allocation = static_cast<auto_allocation>(
                words_.one_of({auto_allocation_names.begin(), auto_allocation_names.end()}));
        else if (!read_layout(side_kind::input) && !read_layout(side_kind::output))
            words_.reject("istride, ifield, idist, ioffset, the same four for the output, CB, scale, multigpu or "
                          "autoallocation");
    }

    bool read_layout(side_kind which) {
        const bool is_input = which == side_kind::input;
        const std::string prefix = is_input ? "i" : "o";
        fft_problem& problem = asked_.problem;
        fft_layout& layout = is_input ? problem.input : problem.output;
        if (starts(prefix + "stride", prefix + (seen_.contains(prefix + "field") ? "field" : "stride"))) {
            layout.strides = words_.numbers(0, 1, problem.lengths.size());
            std::vector types{array_type(problem.transform, which, false),
                              array_type(problem.transform, which, true)};
            if (types.front() == types.back()) types.pop_back();
            // UN is rocFFT's unset array type, which means the default one.
            layout.planar = !words_.accept("UN") && words_.one_of(types) == 1;
        } else if (starts(prefix + "field", prefix + "stride")) {
            (is_input ? asked_.input_fields : asked_.output_fields).push_back(read_bricks());
        } else if (starts(prefix + "dist")) {
            layout.distance = words_.number(0);
        } else if (starts(prefix + "offset")) {
            const std::vector<std::size_t> offsets = words_.numbers(0, 1, 2);
            layout.offset = offsets.front();
            layout.imaginary_offset = offsets.size() == 2 ? offsets.back() : 0;
        } else {
            return false;
        }
        return true;
    }

    brick_list read_bricks() {
        const std::size_t axes = asked_.problem.lengths.size() + 1;
        const auto read = [&](std::string_view name, std::size_t least) {
            words_.one_of({name});
            return words_.numbers(least, axes, axes);
        };
        brick_list bricks;
        words_.one_of({"brick"});
        do {
            brick& next = bricks.emplace_back(brick{{read("lower", 0), read("upper", 1)}, read("stride", 0)});
            if (words_.accept("rank") && words_.number(0) != 0)
                refuse("the token has a brick on another MPI rank, and transforms over several processes are not "
                       "supported");
            words_.one_of({"dev"});
            next.device = static_cast<int>(words_.number(0, max_bricks - 1));
        } while (words_.accept("brick"));
        return bricks;
    }

    word_reader words_;
    request asked_;
    std::set<std::string> seen_;
};

std::string field_words(const brick_list& bricks, char prefix) {
    std::string text = fmt::format("_{}field", prefix);
    for (const brick& each : bricks)
        text += fmt::format("_brick_lower_{}_upper_{}_stride_{}_dev_{}", join(each.region.lower, "_"),
                            join(each.region.upper, "_"), join(each.strides, "_"), each.device);
    return text;
}

} // namespace

request parse_token(std::string_view token) {
    if (token.size() > max_token_bytes) refuse("the token is longer than {} bytes", grouped(max_token_bytes));
    return token_parser(trim(token)).parse();
}

std::string to_token(const request& asked) {
    const fft::checked_problem problem(asked.problem);
    std::string arrays;
    std::string distances;
    std::string offsets;
    for (const side_kind which : {side_kind::input, side_kind::output}) {
        const char prefix = name_of(which).front();
        for (const brick_list& bricks : asked.fields(which)) arrays += field_words(bricks, prefix);
        if (!asked.fields(which).empty()) continue;
        const fft::tensor layout = side_of(problem, which);
        arrays += fmt::format("_{}stride_{}_{}", prefix, join(layout.strides, "_"),
                              array_type(problem->transform, which, layout.planar));
        distances += fmt::format("_{}dist_{}", prefix, layout.distance());
        // Both offsets are printed as they were given, even if the second is unused, so that a script recognizes
        // its own token.
        const fft_layout& given = which == side_kind::input ? asked.problem.input : asked.problem.output;
        offsets += fmt::format("_{}offset_{}_{}", prefix, given.offset, given.imaginary_offset);
    }
    const std::string allocation =
        asked.allocation == auto_allocation::by_default
            ? ""
            : fmt::format("_autoallocation_{}",
                          auto_allocation_names.at(static_cast<std::size_t>(asked.allocation)));
    return fmt::format("{}_len_{}_{}_{}_batch_{}{}{}{}{}{}{}{}",
                       fft::transform_names.at(static_cast<std::size_t>(problem->transform)),
                       join(problem->lengths, "_"),
                       fft::precision_names.at(static_cast<std::size_t>(problem->precision)),
                       problem->in_place ? "ip" : "op", problem->batch, arrays, distances, offsets,
                       asked.sample_callbacks ? "_CB" : "", problem->scale != 1 ? "_scale" : "",
                       asked.devices > 1 ? fmt::format("_multigpu_{}", asked.devices) : "", allocation);
}

} // namespace hiptune::algorithms

#include "preload/layout.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <random>

namespace hiptune::preload {
namespace {

bool has_real_elements(data_type type) { return type == data_type::real_single || type == data_type::real_double; }

/// A valid advanced layout in single or double precision.
plan_arguments random_arguments(std::mt19937& random) {
    const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
    const transform_types& types = supported_types.at(between(0, 5));
    plan_arguments arguments{.rank = between(1, 3), .execution_type = types.execution, .batch = between(1, 9)};
    arguments.input = {
        .type = types.input, .has_embed = true, .stride = between(1, 4), .distance = between(1, 999)};
    arguments.output = {
        .type = types.output, .has_embed = true, .stride = between(1, 4), .distance = between(1, 999)};
    for (int axis = 0; axis < arguments.rank; ++axis) {
        const long long length = arguments.lengths.at(axis) = between(1, 40);
        const bool is_last = axis + 1 == arguments.rank;
        arguments.input.embed.at(axis) =
            (is_last && has_real_elements(types.output) ? length / 2 + 1 : length) + between(0, 2);
        arguments.output.embed.at(axis) =
            (is_last && has_real_elements(types.input) ? length / 2 + 1 : length) + between(0, 2);
    }
    return arguments;
}

TEST(replacement_layout, puts_every_element_where_the_vendors_formula_does) {
    std::mt19937 random(18);
    for (int round = 0; round < 2000; ++round) {
        const plan_arguments arguments = random_arguments(random);
        ASSERT_FALSE(check_arguments(arguments)) << "round " << round;
        const hiptune_fft_problem problem = problem_of(arguments, {});
        ASSERT_EQ(problem.rank, arguments.rank);
        ASSERT_EQ(problem.batch_dims[0].length, arguments.batch);
        for (const auto& [array, stride] : {std::pair(arguments.input, &hiptune_fft_dimension::input_stride),
                                            std::pair(arguments.output, &hiptune_fft_dimension::output_stride)}) {
            const long long transform = static_cast<long long>(random()) % arguments.batch;
            long long embedded = 0;
            long long found = transform * (problem.batch_dims[0].*stride);
            for (int axis = 0; axis < arguments.rank; ++axis) {
                ASSERT_EQ(problem.dims[axis].length, arguments.lengths.at(axis));
                const long long index = static_cast<long long>(random()) % arguments.lengths.at(axis);
                embedded = embedded * array.embed.at(axis) + index;
                found += index * (problem.dims[axis].*stride);
            }
            ASSERT_EQ(found, transform * array.distance + embedded * array.stride) << "round " << round;
        }
    }
}

TEST(replacement_layout, leaves_every_invalid_or_overflowing_argument_to_the_vendor) {
    std::mt19937 random(19);
    for (int round = 0; round < 2000; ++round) {
        plan_arguments arguments = random_arguments(random);
        array_arguments& array = round % 2 == 0 ? arguments.input : arguments.output;
        const int last = arguments.rank - 1;
        const long long below_one = -static_cast<long long>(random() % 2);
        switch (random() % 8) {
        case 0: arguments.rank = below_one == 0 ? 0 : 4; break;
        case 1: arguments.lengths.at(last) = below_one; break;
        case 2: arguments.batch = below_one; break;
        case 3: array.stride = below_one; break;
        case 4: array.distance = below_one; break;
        case 5: array.has_embed = false; break;
        case 6: array.embed.at(last) = last == 0 ? -1 : arguments.lengths.at(last) / 2; break;
        default: array.embed.at(last) = last == 0 ? -1 : std::numeric_limits<long long>::max();
        }
        const std::optional<refusal> cause = check_arguments(arguments);
        ASSERT_TRUE(cause) << "round " << round;
        EXPECT_EQ(cause->reason, outcome::arguments);
    }
}

} // namespace
} // namespace hiptune::preload

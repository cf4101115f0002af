// FFTs through the C API.

#include "base/files.hpp"
#include "base/strings.hpp"
#include "capi/fft_problem.hpp"
#include "fft/exact_problem.hpp"
#include "fft/lookup.hpp"
#include "selection/tuned_table.hpp"
#include "test/capi/instrumented_device.hpp"
#include "test/support/fft_oracle.hpp"
#include "test/support/random_problem.hpp"

namespace hiptune::test {
namespace {

/// A random problem with any strides, less what the C API does not have.
fft_problem draw_c_problem(std::mt19937_64& random, unsigned bits) {
    fft_problem problem = draw_problem(random, bits);
    problem.load_callback = problem.store_callback = "";
    for (fft_layout* layout : {&problem.input, &problem.output}) *layout = {layout->strides, layout->distance};
    return problem;
}

/// Spells a problem for the C API. If it has no strides, neither has the result.
hiptune_fft_problem in_c(const fft_problem& problem) {
    constexpr std::array precisions{HIPTUNE_FFT_HALF, HIPTUNE_FFT_SINGLE, HIPTUNE_FFT_DOUBLE};
    hiptune_fft_problem result = rows_of(1, 1, problem.in_place ? HIPTUNE_FFT_IN_PLACE : 0);
    result.transform = static_cast<int>(problem.transform);
    result.precision = precisions.at(static_cast<std::size_t>(problem.precision));
    result.scale = problem.scale;
    result.rank = static_cast<int>(problem.lengths.size());
    const auto dimension = [](std::size_t length, std::size_t from, std::size_t to) {
        return hiptune_fft_dimension{static_cast<std::int64_t>(length), static_cast<std::int64_t>(from),
                                     static_cast<std::int64_t>(to)};
    };
    for (std::size_t i = 0; i < problem.lengths.size(); ++i)
        result.dims[i] = problem.input.strides.empty()
                             ? dimension(problem.lengths[i], 0, 0)
                             : dimension(problem.lengths[i], problem.input.strides[i], problem.output.strides[i]);
    result.batch_dims[0] = dimension(problem.batch, problem.input.distance, problem.output.distance);
    return result;
}

hiptune_plan_info info_of(const c_fft_plan& plan) {
    hiptune_plan_info info{sizeof info};
    must(hiptune_fft_plan_get_info(plan.get(), &info));
    return info;
}

fft_runner runner(const c_fft_plan& plan, void* work = nullptr, std::size_t work_bytes = 0) {
    return [=](fft_array input, fft_array output, fft_callback_data) {
        must(
            hiptune_fft_execute(plan.get(), input.data, const_cast<void*>(output.data), work, work_bytes, nullptr));
    };
}

TEST(c_fft_problem, contiguous_arrays_are_one_problem_with_or_without_their_strides) {
    std::mt19937_64 random(18);
    for (int round = 0; round < 500; ++round) {
        fft_problem problem = draw_c_problem(random, 12);
        problem.input = problem.output = {};
        const hiptune_fft_problem bare = in_c(problem);
        const fft::checked_problem packed(problem);
        for (const auto& [layout, data] :
             {std::pair(&problem.input, packed.given_input()), std::pair(&problem.output, packed.given_output())})
            *layout = {{data.strides.begin(), data.strides.end()}, static_cast<std::size_t>(data.distance())};
        const hiptune_fft_problem spelled = in_c(problem);
        const fft::checked_problem a = capi::read_fft_problem(&bare).problem;
        const fft::checked_problem b = capi::read_fft_problem(&spelled).problem;
        ASSERT_EQ(a.key().json(), b.key().json()) << packed.key().json();
        ASSERT_EQ(fft::exact_part(a).json(), fft::exact_part(b).json()) << packed.key().json();
    }
}

class c_fft : public instrumented_device_test {
protected:
    [[nodiscard]] bool has_kernels(const temporary_folder& cache) const {
        return file_exists(cache / "kernels/" + identifier(owner().info().target));
    }

    [[nodiscard]] hiptune_status ask(const hiptune_fft_problem& problem) const {
        std::size_t bytes = 0;
        return hiptune_fft_work_bytes(counted.get(), &problem, &bytes);
    }

    /// In place, a transform that is too long for one block or cluster needs work memory.
    [[nodiscard]] fft_problem needs_work() const {
        return {.lengths = {is_gpu() ? 1U << 21 : 1U << 16}, .in_place = true};
    }
};
HIPTUNE_TEST_ON(c_fft, "warp32", "gpu");

TEST_P(c_fft, random_problems_agree_with_fftw) {
    std::mt19937_64 random(seed(18));
    const c_device dev = open_c_device();
    for (int round = 0; round < (is_gpu() ? 60 : 8); ++round) {
        fft_problem problem = draw_c_problem(random, is_gpu() ? 18 : 9);
        if (round % 3 == 0) problem.input = problem.output = {};
        hiptune_fft_problem spelled = in_c(problem);
        if (round % 2 == 0) spelled.flags |= HIPTUNE_FFT_CALLER_WORK;
        std::size_t bytes = 0;
        must(hiptune_fft_work_bytes(dev.get(), &spelled, &bytes));
        const buffer work(owner(), round % 2 == 0 ? bytes : 0);
        const c_fft_plan plan = make_plan(dev.get(), spelled);
        EXPECT_EQ(info_of(plan).work_bytes, bytes);
        EXPECT_TRUE(agrees_with_fftw(owner(), problem, runner(plan, work.data(), work.bytes()), {.leniency = 2}))
            << "round " << round << ": " << fft::checked_problem(problem).key().json();
    }
}

TEST_P(c_fft, takes_negative_strides_and_several_batch_dimensions) {
    hiptune_fft_problem spelled = rows_of(1, 1);
    spelled.batch_rank = 2;
    spelled.dims[0] = {6, -5, 5};
    spelled.batch_dims[0] = {3, 0, 30};
    spelled.batch_dims[1] = {5, 1, 1};
    std::mt19937_64 random(seed(21));
    std::vector<std::complex<float>> values(30);
    for (std::complex<float>& z : values) z = {static_cast<float>(random() % 9), static_cast<float>(random() % 9)};
    const buffer input(owner(), values);
    const buffer output(owner(), 3 * input.bytes());
    const c_fft_plan plan = make_plan(counted.get(), spelled);
    must(hiptune_fft_execute(plan.get(), input.data<std::complex<float>>() + 25, output.data(), nullptr, 0,
                             nullptr));

    const auto result = output.to_vector<std::complex<float>>();
    for (std::size_t transform = 0; transform < 15; ++transform) {
        const std::size_t column = transform % 5;
        signal reversed;
        signal found;
        for (std::size_t n = 0; n < 6; ++n) {
            reversed.emplace_back(values[25 - 5 * n + column]);
            found.emplace_back(result[transform / 5 * 30 + 5 * n + column]);
        }
        EXPECT_LT(relative_error(found, fftw_transform(reversed, false)), 1e-6) << transform;
    }
}

TEST_P(c_fft, any_struct_gets_a_plans_size_or_a_named_cause) {
    constexpr std::array<std::int64_t, 10> numbers{0,         1,        2, 3, 8, 16, -1, std::int64_t{1} << 32,
                                                   INT64_MAX, INT64_MIN};
    std::mt19937_64 random(seed(19));
    const auto draw = [&] { return numbers.at(random() % (random() % 8 == 0 ? numbers.size() : 6)); };
    const auto below = [&](unsigned limit) {
        return static_cast<std::int32_t>(random() % 30 == 0 ? draw() % 100 - 1 : random() % limit);
    };
    std::map<hiptune_status, int> counts;
    for (int round = 0; round < 1000; ++round) {
        hiptune_fft_problem problem{sizeof problem, below(4), below(3), 1 + below(2), below(3)};
        const bool has_strides = round % 8 != 0;
        for (auto* dims : {problem.dims, problem.batch_dims})
            for (int i = 0; i < HIPTUNE_FFT_MAX_RANK; ++i)
                dims[i] = {draw(), has_strides ? draw() : 0, has_strides ? draw() : 0};
        problem.flags = below(16);
        const hiptune_status status = ask(problem);
        ASSERT_NE(status, HIPTUNE_ERROR_INTERNAL) << "round " << round << ": " << hiptune_last_error();
        ++counts[status];
    }
    for (const hiptune_status status : {HIPTUNE_SUCCESS, HIPTUNE_ERROR_INVALID_ARGUMENT, HIPTUNE_ERROR_UNSUPPORTED,
                                        HIPTUNE_ERROR_LIMITS, HIPTUNE_ERROR_NOT_TUNED})
        EXPECT_GT(counts[status], 0) << hiptune_status_name(status);
}

TEST_P(c_fft, a_wrong_member_is_named) {
    const auto with = [&](const std::function<void(hiptune_fft_problem&)>& change) {
        hiptune_fft_problem problem = rows_of(8, 2);
        change(problem);
        return ask(problem);
    };
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.rank = 9; }), "rank is 9"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.batch_rank = -1; }), "batch_rank is -1"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.batch_rank = 0, problem.batch_dims[0].length = 4; }),
                           "but batch_rank is 0"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.transform = 4; }), "transform is 4"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.precision = 3; }), "precision is 3"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.scale = NAN; }), "scale"));
    EXPECT_TRUE(is_refused(with([](auto& problem) { problem.dims[0] = {8, 1, 1}; }), "batch_dims[0] (length 2"));
    EXPECT_TRUE(is_refused(ask(rows_of(0, 2)), "dims[0].length is 0"));
    EXPECT_TRUE(is_refused(ask(rows_of(8, -2)), "batch_dims[0].length is -2"));
    EXPECT_TRUE(fails_as(ask(rows_of(8, 2, 256)), HIPTUNE_ERROR_UNSUPPORTED, "0x100"));
    EXPECT_TRUE(fails_as(ask(rows_of(std::int64_t{1} << 31, 1)), HIPTUNE_ERROR_LIMITS, "2^30"));
}

TEST_P(c_fft, an_empty_batch_does_nothing) {
    const c_fft_plan plan = make_plan(counted.get(), rows_of(8, 0));
    EXPECT_EQ(driver->allocations(), 0);
    EXPECT_EQ(hiptune_fft_execute(plan.get(), nullptr, nullptr, nullptr, 0, nullptr), HIPTUNE_SUCCESS);
}

TEST_P(c_fft, the_work_size_is_known_without_compiling_or_allocating) {
    const temporary_folder cache;
    const scoped_variable empty_cache("HIPTUNE_CACHE_DIR", cache.path());
    const hiptune_fft_problem problem = rows_of(1 << 22, 2, HIPTUNE_FFT_IN_PLACE);
    std::size_t bytes = 0;
    must(hiptune_fft_work_bytes(counted.get(), &problem, &bytes));
    EXPECT_GT(bytes, 0U);
    EXPECT_EQ(driver->allocations(), 0);
    EXPECT_FALSE(has_kernels(cache));
}

TEST_P(c_fft, only_making_a_plan_compiles_and_allocates) {
    hiptune_fft_problem problem = in_c(needs_work());
    problem.flags |= HIPTUNE_FFT_UNALIGNED;
    c_fft_plan plan = make_plan(counted.get(), problem);
    ASSERT_GT(info_of(plan).work_bytes, 0U);
    const int allocations = driver->allocations();
    const temporary_folder cache;
    const scoped_variable empty_cache("HIPTUNE_CACHE_DIR", cache.path());
    for (const unsigned misalignment : {0, 1})
        EXPECT_TRUE(agrees_with_fftw(owner(), needs_work(), runner(plan), {.misalignment = misalignment}));
    EXPECT_EQ(driver->allocations(), allocations);
    EXPECT_FALSE(has_kernels(cache));
    plan.reset();
    EXPECT_EQ(driver->allocations(), 0);
    make_plan(counted.get(), rows_of(4, 1));
    EXPECT_TRUE(has_kernels(cache));
}

TEST_P(c_fft, wrong_arrays_and_work_memory_are_refused) {
    hiptune_fft_problem problem = in_c(needs_work());
    const c_fft_plan with_own_work = make_plan(counted.get(), problem);
    const int with_work = driver->allocations();
    problem.flags |= HIPTUNE_FFT_CALLER_WORK;
    const c_fft_plan plan = make_plan(counted.get(), problem);
    EXPECT_EQ(driver->allocations(), 2 * with_work - 1);

    const std::size_t bytes = info_of(plan).work_bytes;
    ASSERT_GT(bytes, 0U);
    const buffer memory(owner(), bytes + 16);
    char* const data = memory.data<char>();
    char* const work = data + 16;
    const auto execute = [&](const void* from, void* to, void* scratch, std::size_t size) {
        return hiptune_fft_execute(plan.get(), from, to, scratch, size, nullptr);
    };
    EXPECT_TRUE(is_refused(execute(data, data, nullptr, 0), "HIPTUNE_FFT_CALLER_WORK"));
    EXPECT_TRUE(is_refused(execute(data, data, work, bytes - 1), "`work_bytes` is"));
    EXPECT_TRUE(is_refused(execute(data, data, work + 8, bytes), "aligned to 16"));
    EXPECT_TRUE(is_refused(execute(data + 4, data + 4, work, bytes), "input is not aligned to 8"));
    EXPECT_TRUE(is_refused(execute(data, data + 8, work, bytes), "in place"));
    EXPECT_TRUE(is_refused(execute(nullptr, data, work, bytes), "input pointer is null"));
    EXPECT_TRUE(agrees_with_fftw(owner(), needs_work(), runner(with_own_work, work, bytes)));
}

TEST_P(c_fft, a_graph_keeps_a_plan_that_was_made_during_its_capture) {
    const auto through_a_graph = [&](fft_array input, fft_array output, fft_callback_data) {
        const handle graph = capture([&] {
            const c_fft_plan plan = make_plan(counted.get(), in_c(needs_work()));
            must(hiptune_fft_execute(plan.get(), input.data, const_cast<void*>(output.data), nullptr, 0,
                                     queue.get()));
        });
        EXPECT_GT(driver->allocations(), 0);
        replay(graph);
    };
    EXPECT_TRUE(agrees_with_fftw(owner(), needs_work(), through_a_graph));
}

TEST_P(c_fft, tuned_only_records_what_it_refuses_and_serves_it_once_it_is_tuned) {
    const temporary_folder folder;
    const scoped_variable tuned("HIPTUNE_TUNED_DIR", folder / "tuned");
    const scoped_variable record("HIPTUNE_RECORD", folder / "used.csv");
    const hiptune_fft_problem problem = rows_of(4, 1, HIPTUNE_FFT_TUNED_ONLY);
    {
        const temporary_folder cache;
        const scoped_variable empty_cache("HIPTUNE_CACHE_DIR", cache.path());
        EXPECT_TRUE(fails_as(ask(problem), HIPTUNE_ERROR_NOT_TUNED, R"("shape":[4])"));
        EXPECT_FALSE(file_exists(folder / "used.csv"));
        hiptune_fft_plan* plan = nullptr;
        EXPECT_EQ(hiptune_fft_plan_create(counted.get(), &problem, &plan), HIPTUNE_ERROR_NOT_TUNED);
        EXPECT_TRUE(contains(read_file(folder / "used.csv"), "4,single,complex_forward,out_of_place,1"));
        EXPECT_TRUE(list_folder(cache.path()).empty());
    }
    const fft::checked_problem same({.lengths = {4}});
    const device_info& target = owner().info();
    const value config = fft::choose_config(same, target).config;
    selection::update_tables(folder / "tuned",
                             {{target.arch(), target.name, same.key(), config, 1, fft::exact_part(same), true}});
    const c_fft_plan plan = make_plan(counted.get(), problem);
    EXPECT_EQ(info_of(plan).origin, HIPTUNE_ORIGIN_USER_TABLE);
    EXPECT_EQ(info_of(plan).config, config.json());
    EXPECT_TRUE(transforms_four_numbers(counted.get(), plan.get()));
    // The cost model might borrow that entry for another batch, but nobody has timed it there.
    EXPECT_EQ(ask(rows_of(4, 2, HIPTUNE_FFT_TUNED_ONLY)), HIPTUNE_ERROR_NOT_TUNED);
}

} // namespace
} // namespace hiptune::test

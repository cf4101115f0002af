find_package(GTest 1.12 REQUIRED)
find_library(HIPTUNE_FFTW_LIBRARY fftw3l REQUIRED)
find_library(HIPTUNE_FFTW_DOUBLE_LIBRARY fftw3 REQUIRED)
include(GoogleTest)

hiptune_library(test_support
    SOURCES support/fft_oracle.cpp support/histogram_oracle.cpp support/programs.cpp
            support/random_fft.cpp support/random_plan.cpp support/random_problem.cpp
            support/test_device.cpp
    USES benchmarks commands)
target_link_libraries(hiptune_test_support PUBLIC GTest::gmock ${HIPTUNE_FFTW_LIBRARY} ${HIPTUNE_FFTW_DOUBLE_LIBRARY})
target_compile_definitions(hiptune_test_support PRIVATE HIPTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

hiptune_program(injected_benchmark SOURCES autotune/injected_benchmark.cpp USES autotune)

hiptune_program(hiptune_tests SOURCES support/main.cpp USES test_support)
add_subdirectory(autotune)
add_subdirectory(capi)
add_subdirectory(distributed)
add_subdirectory(cli)
add_subdirectory(compatibility)
add_subdirectory(dashboard)
add_subdirectory(docs)
add_subdirectory(export)
add_subdirectory(fft)
add_subdirectory(fft_checks)
add_subdirectory(fused)
add_subdirectory(fuzz)
add_subdirectory(histogram)
add_subdirectory(install)
add_subdirectory(kernel)
add_subdirectory(nightly)
add_subdirectory(preload)
if(HIPTUNE_BUILD_PYTHON)
    add_subdirectory(python)
endif()
add_subdirectory(results)
add_subdirectory(runtime)
add_subdirectory(selection)
add_dependencies(hiptune_tests injected_benchmark hiptune_cli hiptune-fft-bench hiptune-fft-pipeline hiptune-fft-search
    benchmark_device_fft benchmark_device_histogram example_library example_transpose)

# Tests spend their time in kernels and compilers, so optimising their own code would only slow the build.
target_compile_options(hiptune_tests PRIVATE -O0)
if(HIPTUNE_PRECOMPILE_HEADERS)
    target_precompile_headers(hiptune_tests PRIVATE ${HIPTUNE_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
endif()

# These compare times on a GPU, or take most of its memory, so nothing may run beside them.
set(alone "exported_run.*:survival.*/gpu:fft_large_batch.*:histogram_huge_input.*/gpu")
set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 900 ENVIRONMENT HIPTUNE_TEST_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/kernel-cache)
gtest_discover_tests(hiptune_tests TEST_FILTER -${alone} ${discovery})
gtest_discover_tests(hiptune_tests TEST_FILTER ${alone} ${discovery} RUN_SERIAL ON)

add_test(NAME slurm.a_job_array_shards_resumes_merges_and_picks
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cluster/slurm_test.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(slurm.a_job_array_shards_resumes_merges_and_picks PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)

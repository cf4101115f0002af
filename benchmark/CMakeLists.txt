hiptune_library(benchmarks LIGHT_OPTIMIZATION
    SOURCES
        fixed_sweep.cpp
        amd_resources/code_object.cpp
        fft_bench/bench_problem.cpp fft_bench/verbose.cpp
        fft_search/rocfft_space.cpp
    USES algorithms)
target_link_libraries(hiptune_benchmarks PRIVATE nlohmann_json::nlohmann_json)

hiptune_program(hiptune-fft-fit SOURCES fft_fit/main.cpp USES algorithms)

hiptune_program(benchmark_device_fft SOURCES benchmark_device_fft.cpp USES benchmarks)
hiptune_program(benchmark_device_histogram SOURCES benchmark_device_histogram.cpp USES benchmarks)
hiptune_program(hiptune-fft-bench SOURCES fft_bench/main.cpp USES benchmarks)
hiptune_program(hiptune-fft-pipeline SOURCES fft_pipeline/main.cpp USES benchmarks)
hiptune_program(hiptune-fft-search SOURCES fft_search/main.cpp USES benchmarks)
hiptune_program(amd_resources SOURCES amd_resources/main.cpp USES benchmarks export)

add_subdirectory(comparisons)

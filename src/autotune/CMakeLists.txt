hiptune_embed(timing_kernels worker/timing_kernels.hpp)
hiptune_library(autotune
    SOURCES
        protocol.cpp
        program/benchmark_program.cpp program/report.cpp program/report_display.cpp
        program/sweep_flags.cpp
        search/guided_search.cpp search/replay.cpp search/search.cpp
        supervisor/compile_pool.cpp supervisor/config_selector.cpp supervisor/device_worker.cpp supervisor/journal.cpp
        supervisor/problem_sweep.cpp supervisor/progress_bar.cpp supervisor/sampler.cpp
        supervisor/sweep.cpp supervisor/worker_process.cpp
        worker/device_timer.cpp worker/measure_worker.cpp worker/serve.cpp worker/timed_round.cpp
    USES command_line runtime selection results)
target_link_libraries(hiptune_autotune PRIVATE benchmark::benchmark)

target_sources(hiptune_tests PRIVATE
    resume_test.cpp sampling_test.cpp search_test.cpp survival_test.cpp sweep_test.cpp worker_test.cpp workload_test.cpp)

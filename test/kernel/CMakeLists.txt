target_sources(hiptune_tests PRIVATE
    bad_files_test.cpp checking_test.cpp expression_test.cpp parameter_space_test.cpp tuning_test.cpp)

target_sources(hiptune_tests PRIVATE
    array_file_test.cpp compare_test.cpp convert_test.cpp fft_pipeline_test.cpp fft_search_test.cpp
    hiptune_command_test.cpp release_journal_test.cpp replay_test.cpp result_commands_test.cpp stored_formats_test.cpp)

hiptune_library(results LIGHT_OPTIMIZATION
    SOURCES benchmark_index.cpp benchmark_name.cpp compared_runs.cpp comparison.cpp comparison_table.cpp
            config_header.cpp conversion.cpp objective.cpp tuner_formats.cpp
            google_benchmark.cpp gzip_file.cpp history.cpp journal_results.cpp json_repair.cpp noise_model.cpp
            number_spelling.cpp picker.cpp primbench.cpp result_file.cpp result_folder.cpp run_context.cpp series.cpp
            statistics.cpp swept_problems.cpp text_encoding.cpp type_class.cpp
    USES selection)
target_link_libraries(hiptune_results PRIVATE ZLIB::ZLIB)

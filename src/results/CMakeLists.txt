hiptune_library(results
    SOURCES benchmark_name.cpp config_header.cpp csv.cpp picker.cpp result_file.cpp statistics.cpp
    USES tables)

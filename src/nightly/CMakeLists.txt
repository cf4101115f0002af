set(workloads ${PROJECT_SOURCE_DIR}/benchmark/workloads)
hiptune_embed(default_workloads LIST ${workloads}/fft.csv ${workloads}/histogram.csv ${workloads}/histogram_other.csv
    ${workloads}/convolution.csv)
hiptune_library(nightly LIGHT_OPTIMIZATION SOURCES benchmark_programs.cpp night_file.cpp nightly.cpp USES dashboard runtime)

include(GNUInstallDirs)
file(RELATIVE_PATH private_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/hiptune)
set_source_files_properties(benchmark_programs.cpp PROPERTIES
    COMPILE_DEFINITIONS HIPTUNE_PRIVATE_FROM_BIN="${private_from_bin}")

if(NOT HIPTUNE_HAS_CUDA)
    message(FATAL_ERROR "The peers are cuFFT and CUB, so HIPTUNE_BUILD_PEERS needs the CUDA toolkit.")
endif()
if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 90)
endif()
if(NOT CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
enable_language(CUDA)

hiptune_library(versus SOURCES versus.cpp USES benchmarks)

hiptune_program(versus_fft SOURCES versus_fft.cpp USES versus)
target_link_libraries(versus_fft PRIVATE CUDA::cufft)

hiptune_program(versus_histogram SOURCES versus_histogram.cpp cub_histogram.cu header_only_histogram.cu USES versus)
set_target_properties(versus_histogram PROPERTIES CUDA_STANDARD 17)
set(HIPTUNE_CONFIG_HEADER_DIR ${PROJECT_SOURCE_DIR}/autotune_results/sm_90 CACHE PATH
    "Where the header-only form finds config_histogram.hpp")
set_source_files_properties(header_only_histogram.cu PROPERTIES INCLUDE_DIRECTORIES ${HIPTUNE_CONFIG_HEADER_DIR})

# Sets HIPTUNE_HAS_HIP, HIPTUNE_HAS_CUDA and HIPTUNE_HAS_CPU to 0 or 1.

set(HIPTUNE_HAS_HIP 0)
if(HIPTUNE_WITH_HIP)
    # HIP's own CMake package wants its clang as the compiler, and only the host library is needed here.
    set(rocm_roots ENV ROCM_PATH /opt/rocm)
    find_path(HIPTUNE_HIP_INCLUDE_DIR hip/hiprtc.h HINTS ${rocm_roots} PATH_SUFFIXES include)
    find_library(HIPTUNE_HIP_LIBRARY amdhip64 HINTS ${rocm_roots} PATH_SUFFIXES lib)
    # Older releases have hipRTC inside the runtime.
    find_library(HIPTUNE_HIPRTC_LIBRARY NAMES hiprtc amdhip64 HINTS ${rocm_roots} PATH_SUFFIXES lib)
    if(HIPTUNE_HIP_INCLUDE_DIR AND HIPTUNE_HIP_LIBRARY)
        set(HIPTUNE_HAS_HIP 1)
    endif()
endif()

set(HIPTUNE_HAS_CUDA 0)
if(HIPTUNE_WITH_CUDA)
    find_package(CUDAToolkit 11.2 QUIET)
    if(TARGET CUDA::nvrtc AND TARGET CUDA::cudart_static)
        set(HIPTUNE_HAS_CUDA 1)
    endif()
endif()

set(HIPTUNE_HAS_CPU 0)
if(HIPTUNE_WITH_CPU)
    find_package(Boost 1.74 CONFIG QUIET COMPONENTS context)
    if(TARGET Boost::context)
        set(HIPTUNE_HAS_CPU 1)
    endif()
endif()

message(STATUS "hiptune backends: hip ${HIPTUNE_HAS_HIP}, cuda ${HIPTUNE_HAS_CUDA}, cpu ${HIPTUNE_HAS_CPU}")
if(NOT HIPTUNE_HAS_HIP AND NOT HIPTUNE_HAS_CUDA AND NOT HIPTUNE_HAS_CPU)
    message(FATAL_ERROR "No backend can be built: install ROCm, the CUDA toolkit or libboost-context-dev.")
endif()

# Compiles the target's C++ files of each folder as one translation unit. Most of a file's compile time goes into
# headers and templates that its neighbours use too. The groups are folders, and not batches of some size, so that
# adding a file cannot make the private names of two others clash.
function(hiptune_group_sources target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    if(count LESS 2)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# The settings that every target of the project has.
function(hiptune_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
    set(warnings -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${HIPTUNE_WARNINGS_AS_ERRORS}>:-Werror>)
    # g++ 12 sees overlapping and oversized copies in its own std::string where there are none.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
            list(APPEND warnings -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds -Wno-stringop-overread)
            # When g++ 12.2 vectorizes two conversions from double to float and back, it drops their rounding.
            target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-tree-slp-vectorize>)
        endif()
    else()
        # And clang sees a deprecated call in that library's std::stable_sort.
        list(APPEND warnings -Wno-deprecated-declarations)
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
    target_link_libraries(${target} PRIVATE fmt::fmt)
    if(HIPTUNE_UNITY_BUILD)
        # Other folders may still add sources to the target.
        cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL hiptune_group_sources ${target})")
    endif()
    if(TARGET hiptune_precompiled AND NOT target MATCHES "^hiptune_(precompiled|tests)$")
        target_precompile_headers(${target} REUSE_FROM hiptune_precompiled)
        # A program would get -fPIE, and the compiler accepts a precompiled header only with the flag that it was made with.
        set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fPIC> $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fPIC>)
    endif()
endfunction()

# Nearly every file includes these, and parsing them is a third of its compile time.
set(HIPTUNE_COMMON_HEADERS <algorithm> <array> <chrono> <cmath> <complex> <filesystem> <functional> <map> <memory>
    <mutex> <numeric> <optional> <random> <set> <span> <string> <thread> <unordered_map> <variant> <vector> <fmt/format.h>)
if(HIPTUNE_PRECOMPILE_HEADERS)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
    add_library(hiptune_precompiled OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    hiptune_configure(hiptune_precompiled)
    target_precompile_headers(hiptune_precompiled PRIVATE ${HIPTUNE_COMMON_HEADERS})
endif()

# hiptune_library(name [LIGHT_OPTIMIZATION] SOURCES ... USES ...): one layer, which links only the layers that it may
# use. LIGHT_OPTIMIZATION is for those that only read flags and write reports, and saves a third of their compile time.
function(hiptune_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "LIGHT_OPTIMIZATION" "" "SOURCES;USES")
    add_library(hiptune_${name} STATIC ${arg_SOURCES})
    hiptune_configure(hiptune_${name})
    if(arg_LIGHT_OPTIMIZATION)
        target_compile_options(hiptune_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
    list(TRANSFORM arg_USES PREPEND hiptune_)
    target_link_libraries(hiptune_${name} PUBLIC ${arg_USES})
endfunction()

# hiptune_program(name SOURCES ... USES ...): those outside test/ are installed.
function(hiptune_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name} ${arg_SOURCES})
    hiptune_configure(${name})
    list(TRANSFORM arg_USES PREPEND hiptune_)
    target_link_libraries(${name} PRIVATE ${arg_USES})
    set_property(GLOBAL APPEND PROPERTY HIPTUNE_PROGRAMS ${name})
endfunction()

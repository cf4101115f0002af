set(HIPTUNE_COMMIT "unknown")
find_package(Git QUIET)
if(Git_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
    execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse --short=12 HEAD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET RESULT_VARIABLE failed)
    if(NOT failed)
        set(HIPTUNE_COMMIT ${head})
    endif()
    if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
    endif()
endif()
set_source_files_properties(run_program.cpp PROPERTIES COMPILE_DEFINITIONS
    "HIPTUNE_VERSION=\"${PROJECT_VERSION}\";HIPTUNE_COMMIT=\"${HIPTUNE_COMMIT}\"")

hiptune_library(command_line LIGHT_OPTIMIZATION SOURCES flag_parser.cpp run_program.cpp USES runtime)
target_link_libraries(hiptune_command_line PRIVATE CLI11::CLI11)

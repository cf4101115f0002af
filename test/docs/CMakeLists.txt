set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(here ${CMAKE_CURRENT_SOURCE_DIR})

# The programs come from the targets, so a new one is walked too and a stale file in bin/ is not.
set(programs hiptune example_transpose)
foreach(folder benchmark benchmark/comparisons)
    get_directory_property(targets DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            list(APPEND programs ${target})
        endif()
    endforeach()
endforeach()

# The manual's C++ blocks become one program. Its source ends in .cc, so that clang-tidy leaves it alone.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cc VERBATIM DEPENDS ${here}/snippets.awk ${pages}
    COMMAND awk -v kind=cpp -v out=snippets.cc -f ${here}/snippets.awk ${pages})
hiptune_program(manual_snippets SOURCES ${CMAKE_CURRENT_BINARY_DIR}/snippets.cc USES autotune fft histogram)
target_include_directories(manual_snippets PRIVATE ${here} ${PROJECT_BINARY_DIR}/shipped)
# An example may leave a variable unused or shadow one. With -O0, the precompiled header could not be used.
target_compile_options(manual_snippets PRIVATE -O1 -w)

set(python "")
if(HIPTUNE_BUILD_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
    set(python ${Python_EXECUTABLE})
endif()

add_test(NAME docs.every_help_has_an_example_with_known_flags COMMAND ${here}/help_test.sh ${bin} ${programs})
add_test(NAME docs.the_commands_run COMMAND ${here}/commands_test.sh ${bin})
add_test(NAME docs.the_c_and_cpp_examples_run COMMAND ${here}/snippets_test.sh ${bin})
add_test(NAME docs.every_other_block_runs_or_has_a_reason COMMAND ${here}/blocks_test.sh ${bin} ${python})
add_test(NAME docs.links_lead_somewhere COMMAND ${here}/links_test.sh ${bin})
add_test(NAME docs.the_plot_shows_geometric_means_of_timed_rows COMMAND ${here}/plot_test.sh ${bin})
add_test(NAME docs.the_layer_check_names_forbidden_includes COMMAND ${here}/layers_test.sh ${bin})
set_tests_properties(docs.the_plot_shows_geometric_means_of_timed_rows PROPERTIES SKIP_RETURN_CODE 77)
set_tests_properties(docs.the_commands_run docs.the_c_and_cpp_examples_run docs.every_other_block_runs_or_has_a_reason
    PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300
    ENVIRONMENT HIPTUNE_TEST_CACHE_DIR=${PROJECT_BINARY_DIR}/test/kernel-cache)

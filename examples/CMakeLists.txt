# As an outside project would, these use only the public headers.
add_executable(example_library library.cpp)
target_link_libraries(example_library PRIVATE hiptune::hiptune)

add_executable(example_transpose transpose.cpp)
target_link_libraries(example_transpose PRIVATE hiptune::autotune)

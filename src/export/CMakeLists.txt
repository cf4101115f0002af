set(headers ${PROJECT_SOURCE_DIR}/include/hiptune)
# The backends embed the preludes too, but only those of the vendors that this build runs on.
hiptune_embed(exported_prelude_hip ${headers}/kernels/prelude_hip.hpp)
hiptune_embed(exported_prelude_cuda ${headers}/kernels/prelude_cuda.hpp)
hiptune_embed(launcher_runtime
    ${headers}/error.hpp ${headers}/detail/launch_list.hpp ${headers}/detail/vendor_runtime.hpp launcher/runtime.hpp)
hiptune_library(export LIGHT_OPTIMIZATION SOURCES architectures.cpp source_text.cpp standalone_file.cpp USES runtime)

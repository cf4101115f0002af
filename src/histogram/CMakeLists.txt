set(kernels ${PROJECT_SOURCE_DIR}/include/hiptune/kernels)
hiptune_embed(histogram_kernels ${kernels}/bfloat16.hpp ${kernels}/histogram_arguments.hpp
    ${kernels}/histogram_binning.hpp ${kernels}/histogram_lookup_binner.hpp
    ${kernels}/histogram_interpolating_binner.hpp ${kernels}/histogram_lanes.hpp ${kernels}/histogram_reading.hpp
    ${kernels}/histogram_bin_cache.hpp ${kernels}/histogram_register_counter.hpp
    ${kernels}/histogram_counters.hpp ${kernels}/histogram_packing.hpp
    ${kernels}/histogram_packed_counters.hpp ${kernels}/histogram_kernels.hpp)
hiptune_embed(histogram_point_kernels ${kernels}/histogram_point_arguments.hpp ${kernels}/histogram_points.hpp
    ${kernels}/histogram_exact_sums.hpp ${kernels}/histogram_weights.hpp)
hiptune_library(histogram
    SOURCES config.cpp cost.cpp level_spacing.cpp plan.cpp point_layout.cpp problem.cpp recent_plans.cpp recording.cpp
        sources.cpp
    USES runtime selection)

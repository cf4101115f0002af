hiptune_library(fft
    SOURCES config.cpp cost_model.cpp decomposition.cpp factorisations.cpp kernel_space.cpp launch_cost.cpp
            launch_delays.cpp launch_space.cpp launch_traits.cpp loaded_program.cpp lookup.cpp outlines.cpp plan.cpp
            planned_step.cpp problem.cpp program.cpp space.cpp
    USES generator runtime tables)

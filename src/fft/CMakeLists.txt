hiptune_library(fft
    SOURCES config.cpp cost_model.cpp factorisations.cpp plan.cpp problem.cpp space.cpp stockham_kernel.cpp
    USES generator runtime tables)

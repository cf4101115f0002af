hiptune_embed(fft_device fft_device.hpp)
hiptune_library(generator
    SOURCES butterfly.cpp exchange.cpp expression_graph.cpp generate.cpp global_access.cpp kernel_body.cpp
            stages.cpp twiddles.cpp unit_root.cpp validate.cpp
    USES text)

hiptune_library(system SOURCES descriptor.cpp files.cpp process.cpp USES text)

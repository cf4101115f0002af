hiptune_library(text SOURCES digest.cpp fail.cpp strings.cpp)

detent_library(input SOURCES device.cpp key.cpp text.cpp time.cpp)

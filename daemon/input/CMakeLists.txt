detent_library(input SOURCES device.cpp text.cpp time.cpp)

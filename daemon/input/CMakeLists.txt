detent_library(input SOURCES connection.cpp device.cpp key.cpp known_models.cpp local_dates.cpp macros.cpp remappers.cpp
  roles.cpp text.cpp time.cpp)
target_link_libraries(detent_input PRIVATE Boost::headers date::date)

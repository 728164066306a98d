cmake_minimum_required(VERSION 3.25)
project(detent VERSION 0.1.0 DESCRIPTION "Health monitoring for mice" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

option(DETENT_TESTS "Build the tests and benchmarks" OFF)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(spdlog 1.10 REQUIRED)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The source package brings the dashboard built, so that it needs neither npm nor a network.
set(dashboard_bundle "${PROJECT_SOURCE_DIR}/webui/prebuilt")
if(NOT EXISTS "${dashboard_bundle}")
  set(dashboard_bundle "${PROJECT_BINARY_DIR}/webui")
endif()

include(cmake/library.cmake)
include(cmake/embed.cmake)

foreach(folder input wear trials recordings store service api http cli)
  add_subdirectory(daemon/${folder})
endforeach()
add_subdirectory(platform)
add_subdirectory(packaging)

if(DETENT_TESTS)
  add_subdirectory(tests)
  include(cmake/tidy.cmake)
endif()

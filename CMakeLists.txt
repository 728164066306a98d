cmake_minimum_required(VERSION 3.25)
project(detent VERSION 0.4.0 DESCRIPTION "Health monitoring for mice, keyboards and controllers" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The project's address, where owners send bug reports. It has none yet. The packages, the manual
# page and the dashboard name it once it is set, here or with -D.
if(NOT DEFINED DETENT_HOMEPAGE)
  set(DETENT_HOMEPAGE "")
endif()
if(NOT DETENT_HOMEPAGE MATCHES "^(https?://[-A-Za-z0-9._~:/%+]+)?$")
  message(FATAL_ERROR "DETENT_HOMEPAGE must be a web address without a query, not \"${DETENT_HOMEPAGE}\"")
endif()

option(DETENT_TESTS "Build the tests and benchmarks" OFF)
option(DETENT_STATIC_RUNTIME "Link the C++ library in, as the packages do" OFF)

find_package(Threads REQUIRED)
if(WIN32)
  include(cmake/windows_libraries.cmake)
else()
  include(cmake/linux_libraries.cmake)
endif()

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
include(cmake/notices.cmake)

foreach(folder input wear repair scoring recordings store service api wiring http cli)
  add_subdirectory(daemon/${folder})
endforeach()
add_subdirectory(platform)
# The memory that Detent holds is mostly its own code. So these folders are compiled for size. Those that
# work through long runs of events or reports are compiled for speed.
foreach(folder api cli desktop devices history http platform store watch wiring)
  target_compile_options(detent_${folder} PRIVATE ${small_code})
endforeach()
if(WIN32)
  add_subdirectory(packaging/windows)
else()
  add_subdirectory(packaging)
endif()

if(DETENT_TESTS)
  add_subdirectory(tests)
  include(cmake/batches.cmake)
endif()

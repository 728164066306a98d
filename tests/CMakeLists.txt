if(WIN32)
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest REQUIRED)
endif()

detent_library(cases SOURCES support/cases.cpp)
target_compile_definitions(detent_cases PRIVATE CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE detent_wiring detent_cases detent_raw_listing GTest::gmock_main)
# The tests' own code has nothing to gain from optimisation, which doubles its time to compile.
target_compile_options(unit_tests PRIVATE -O0)

if(WIN32)
  target_sources(unit_tests PRIVATE windows/platform_test.cpp)
  target_link_libraries(unit_tests PRIVATE detent_platform detent_resources)
  add_executable(windows_hand windows/hand.cpp)
  add_executable(windows_listener windows/listener.cpp)
  return()
endif()

if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  foreach(parser archive recording request text)
    add_executable(fuzz_${parser} fuzz/${parser}.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE detent_wiring)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  endforeach()
  target_sources(fuzz_text PRIVATE ../daemon/http/access.cpp)
else()
  # So that they are linted with the rest.
  foreach(parser archive recording request text)
    detent_library(fuzz_${parser} SOURCES fuzz/${parser}.cpp USES detent_wiring)
  endforeach()
endif()

pkg_check_modules(Evdev REQUIRED IMPORTED_TARGET libevdev libinput)
detent_library(kernel_rig SOURCES kernel/desktop.cpp kernel/devices.cpp kernel/hands.cpp kernel/rig.cpp
  USES detent_http detent_platform PkgConfig::Evdev)

file(GLOB kernel_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" kernel/*_test.cpp)
add_executable(kernel_tests ${kernel_sources})
target_link_libraries(kernel_tests PRIVATE detent_kernel_rig GTest::gmock_main)

target_compile_options(kernel_tests PRIVATE -O0)

add_executable(wear_bench bench/corpus.cpp bench/wear_bench.cpp)
target_link_libraries(wear_bench PRIVATE detent_wear detent_recordings)

add_executable(chatter_bench bench/corpus.cpp bench/halves.cpp bench/typists.cpp bench/chatter_bench.cpp)
target_link_libraries(chatter_bench PRIVATE detent_wear detent_recordings)
add_executable(repair_bench bench/corpus.cpp bench/repair_bench.cpp)
target_link_libraries(repair_bench PRIVATE detent_cases detent_repair detent_recordings)
add_executable(relay_bench bench/relay_bench.cpp)
target_link_libraries(relay_bench PRIVATE detent_kernel_rig)
add_executable(history_bench bench/history_bench.cpp)
target_link_libraries(history_bench PRIVATE detent_wiring)
add_executable(capture_bench bench/capture_bench.cpp)
target_link_libraries(capture_bench PRIVATE detent_kernel_rig)
add_executable(polling_bench bench/polling_bench.cpp)
target_link_libraries(polling_bench PRIVATE detent_kernel_rig)

add_executable(package_tests package/installed_test.cpp)
target_link_libraries(package_tests PRIVATE detent_kernel_rig GTest::gmock_main)
target_compile_options(package_tests PRIVATE -O0)

# The libraries for the MinGW build, from Debian: the header-only ones as installed, and the others
# from their source packages. All is linked statically, so there is no DLL to ship.
enable_language(C)
set(sources "${PROJECT_BINARY_DIR}/sources")
execute_process(COMMAND "${PROJECT_SOURCE_DIR}/packaging/windows/fetch-sources" "${sources}"
  COMMAND_ERROR_IS_FATAL ANY)

# Only these of the host's headers may be seen.
set(headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
foreach(folder boost CLI date nlohmann)
  file(CREATE_LINK "/usr/include/${folder}" "${headers}/${folder}" SYMBOLIC)
endforeach()
foreach(name Boost::headers CLI11::CLI11 date::date nlohmann_json::nlohmann_json)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE "${headers}")
endforeach()

# Building one of Detent's libraries, as the linter does, then builds none of those that it links.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
add_compile_options(-Wa,-mbig-obj)
add_link_options(-static -fstack-protector-strong)

function(built_library name alias)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;HEADERS;DEFINES")
  list(TRANSFORM arg_SOURCES PREPEND "${sources}/")
  list(TRANSFORM arg_HEADERS PREPEND "${sources}/")
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_HEADERS})
  target_compile_definitions(${name} PUBLIC ${arg_DEFINES})
  target_compile_options(${name} PRIVATE -w)
  add_library(${alias} ALIAS ${name})
endfunction()

# The header gets a folder of its own. SQLite's has a file VERSION, which some file systems would give
# for <version>.
add_custom_command(
  OUTPUT "${sources}/sqlite3/sqlite3.c" "${sources}/sqlite3/include/sqlite3.h"
  COMMAND ./configure --quiet
  COMMAND make --silent sqlite3.c
  COMMAND "${CMAKE_COMMAND}" -E copy sqlite3.h include/sqlite3.h
  WORKING_DIRECTORY "${sources}/sqlite3"
  VERBATIM)
built_library(sqlite SQLite::SQLite3 SOURCES sqlite3/sqlite3.c HEADERS sqlite3/include
  DEFINES SQLITE_OMIT_LOAD_EXTENSION)
built_library(hidapi hidapi::hidapi SOURCES hidapi/windows/hid.c HEADERS hidapi/hidapi)
target_compile_options(hidapi PRIVATE -UWIN32_LEAN_AND_MEAN)
built_library(fmt detent_fmt SOURCES fmtlib/src/format.cc HEADERS fmtlib/include)
built_library(spdlog detent_spdlog HEADERS spdlog/include DEFINES SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL
  SOURCES spdlog/src/spdlog.cpp spdlog/src/color_sinks.cpp spdlog/src/file_sinks.cpp
          spdlog/src/stdout_sinks.cpp spdlog/src/async.cpp)
target_link_libraries(spdlog PUBLIC fmt)

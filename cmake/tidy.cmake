# The target `tidy` runs clang-tidy on each source file whose object has changed since it last passed.
find_program(CLANG_TIDY NAMES clang-tidy-16 clang-tidy-17 clang-tidy-18 clang-tidy-19)
if(NOT CLANG_TIDY)
  set(CLANG_TIDY clang-tidy-16) # ./dev lint installs it later
endif()

if(WIN32)
  set(tidy_options ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER tidy_options INCLUDE REGEX "c\\+\\+")
  list(TRANSFORM tidy_options PREPEND --extra-arg=-isystem)
  list(APPEND tidy_options --extra-arg=--target=x86_64-w64-mingw32 --extra-arg=-Qunused-arguments)
endif()

# The path analysis otherwise spends most of a cold run inside the JSON library and Asio.
foreach(word -Xclang -analyzer-config -Xclang max-nodes=15000)
  list(APPEND tidy_options --extra-arg=${word})
endforeach()

function(collect_tidy_stamps folder)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    collect_tidy_stamps("${child}")
  endforeach()

  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    get_target_property(objects ${target} BINARY_DIR)
    if(NOT sources OR (WIN32 AND NOT target STREQUAL "detent_platform"))
      continue() # the rest is checked in the Linux build
    endif()
    list(FILTER sources INCLUDE REGEX "^[^/].*\\.cpp$") # generated files have absolute paths
    foreach(source IN LISTS sources)
      set(object "${objects}/CMakeFiles/${target}.dir/${source}${CMAKE_CXX_OUTPUT_EXTENSION}")
      add_custom_command(
        OUTPUT "${object}.tidy"
        COMMAND "${CLANG_TIDY}" --quiet -p "${PROJECT_BINARY_DIR}"
                ${tidy_options} --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
                "${folder}/${source}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${object}.tidy"
        DEPENDS "${object}" "${PROJECT_SOURCE_DIR}/.clang-tidy"
        COMMENT "clang-tidy ${source}"
        VERBATIM)
      list(APPEND stamps "${object}.tidy")
    endforeach()
  endforeach()
  set(stamps ${stamps} PARENT_SCOPE)
endfunction()

collect_tidy_stamps("${PROJECT_SOURCE_DIR}")
add_custom_target(tidy DEPENDS ${stamps})

# Compiles and lints each target's sources several at a time. Most of the time goes into the libraries'
# headers, which are then read once for each batch. So a name that is private to one file must not be
# used by another file of its target. A plain CMake build compiles each file on its own.
set(files_in_a_batch 7)

# ./dev lint may install it only later, so it is looked for when it is run.
set(CLANG_TIDY "${PROJECT_SOURCE_DIR}/tests/lint/clang-tidy")

if(WIN32)
  set(tidy_options ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER tidy_options INCLUDE REGEX "c\\+\\+")
  list(TRANSFORM tidy_options PREPEND --extra-arg=-isystem)
  list(APPEND tidy_options --extra-arg=--target=x86_64-w64-mingw32 --extra-arg=-Qunused-arguments)
endif()

# The path analysis otherwise spends most of a cold run inside the JSON library and Asio.
foreach(word -Xclang -analyzer-config -Xclang max-nodes=15000 -Wno-unknown-warning-option -fno-caret-diagnostics)
  list(APPEND tidy_options --extra-arg=${word})
endforeach()

# The target `tidy` runs clang-tidy on each batch whose object has changed since it last passed.
function(lint_batch target batch)
  if(WIN32 AND NOT target STREQUAL "detent_platform")
    return() # the rest is checked in the Linux build
  endif()
  cmake_path(GET batch PARENT_PATH folder)
  cmake_path(GET batch FILENAME name)
  if(folder STREQUAL "${PROJECT_BINARY_DIR}/tests")
    # The path analysis takes minutes over GoogleTest's macros.
    list(APPEND tidy_options --checks=-clang-analyzer-*)
  endif()
  set(object "${folder}/CMakeFiles/${target}.dir/${name}${CMAKE_CXX_OUTPUT_EXTENSION}")
  add_custom_command(
    OUTPUT "${object}.tidy"
    COMMAND "${CLANG_TIDY}" --quiet -p "${PROJECT_BINARY_DIR}" "--config-file=${PROJECT_SOURCE_DIR}/.clang-tidy"
            ${tidy_options} "${batch}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${object}.tidy"
    DEPENDS "${object}" "${PROJECT_SOURCE_DIR}/.clang-tidy"
    COMMENT "clang-tidy ${name}"
    VERBATIM)
  set_property(GLOBAL APPEND PROPERTY tidy_stamps "${object}.tidy")
endfunction()

function(batch_target target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_folder ${target} SOURCE_DIR)
  get_target_property(build_folder ${target} BINARY_DIR)
  set(written_by_hand "^[^/].*\\.cpp$") # generated files and libraries have absolute paths
  set(left ${sources})
  list(FILTER left INCLUDE REGEX "${written_by_hand}")
  list(FILTER sources EXCLUDE REGEX "${written_by_hand}")
  if(NOT left)
    return()
  endif()
  # No path of this checkout goes into a batch, so that another checkout finds it in ccache.
  file(RELATIVE_PATH way_to_sources "${build_folder}" "${source_folder}")
  set(number 0)
  while(left)
    math(EXPR number "${number} + 1")
    set(lines "")
    foreach(place RANGE 1 ${files_in_a_batch})
      list(POP_FRONT left source)
      if(source)
        string(APPEND lines "#include \"${way_to_sources}/${source}\"  // NOLINT(bugprone-suspicious-include)\n")
      endif()
    endforeach()
    # Clang's path analysis follows the includes of a file only if it has this name.
    set(batch "${build_folder}/UnifiedSource-${target}-${number}.cpp")
    file(CONFIGURE OUTPUT "${batch}" CONTENT "${lines}")
    # g++ takes an included source file for a header.
    set_source_files_properties("${batch}" TARGET_DIRECTORY ${target} PROPERTIES
      COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    list(APPEND sources "${batch}")
    lint_batch(${target} "${batch}")
  endwhile()
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

function(batch_folder folder)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  list(FILTER children EXCLUDE REGEX "googletest")
  foreach(child IN LISTS children)
    batch_folder("${child}")
  endforeach()
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    batch_target(${target})
  endforeach()
endfunction()

batch_folder("${PROJECT_SOURCE_DIR}")
get_property(stamps GLOBAL PROPERTY tidy_stamps)
add_custom_target(tidy DEPENDS ${stamps})

# Compiles and lints each target's sources several at a time. Most of the time goes into the libraries'
# headers, which are then read once for each batch. So a name that is private to one file must not be
# used by another file of its target. A plain CMake build compiles each file on its own.
set(files_in_a_batch 18)

# The path analysis otherwise spends most of a cold run inside the JSON library and Asio.
set(tidy_flags -Xclang -analyzer-config -Xclang max-nodes=15000
  -Wno-unknown-warning-option -Qunused-arguments -fno-caret-diagnostics)
if(WIN32)
  set(mingw_headers ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER mingw_headers INCLUDE REGEX "c\\+\\+")
  list(TRANSFORM mingw_headers PREPEND -isystem)
  list(APPEND tidy_flags --target=x86_64-w64-mingw32 ${mingw_headers})
endif()

# The target `tidy` lints every batch, and needs none of them built. The script skips what has passed before.
function(lint_batch target batch)
  if(WIN32 AND NOT target STREQUAL "detent_platform")
    return() # the rest is checked in the Linux build
  endif()
  cmake_path(GET batch PARENT_PATH folder)
  cmake_path(GET batch FILENAME name)
  set(checks --checks=)
  if(folder STREQUAL "${PROJECT_BINARY_DIR}/tests")
    # The path analysis takes minutes over GoogleTest's macros.
    set(checks --checks=-clang-analyzer-*)
  endif()
  add_custom_command(
    OUTPUT "${batch}.tidy"
    COMMAND "${PROJECT_SOURCE_DIR}/tests/lint/clang-tidy" "${PROJECT_BINARY_DIR}" "${batch}" ${checks} ${tidy_flags}
    COMMENT "clang-tidy ${name}"
    VERBATIM)
  set_property(GLOBAL APPEND PROPERTY tidy_runs "${batch}.tidy")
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
get_property(tidy_runs GLOBAL PROPERTY tidy_runs)
set_source_files_properties(${tidy_runs} PROPERTIES SYMBOLIC ON)
add_custom_target(tidy DEPENDS ${tidy_runs})

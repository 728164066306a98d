# detent_embed(TARGET HEADER header FUNCTION name FILES file...)
#
# Compiles files into a target. It defines `std::span<const EmbeddedFile> name()`, which the header
# declares; the files keep the order given.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(detent_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;FUNCTION" "FILES")
    string(MAKE_C_IDENTIFIER "${arg_FUNCTION}" stem)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DHEADER=${arg_HEADER}"
              "-DFUNCTION=${arg_FUNCTION}" "-DFILES=${arg_FILES}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${arg_FILES} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    set_source_files_properties("${output}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endfunction()
  return()
endif()

set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE "${path}" size)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"${HEADER}\"

std::span<const detent::EmbeddedFile> ${FUNCTION}() {
  static constexpr detent::EmbeddedFile files[] = {
${entries}  };
  return files;
}
")

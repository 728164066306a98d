# detent.exe opens no console, and so a shell does not wait for it. detent.com is the same program
# for terminals, which pick it first when given "detent".
enable_language(RC)
configure_file(detent.rc.in detent.rc)
add_library(detent_resources OBJECT "${CMAKE_CURRENT_BINARY_DIR}/detent.rc")
set_target_properties(detent_resources PROPERTIES COMPILE_OPTIONS "")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/detent.rc" PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/detent.manifest")

target_link_libraries(detent PRIVATE detent_resources)
target_link_options(detent PRIVATE -mwindows -s)
add_executable(detent_console)
target_link_libraries(detent_console PRIVATE detent_cli detent_resources)
target_link_options(detent_console PRIVATE -s)
set_target_properties(detent_console PROPERTIES OUTPUT_NAME detent SUFFIX .com)

install(TARGETS detent detent_console RUNTIME DESTINATION .)
install(DIRECTORY ../../docs DESTINATION .)
install_notices(. copyright.txt libhidapi-dev mingw-w64-common)

set(stage "${CMAKE_CURRENT_BINARY_DIR}/detent-${PROJECT_VERSION}-windows")
add_custom_target(packages
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${stage}"
  COMMAND "${CMAKE_COMMAND}" --install "${CMAKE_CURRENT_BINARY_DIR}" --prefix "${stage}"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/make-packages" "${stage}" "${PROJECT_SOURCE_DIR}/build/dist"
          "${PROJECT_VERSION}" ${DETENT_HOMEPAGE}
  DEPENDS detent detent_console
  VERBATIM)

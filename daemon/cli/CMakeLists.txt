add_library(detent_cli OBJECT
  analyze.cpp ask.cpp bug_report.cpp terminal_log.cpp daemon_client.cpp data_folder.cpp doctor.cpp full_disk.cpp history.cpp
  logging.cpp main.cpp permit.cpp poll.cpp progress.cpp repair.cpp repair_status.cpp run.cpp
  saved_file.cpp serve.cpp status.cpp terminal.cpp)
target_link_libraries(detent_cli PUBLIC detent_http detent_wiring detent_platform CLI11::CLI11)

add_executable(detent)
target_link_libraries(detent PRIVATE detent_cli)
if(DETENT_STATIC_RUNTIME)
  target_link_options(detent PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
  # This needs glibc 2.36, and makes the table that is read at each start 170 kB smaller.
  target_link_options(detent PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,pack-relative-relocs>)
endif()

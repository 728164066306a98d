add_executable(detent
  analyze.cpp commentary.cpp daemon_client.cpp data_folder.cpp doctor.cpp history.cpp logging.cpp
  main.cpp permit.cpp poll.cpp progress.cpp run.cpp status.cpp terminal.cpp)
target_link_libraries(detent PRIVATE detent_http detent_platform CLI11::CLI11)

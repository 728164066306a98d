detent_library(history
  SOURCES database_file.cpp history.cpp journal.cpp storage_watch.cpp transfer.cpp trends.cpp
  USES detent_runtime detent_store detent_recordings)

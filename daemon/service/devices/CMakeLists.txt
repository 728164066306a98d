detent_library(devices
  SOURCES capture_queue.cpp diagnosis.cpp permits.cpp recognition.cpp registry.cpp remapper_watch.cpp
  USES detent_history)

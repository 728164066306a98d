detent_library(devices
  SOURCES batteries.cpp capture_queue.cpp connection_watch.cpp drop_outs.cpp
          diagnosis.cpp permits.cpp recognition.cpp registry.cpp
  USES detent_history)

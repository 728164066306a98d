detent_library(service
  SOURCES alerts.cpp capture_queue.cpp demo.cpp diagnosis.cpp journal.cpp monitoring.cpp
          preferences.cpp rate_sampler.cpp recognition.cpp registry.cpp remapper_watch.cpp
          results.cpp running_test.cpp services.cpp summary.cpp tray_menu.cpp trends.cpp upkeep.cpp
  USES detent_store detent_trials detent_recordings detent_platform_interfaces)

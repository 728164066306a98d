detent_library(desktop
  SOURCES answer.cpp missing_tray.cpp overview.cpp preferences.cpp reminders.cpp tray_menu.cpp
  USES detent_watch)

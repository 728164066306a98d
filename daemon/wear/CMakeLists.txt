detent_library(wear
  SOURCES press_habits.cpp contact.cpp detector_state.cpp device_wear.cpp filter_advice.cpp judge.cpp
          jump_detector.cpp key_detector.cpp link.cpp outlook.cpp parts.cpp rate.cpp reason.cpp
          reversal.cpp wheel_detector.cpp
  USES detent_input detent_fmt)

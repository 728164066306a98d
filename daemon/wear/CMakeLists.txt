detent_library(wear
  SOURCES contact.cpp detector_state.cpp device_wear.cpp filter_advice.cpp judge.cpp
          jump_detector.cpp key_detector.cpp link.cpp multi_click.cpp outlook.cpp parts.cpp
          press_habits.cpp rate.cpp reason.cpp reversal.cpp wheel_detector.cpp
  USES detent_input detent_fmt)

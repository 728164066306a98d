detent_library(wear
  SOURCES contact.cpp detector_state.cpp device_wear.cpp fault_table.cpp faults.cpp filter_advice.cpp hand_model.cpp judge.cpp
          key_detector.cpp link.cpp multi_click.cpp outlook.cpp parts.cpp press_habits.cpp
          rate.cpp reason.cpp ticks.cpp verdict.cpp wheel_detector.cpp wheel_habits.cpp
  USES detent_input detent_fmt)

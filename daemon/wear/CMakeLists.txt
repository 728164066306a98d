detent_library(wear
  SOURCES button_shapes.cpp connection_detector.cpp
          contact.cpp detector_state.cpp device_wear.cpp fault_table.cpp faults.cpp filter_advice.cpp hand_model.cpp judge.cpp
          key_detector.cpp key_shapes.cpp link.cpp multi_click.cpp outlook.cpp parts.cpp press_habits.cpp
          rate.cpp reason.cpp shape_evidence.cpp shape_rules.cpp ticks.cpp verdict.cpp
          wheel_detector.cpp wheel_habits.cpp wheel_shapes.cpp
  USES detent_input detent_fmt)

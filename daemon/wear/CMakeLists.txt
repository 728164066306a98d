detent_library(wear
  SOURCES device_wear.cpp filter_advice.cpp judge.cpp outlook.cpp parts.cpp rate.cpp reversal.cpp
          wheel_detector.cpp
  USES detent_input)

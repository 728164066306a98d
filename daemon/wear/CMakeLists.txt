detent_library(wear
  SOURCES contact.cpp device_wear.cpp filter_advice.cpp judge.cpp key_detector.cpp outlook.cpp
          parts.cpp rate.cpp reversal.cpp wheel_detector.cpp
  USES detent_input)

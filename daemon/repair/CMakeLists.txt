detent_library(repair SOURCES filter.cpp key_filter.cpp key_trial.cpp plan.cpp switch_filter.cpp trial.cpp wheel_filter.cpp
  USES detent_wear)

detent_library(repair SOURCES filter.cpp key_filter.cpp key_trial.cpp live_filter.cpp plan.cpp reversal_filter.cpp
  remapped_filter.cpp shown_faults.cpp switch_filter.cpp trial.cpp wheel_filter.cpp
  USES detent_wear)

detent_library(analysis
  SOURCES analysis.cpp logged_drop_outs.cpp recorded_controller.cpp repair_trial.cpp
  USES detent_runtime detent_recordings detent_scoring)

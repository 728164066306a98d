detent_library(recordings
  SOURCES detent_csv.cpp fields.cpp line_reader.cpp simulator.cpp wheel_faults.cpp
  USES detent_input fmt::fmt)

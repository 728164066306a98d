detent_library(watch
  SOURCES alerts.cpp device_actions.cpp monitoring.cpp questions.cpp rate_sampler.cpp repairs.cpp
          wheel_silence.cpp part_record.cpp verdicts.cpp
  USES detent_devices detent_scoring)

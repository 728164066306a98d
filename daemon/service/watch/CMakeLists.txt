detent_library(watch
  SOURCES alert_rules.cpp alerts.cpp device_actions.cpp facts.cpp hands_off_input.cpp hands_off_watch.cpp
          kept_relay.cpp monitoring.cpp
          part_facts.cpp questions.cpp rate_sampler.cpp reconciler.cpp repair_record.cpp repair_status.cpp repairs.cpp rest_watch.cpp
          relay_links.cpp relief.cpp repair_checks.cpp repair_needs.cpp rule_watch.cpp
          stutter_watch.cpp verdicts.cpp wheel_silence.cpp
  USES detent_devices detent_scoring)

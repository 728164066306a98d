detent_library(scoring
  SOURCES asked_presses.cpp
          browser_rate.cpp buttons.cpp chatter.cpp checkup_lines.cpp checkup_steps.cpp clicks.cpp
          controller.cpp controller_findings.cpp
          controller_lines.cpp findings.cpp freezes.cpp grid.cpp intention.cpp
          control_acts.cpp hands_off.cpp key_pairs.cpp line.cpp motion_steps.cpp
          polling.cpp press_findings.cpp ranks.cpp
          reaction.cpp rests.cpp ruler.cpp sheet.cpp slips.cpp stick.cpp stick_reach.cpp stick_rest.cpp
          tracking.cpp types.cpp typing.cpp wheel_findings.cpp wheel_score.cpp wheel_scorer.cpp
  USES detent_repair)

detent_library(scoring
  SOURCES asked_presses.cpp
          browser_rate.cpp buttons.cpp chatter.cpp checkup_lines.cpp checkup_steps.cpp clicks.cpp
          controller.cpp controller_lines.cpp findings.cpp freezes.cpp grid.cpp intention.cpp line.cpp
          polling.cpp ranks.cpp
          reaction.cpp rests.cpp sheet.cpp stick.cpp types.cpp typing.cpp wheel_score.cpp wheel_scorer.cpp
  USES detent_repair)

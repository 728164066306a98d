detent_library(hands_on
  SOURCES results.cpp session.cpp
  USES detent_watch)

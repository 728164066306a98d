detent_library(repair SOURCES filter.cpp plan.cpp switch_filter.cpp trial.cpp wheel_filter.cpp USES detent_wear)

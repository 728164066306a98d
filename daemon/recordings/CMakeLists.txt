detent_library(recordings
  SOURCES bug_report.cpp chatter_faults.cpp controller_header.cpp controller_simulator.cpp
          detent_csv.cpp evdev_parser.cpp evemu.cpp evtest.cpp fields.cpp
          hid_recorder.cpp kernel_log.cpp keyd.cpp libinput_debug_events.cpp libinput_record.cpp line_reader.cpp
          mousetester.cpp recording.cpp scanner.cpp shape_faults.cpp simulator.cpp tracks.cpp unusable_logs.cpp wev.cpp
          wheel_faults.cpp xev.cpp
  USES detent_input detent_fmt)
target_link_libraries(detent_recordings PRIVATE Boost::headers)

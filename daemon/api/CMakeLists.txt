detent_library(api
  SOURCES api.cpp body.cpp live.cpp message.cpp sign_in.cpp
          export/entries.cpp export/format.cpp
          routes/alert_routes.cpp routes/checkup_routes.cpp routes/device_routes.cpp
          routes/connection_routes.cpp routes/hands_off_routes.cpp
          routes/hands_on_routes.cpp routes/history_routes.cpp routes/note_routes.cpp
          routes/part_routes.cpp routes/repair_routes.cpp routes/samples.cpp
          routes/settings_routes.cpp routes/status_routes.cpp routes/transfer_routes.cpp
          views/analysis_text.cpp views/analysis_view.cpp views/anonymiser.cpp views/bug_report.cpp
          views/checkup_views.cpp views/metrics.cpp views/reading_views.cpp
          views/result_views.cpp views/spreadsheets.cpp views/views.cpp views/conclusion_view.cpp
          routes/desktop_routes.cpp
  USES detent_analysis detent_desktop detent_hands_on nlohmann_json::nlohmann_json)
target_compile_definitions(detent_api PUBLIC DETENT_VERSION="${PROJECT_VERSION}" DETENT_HOMEPAGE="${DETENT_HOMEPAGE}")

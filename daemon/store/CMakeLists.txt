detent_library(store
  SOURCES alerts.cpp archive.cpp batteries.cpp counts.cpp decisions.cpp device_state.cpp devices.cpp events.cpp
          evidence.cpp findings.cpp import.cpp inventory.cpp judge_text.cpp merge.cpp notes.cpp open.cpp packing.cpp page_reader.cpp recent_writes.cpp recovery.cpp
          repairs.cpp resting_places.cpp results.cpp retention.cpp salvage.cpp source_counts.cpp sqlite.cpp staging.cpp take_back.cpp writer.cpp
  USES detent_wear SQLite::SQLite3 nlohmann_json::nlohmann_json detent_spdlog Threads::Threads)

file(GLOB migrations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/migrations/*.sql")
detent_embed(detent_store HEADER store/open.hpp FUNCTION detent::store::migrations FILES ${migrations})

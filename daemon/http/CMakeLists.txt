detent_library(http SOURCES access.cpp asio_loop.cpp client.cpp pages.cpp server.cpp
  USES detent_api Boost::headers)

include("${PROJECT_SOURCE_DIR}/webui/bundle.cmake")
detent_embed(detent_http HEADER http/pages.hpp FUNCTION detent::http::dashboard_files
  FILES ${dashboard_files})

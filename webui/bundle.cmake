# Builds the dashboard with esbuild, and lists the results in `dashboard_files`.
set(webui "${PROJECT_SOURCE_DIR}/webui")
set(bundle "${dashboard_bundle}")
# other_pages.js is loaded on demand, and chunk.js has what it shares with app.js.
set(bundled "${bundle}/app.js" "${bundle}/app.css" "${bundle}/chunk.js" "${bundle}/other_pages.js")
set(dashboard_files "${webui}/index.html" "${webui}/icon.svg" ${bundled})
if(bundle STREQUAL "${webui}/prebuilt")
  return()
endif()

find_program(NPM npm REQUIRED)
set(packages_installed "${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json")
file(GLOB_RECURSE webui_sources CONFIGURE_DEPENDS "${webui}/src/*")
list(FILTER webui_sources EXCLUDE REGEX "\\.d\\.ts$")

add_custom_command(
  OUTPUT "${packages_installed}"
  COMMAND "${NPM}" ci --ignore-scripts --no-audit --no-fund
  DEPENDS "${PROJECT_SOURCE_DIR}/package-lock.json"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)

# The API's types, for editors and for tsc.
set(api_types "${webui}/src/api/schema.d.ts")
add_custom_command(
  OUTPUT "${api_types}"
  COMMAND "${PROJECT_SOURCE_DIR}/node_modules/.bin/openapi-typescript"
          "${PROJECT_SOURCE_DIR}/docs/openapi.yaml" --output "${api_types}"
  DEPENDS "${packages_installed}" "${PROJECT_SOURCE_DIR}/docs/openapi.yaml"
  VERBATIM)
add_custom_target(api_types DEPENDS "${api_types}")

add_custom_command(
  OUTPUT ${bundled}
  COMMAND "${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild" "app=${webui}/src/main.tsx" --bundle
          --splitting "--chunk-names=[name]" --minify --format=esm --target=es2022 --log-level=warning "--outdir=${bundle}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/node_modules/preact/LICENSE" "${bundle}/licenses/preact.txt"
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/node_modules/uplot/LICENSE" "${bundle}/licenses/uplot.txt"
  DEPENDS "${packages_installed}" "${api_types}" ${webui_sources} "${webui}/tsconfig.json"
  VERBATIM)

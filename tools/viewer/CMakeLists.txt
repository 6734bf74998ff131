# The replay's page, as a library of one function. Without Node the page is empty, and replays are refused.
option(THRONG_BUILD_VIEWER "Bundle the replay viewer, if Node and npm are installed" ON)
find_program(THRONG_NODE node)
find_program(THRONG_NPM npm)

if(NOT (THRONG_BUILD_VIEWER AND THRONG_NODE AND THRONG_NPM))
  message(STATUS "Building without the replay viewer")
  add_library(throng_viewer_page STATIC ../replay/no_viewer_page.cpp)
  return()
endif()

# The two packages that bundling needs go in the build folder, apart from the linters and the browser driver.
foreach(file package.json package-lock.json .npmrc bundle.js)
  configure_file(${file} ${file} COPYONLY)
endforeach()
add_custom_command(
  OUTPUT installed
  COMMAND ${THRONG_NPM} ci --omit=dev --ignore-scripts --prefer-offline --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/package-lock.json
  COMMENT "Installing three.js and esbuild")

file(GLOB sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT viewer_page.cpp
  COMMAND ${THRONG_NODE} bundle.js ${CMAKE_CURRENT_SOURCE_DIR}/src viewer_page.cpp
  DEPENDS installed ${CMAKE_CURRENT_BINARY_DIR}/bundle.js ${sources}
  COMMENT "Bundling the replay viewer")
add_library(throng_viewer_page STATIC viewer_page.cpp)
target_compile_options(throng_viewer_page PRIVATE -Wno-overlength-strings)

find_package(CLI11 REQUIRED)

# What is not timed, which the tests use too.
add_library(throng_report STATIC artwork.cpp chart.cpp markdown.cpp nav_scenes.cpp scenes.cpp stadium.cpp)
target_link_libraries(throng_report PUBLIC throng_tools)

add_executable(
  performance_report
  crowds.cpp
  evacuation.cpp
  features.cpp
  growth.cpp
  hosting.cpp
  ladder.cpp
  main.cpp
  memory.cpp
  nav_bakes.cpp
  nav_crowds.cpp
  queries.cpp)
target_link_libraries(
  performance_report PRIVATE throng_report throng_detour_crowd CLI11::CLI11 $<TARGET_NAME_IF_EXISTS:throng_jolt_crowd>
                             $<TARGET_NAME_IF_EXISTS:throng_bullet_crowd>)
target_compile_definitions(
  performance_report
  PRIVATE THRONG_DOCS="${PROJECT_SOURCE_DIR}/docs" THRONG_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}"
          THRONG_COMMAND="$<TARGET_FILE:throng_command>"
          THRONG_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")
add_dependencies(performance_report throng_command)
# CLI11 and nlohmann-json are slow to compile.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Running a scenario, apart from its files. It is standard C++, so the tests of any build can use it.
add_library(
  throng_simulation STATIC
  import/input_file.cpp
  limits.cpp
  measure/measures.cpp
  measure/people.cpp
  messages.cpp
  scenario/mesh.cpp
  scenario/scenario.cpp
  scenario/stairs.cpp
  scenario/town.cpp
  simulation/backends.cpp
  simulation/controller.cpp
  simulation/exits.cpp
  simulation/ground.cpp
  simulation/journeys.cpp
  simulation/live_level.cpp
  simulation/live_navigation.cpp
  simulation/parties.cpp
  simulation/pooled_space.cpp
  simulation/resuming.cpp
  simulation/roster.cpp
  simulation/saved_run.cpp
  simulation/sharing.cpp
  simulation/simulation.cpp
  simulation/spawner.cpp
  simulation/spawning.cpp
  simulation/taken_space.cpp)
target_link_libraries(throng_simulation PUBLIC throng throng_jobs)
if(NOT THRONG_HAS_COMMAND)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(PNG REQUIRED)
find_package(GEOS 3.10 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(Iconv REQUIRED)
find_path(THRONG_DXFLIB_INCLUDE_DIR dxflib/dl_dxf.h REQUIRED)
find_library(THRONG_DXFLIB dxflib REQUIRED)
option(THRONG_WITH_ASSIMP "Read FBX and Collada, if assimp is found" ON)
if(THRONG_WITH_ASSIMP)
  find_package(assimp QUIET)
endif()

add_subdirectory(viewer)

# Everything but main, so that tests and benchmarks run the same scenes as the command.
add_library(
  throng_tools STATIC
  bake.cpp
  bench.cpp
  import/axes.cpp
  import/drawn_floor.cpp
  import/dxf_curves.cpp
  import/dxf_drawing.cpp
  import/dxf_entities.cpp
  import/dxf_file.cpp
  import/dxf_records.cpp
  import/gltf_buffers.cpp
  import/gltf_draco.cpp
  import/gltf_file.cpp
  import/gltf_loader.cpp
  import/gltf_meshopt.cpp
  import/gltf_model.cpp
  import/json_text.cpp
  import/meshopt_attributes.cpp
  import/obj_file.cpp
  import/plan_geometry.cpp
  import/plan_mesh.cpp
  import/plan_triangles.cpp
  import/plan_walls.cpp
  import/ply_file.cpp
  import/png_file.cpp
  import/polygon.cpp
  import/spawn_file.cpp
  import/stl_file.cpp
  import/table_text.cpp
  import/text_file.cpp
  import/wkt_file.cpp
  import/word_lines.cpp
  input.cpp
  inspect.cpp
  interruption.cpp
  ladder/machine.cpp
  ladder/outcome.cpp
  ladder/rungs.cpp
  navigation/baked_level.cpp
  navigation/island_finder.cpp
  navigation/island_mesh.cpp
  navigation/island_obj.cpp
  navigation/island_report.cpp
  navigation/island_users.cpp
  output/csv_cells.cpp
  output/csv_writer.cpp
  output/never_arrived.cpp
  output/output_file.cpp
  output/output_names.cpp
  output/pedpy_writer.cpp
  output/progress_bar.cpp
  output/rows_in_order.cpp
  output/spread.cpp
  output/summary.cpp
  output/tables.cpp
  replay/character_columns.cpp
  replay/character_reader.cpp
  replay/crowding.cpp
  replay/empty_world.cpp
  replay/film.cpp
  replay/legs.cpp
  replay/markers.cpp
  replay/mesh_log.cpp
  replay/navigation_log.cpp
  replay/packed_frame.cpp
  replay/page_text.cpp
  replay/path_log.cpp
  replay/pooling.cpp
  replay/replay_writer.cpp
  replay/scenery.cpp
  replay/table.cpp
  replay/totals.cpp
  replay/way_finder.cpp
  run.cpp
  runs.cpp
  scenario/building.cpp
  scenario/building_reader.cpp
  scenario/crowd_reader.cpp
  scenario/demo.cpp
  scenario/distribution_reader.cpp
  scenario/drawing_report.cpp
  scenario/drawn_places.cpp
  scenario/goal_reader.cpp
  scenario/json_node.cpp
  scenario/level_file.cpp
  scenario/level_reader.cpp
  scenario/level_survey.cpp
  scenario/navigation_reader.cpp
  scenario/profile_reader.cpp
  scenario/scenario_reader.cpp
  scenario/script_reader.cpp
  scenario/solid_reader.cpp)
# tinygltf must come before Draco, whose Debian build exports another version of it.
target_link_libraries(throng_tools PUBLIC throng_simulation nlohmann_json::nlohmann_json
                      PRIVATE TinyGLTF::TinyGLTF PNG::PNG GEOS::geos_c
                              meshoptimizer::meshoptimizer draco::draco Iconv::Iconv
                              ${THRONG_DXFLIB} throng_viewer_page)
target_include_directories(throng_tools SYSTEM PRIVATE ${THRONG_DXFLIB_INCLUDE_DIR})
if(assimp_FOUND)
  target_sources(throng_tools PRIVATE import/assimp_file.cpp)
  target_link_libraries(throng_tools PRIVATE assimp::assimp)
  target_compile_definitions(throng_tools INTERFACE THRONG_HAS_ASSIMP)
else()
  message(STATUS "Without assimp, the command will not read FBX or Collada")
  target_sources(throng_tools PRIVATE import/no_assimp_file.cpp)
endif()

add_library(throng_command_line STATIC command_line.cpp)
target_link_libraries(throng_command_line PUBLIC throng_tools PRIVATE CLI11::CLI11)

add_executable(throng_command main.cpp)
target_link_libraries(throng_command PRIVATE throng_command_line)
set_target_properties(throng_command PROPERTIES OUTPUT_NAME throng)

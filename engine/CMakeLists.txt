add_library(
  throng_engine STATIC
  host_queries.cpp
  kernels.cpp
  movement/block_stepper.cpp
  movement/depenetration.cpp
  movement/falling.cpp
  movement/floor.cpp
  movement/ground_move.cpp
  movement/placement.cpp
  movement/planes.cpp
  movement/probes.cpp
  movement/step_up.cpp
  movement/walking.cpp
  refusal.cpp
  store/characters.cpp
  store/parameters.cpp
  store/profile.cpp
  world.cpp)
target_include_directories(throng_engine PUBLIC include)
target_link_libraries(throng_engine PUBLIC throng_collision)
throng_add_kernels(throng_engine kernels/motion.cpp)

add_library(throng SHARED api/boundary.cpp api/characters_api.cpp api/fields_api.cpp api/level_api.cpp api/world_api.cpp)
add_library(throng::throng ALIAS throng)
target_include_directories(throng PUBLIC include)
target_link_libraries(throng PRIVATE throng_engine)
target_link_options(throng PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(throng PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_source_files_properties(api/world_api.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

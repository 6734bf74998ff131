add_library(
  throng_engine STATIC
  animation/animator.cpp
  animation/ragdoll.cpp
  baking/baker.cpp
  baking/crossing.cpp
  baking/cutting.cpp
  baking/faces.cpp
  baking/footholds.cpp
  baking/merging.cpp
  baking/open_ground.cpp
  baking/prober.cpp
  baking/surveyor.cpp
  baking/tile.cpp
  crowd/constraints.cpp
  crowd/crowd.cpp
  crowd/gate_queue.cpp
  crowd/gatekeeper.cpp
  crowd/gates.cpp
  crowd/grid.cpp
  crowd/halo.cpp
  crowd/neighbours.cpp
  crowd/strangers.cpp
  errors/refusal.cpp
  events/event_log.cpp
  events/reports.cpp
  events/triggers.cpp
  level/moving_bodies.cpp
  level/surroundings.cpp
  level/volumes.cpp
  movement/clear_spaces.cpp
  movement/cornering.cpp
  movement/crouching.cpp
  movement/crushing.cpp
  movement/depenetration.cpp
  movement/driving.cpp
  movement/ejection.cpp
  movement/escape.cpp
  movement/falling.cpp
  movement/floor.cpp
  movement/free_walking.cpp
  movement/gliding.cpp
  movement/ground_move.cpp
  movement/immersion.cpp
  movement/motion_sources.cpp
  movement/movement.cpp
  movement/nav_walking.cpp
  movement/overhang.cpp
  movement/placement.cpp
  movement/planes.cpp
  movement/probes.cpp
  movement/pushing.cpp
  movement/reports.cpp
  movement/riding.cpp
  movement/scrambling.cpp
  movement/slide.cpp
  movement/step_up.cpp
  movement/surfaces.cpp
  movement/walking.cpp
  movement/wall_sliding.cpp
  navigation/congestion.cpp
  navigation/goal_part.cpp
  navigation/jumps.cpp
  navigation/lattice.cpp
  navigation/linking.cpp
  navigation/marching.cpp
  navigation/markup.cpp
  navigation/nav_mesh.cpp
  navigation/nav_tile.cpp
  navigation/navigator.cpp
  navigation/parties.cpp
  navigation/path.cpp
  navigation/planner.cpp
  navigation/queries.cpp
  navigation/ray.cpp
  navigation/search.cpp
  navigation/seeding.cpp
  navigation/tile_source.cpp
  navigation/time_fields.cpp
  navigation/tracing.cpp
  queries/character_queries.cpp
  queries/character_tree.cpp
  snapshot/bodies.cpp
  snapshot/fingerprint.cpp
  snapshot/migration.cpp
  snapshot/profiles.cpp
  snapshot/record.cpp
  snapshot/saved_bake.cpp
  snapshot/snapshot.cpp
  snapshot/soundness.cpp
  state/character.cpp
  state/characters.cpp
  state/fields.cpp
  state/parameters.cpp
  state/presets.cpp
  state/profile.cpp
  state/sorting.cpp
  steering/arrivals.cpp
  steering/company.cpp
  steering/descent.cpp
  steering/feelers.cpp
  steering/leaping.cpp
  steering/planning.cpp
  steering/right_of_way.cpp
  steering/stalling.cpp
  steering/strolling.cpp
  steering/traveller.cpp
  steering/wayfinder.cpp
  world/block_stepper.cpp
  world/dispatch.cpp
  world/emitter.cpp
  world/host_queries.cpp
  world/world.cpp)
target_include_directories(throng_engine PUBLIC include)
target_link_libraries(throng_engine PUBLIC throng_collision)
throng_add_kernels(throng_engine animation/kernels/animation.cpp crowd/kernels/crowd.cpp
                   movement/kernels/motion.cpp steering/kernels/steering.cpp)

add_library(
  throng ${THRONG_LIBRARY_TYPE}
  api/actions_api.cpp
  api/animation_fields.cpp
  api/bodies_api.cpp
  api/boundary.cpp
  api/characters_api.cpp
  api/crowd_fields.cpp
  api/emitters_api.cpp
  api/field.cpp
  api/fields_api.cpp
  api/gates_api.cpp
  api/host_space.cpp
  api/motions_api.cpp
  api/nav_queries_api.cpp
  api/navigation_api.cpp
  api/prediction_api.cpp
  api/queries_api.cpp
  api/shapes_api.cpp
  api/snapshots_api.cpp
  api/space.cpp
  api/triggers_api.cpp
  api/volumes_api.cpp
  api/world_api.cpp)
add_library(throng::throng ALIAS throng)
# CMake gives a shared library this definition. With it, a static one has the same objects in ccache.
target_compile_definitions(throng PRIVATE throng_EXPORTS)
target_include_directories(throng PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(throng PRIVATE $<BUILD_INTERFACE:throng_engine>)
throng_set_up_library(throng ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(throng PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_definitions(throng PRIVATE THRONG_VERSION="${PROJECT_VERSION}")

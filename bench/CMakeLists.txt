add_library(throng_peer_crowd STATIC peer_crowd.cpp)
target_link_libraries(throng_peer_crowd PUBLIC throng_tools)

# Debian's package has no CMake files.
find_path(THRONG_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(THRONG_RECAST Recast REQUIRED)
find_library(THRONG_DETOUR Detour REQUIRED)
find_library(THRONG_DETOUR_CROWD DetourCrowd REQUIRED)
add_library(throng_detour_crowd STATIC detour/crowd.cpp detour/mesh.cpp)
target_include_directories(throng_detour_crowd SYSTEM PRIVATE ${THRONG_RECAST_INCLUDE})
target_link_libraries(throng_detour_crowd PRIVATE throng_tools ${THRONG_DETOUR_CROWD} ${THRONG_DETOUR} ${THRONG_RECAST})

find_package(Bullet)
if(BULLET_FOUND)
  add_library(throng_bullet_crowd STATIC bullet/crowd.cpp)
  target_include_directories(throng_bullet_crowd SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(throng_bullet_crowd PRIVATE throng_peer_crowd ${BULLET_LIBRARIES})
  target_compile_definitions(throng_bullet_crowd INTERFACE THRONG_HAS_BULLET)
endif()

if(THRONG_JOLT_PREFIX)
  find_package(Jolt REQUIRED PATHS ${THRONG_JOLT_PREFIX} NO_DEFAULT_PATH)
  # conda-forge's package is a Distribution build, but its target asks for the profiler and renderer in Release.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

  add_library(throng_jolt_crowd STATIC jolt/crowd.cpp)
  target_compile_options(throng_jolt_crowd PRIVATE -fno-rtti)
  target_link_libraries(throng_jolt_crowd PRIVATE Jolt::Jolt throng_peer_crowd)
  target_compile_definitions(throng_jolt_crowd INTERFACE THRONG_HAS_JOLT)
  # It needs the newer libstdc++ that lies beside it.
  target_link_directories(throng_jolt_crowd INTERFACE ${THRONG_JOLT_PREFIX}/lib)
endif()

add_subdirectory(pedestrians)
add_subdirectory(report)

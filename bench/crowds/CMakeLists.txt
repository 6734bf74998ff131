find_library(THRONG_DETOUR_CROWD DetourCrowd REQUIRED)

add_executable(crowd_bench detour_crowd.cpp main.cpp)
target_include_directories(crowd_bench SYSTEM PRIVATE ${THRONG_RECAST_INCLUDE})
target_link_libraries(crowd_bench PRIVATE throng_tools throng_engine ${THRONG_DETOUR_CROWD})
if(THRONG_JOLT_PREFIX)
  target_link_libraries(crowd_bench PRIVATE throng_jolt_crowd)
endif()

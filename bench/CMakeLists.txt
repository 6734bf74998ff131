find_package(benchmark REQUIRED)

add_executable(kernel_bench collision_kernels.cpp motion_kernels.cpp)
target_link_libraries(kernel_bench PRIVATE throng_engine throng_tools benchmark::benchmark_main)

add_executable(feature_bench animation.cpp changing_level.cpp)
target_link_libraries(feature_bench PRIVATE throng_tools benchmark::benchmark_main)

add_library(throng_ladder STATIC ladder.cpp)
target_link_libraries(throng_ladder PUBLIC throng_tools benchmark::benchmark)

add_executable(ladder_bench ladder_main.cpp)
target_link_libraries(ladder_bench PRIVATE throng_ladder)

if(THRONG_JOLT_PREFIX)
  find_package(Jolt REQUIRED PATHS ${THRONG_JOLT_PREFIX} NO_DEFAULT_PATH)
  # conda-forge's package is a Distribution build, but its target asks for the profiler and renderer in Release.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

  add_library(throng_jolt_crowd STATIC jolt/crowd.cpp)
  target_compile_options(throng_jolt_crowd PRIVATE -fno-rtti)
  target_link_libraries(throng_jolt_crowd PRIVATE Jolt::Jolt throng_tools)

  add_executable(jolt_bench jolt/main.cpp)
  target_link_libraries(jolt_bench PRIVATE throng_ladder throng_jolt_crowd)
  # It needs the newer libstdc++ that lies beside it.
  target_link_directories(jolt_bench BEFORE PRIVATE ${THRONG_JOLT_PREFIX}/lib)
endif()

add_subdirectory(crowds)
add_subdirectory(pedestrians)

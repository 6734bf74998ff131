find_package(embree REQUIRED)
if(embree_VERSION VERSION_LESS 3.13)
  message(FATAL_ERROR "Throng needs Embree 3.13 or later, but found ${embree_VERSION}")
endif()

add_library(throng_collision STATIC cell_cache.cpp kernels.cpp level.cpp mesh.cpp sweeper.cpp)
target_link_libraries(throng_collision PUBLIC throng_jobs throng_simd PRIVATE embree)
set_source_files_properties(level.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_EMBREE_MAJOR=${embree_VERSION_MAJOR})
throng_add_kernels(throng_collision kernels/narrow_phase.cpp)

add_library(
  throng_collision STATIC
  body.cpp
  box_index.cpp
  cell_cache.cpp
  cell_filling.cpp
  interior.cpp
  kernels.cpp
  level.cpp
  shapes/box_tree.cpp
  shapes/heightfield.cpp
  shapes/hull.cpp
  shapes/mesh.cpp
  shapes/shape.cpp
  shapes/solids.cpp
  shapes/swath.cpp
  sweeper.cpp)
target_link_libraries(throng_collision PUBLIC throng_jobs throng_simd)
if(THRONG_STANDALONE)
  target_sources(throng_collision PRIVATE shapes/plain_builder.cpp)
else()
  find_package(embree REQUIRED)
  if(embree_VERSION VERSION_LESS 3.13)
    message(FATAL_ERROR "Throng needs Embree 3.13 or later, but found ${embree_VERSION}")
  endif()
  target_sources(throng_collision PRIVATE shapes/embree_builder.cpp)
  target_link_libraries(throng_collision PRIVATE embree)
  target_compile_definitions(throng_collision PRIVATE THRONG_EMBREE_MAJOR=${embree_VERSION_MAJOR})
endif()
throng_add_kernels(throng_collision kernels/narrow_phase.cpp)

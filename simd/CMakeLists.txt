# Asking for a version would match one major version only.
find_package(xsimd REQUIRED)
if(xsimd_VERSION VERSION_LESS 8)
  message(FATAL_ERROR "Throng needs xsimd 8 or later, but found ${xsimd_VERSION}")
endif()

add_library(throng_lanes INTERFACE)
target_link_libraries(throng_lanes INTERFACE xsimd)

add_library(throng_simd STATIC backend.cpp)

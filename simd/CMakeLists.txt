add_library(throng_lanes INTERFACE)
if(THRONG_XSIMD_DIR)
  # Only that folder is shown to the compiler, since a cross compiler must not see the headers beside it.
  file(COPY ${THRONG_XSIMD_DIR}/xsimd DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_include_directories(throng_lanes SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
else()
  # Asking for a version would match one major version only.
  find_package(xsimd REQUIRED)
  if(xsimd_VERSION VERSION_LESS 8)
    message(FATAL_ERROR "Throng needs xsimd 8 or later, but found ${xsimd_VERSION}")
  endif()
  target_link_libraries(throng_lanes INTERFACE xsimd)
endif()

add_library(throng_simd STATIC backend.cpp)
# Debian's target also names a library that does not exist.
target_include_directories(throng_simd SYSTEM PRIVATE $<TARGET_PROPERTY:throng_lanes,INTERFACE_INCLUDE_DIRECTORIES>)

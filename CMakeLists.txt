cmake_minimum_required(VERSION 3.22)
project(
  throng
  VERSION 0.1.0
  DESCRIPTION "Batched character movement"
  LANGUAGES C CXX)

option(THRONG_BUILD_TOOLS "Build the throng command" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
set(THRONG_JOLT_PREFIX "" CACHE PATH "Where Jolt 5 is installed, to benchmark against it")

include(cmake/toolchain.cmake)
include(cmake/kernels.cmake)

add_subdirectory(simd)
add_subdirectory(jobs)
add_subdirectory(collision)
add_subdirectory(engine)
if(THRONG_BUILD_TOOLS OR THRONG_BUILD_TESTS OR THRONG_BUILD_BENCH)
  add_subdirectory(tools)
endif()
if(THRONG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(THRONG_BUILD_BENCH)
  add_subdirectory(bench)
endif()

# How every target of the project is compiled. Nothing here reaches a host that links the library.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(THRONG_CCACHE ccache)
  if(THRONG_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${THRONG_CCACHE})
  endif()
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Headers cost more to compile than the sources do, so sources share translation units.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

include_directories(${PROJECT_SOURCE_DIR})

# The same bits everywhere need every operation rounded as written, whatever flags the host adds.
if(MSVC)
  add_compile_options(/fp:precise /permissive- /Zc:preprocessor /utf-8 /bigobj /W3 /wd4068)
  add_compile_definitions(NOMINMAX)
  set(THRONG_FLAGS_avx2 /arch:AVX2)
  set(THRONG_FLAGS_avx512 /arch:AVX512)
  return()
endif()
# A host that names no build type and no optimisation would otherwise get an engine many times slower.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  add_compile_options(-O3)
endif()
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${THRONG_WERROR}>:-Werror>)

set(THRONG_FLAGS_of_kernels -O3)
set(THRONG_FLAGS_sse4 -msse4.2 -mpopcnt)
# The tuning adds no instructions. Without it GCC 12 copies wide values in 16-byte pieces, and then waits to read
# them whole.
set(THRONG_FLAGS_avx2 -mavx2 -mbmi -mbmi2 -mtune=skylake-avx512)
set(THRONG_FLAGS_avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mbmi -mbmi2)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely about its own std::string (bug 105329), and the undefined operands in its AVX-512 header.
  add_compile_options(-Wno-restrict)
  list(APPEND THRONG_FLAGS_avx512 -Wno-uninitialized -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
  # It takes the sources that a unity build includes for headers.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND WIN32)
  # It does not align the stack for the AVX registers that it spills (bug 54412).
  list(APPEND THRONG_FLAGS_of_kernels -Wa,-muse-unaligned-vector-move)
  add_compile_options(-Wa,-mbig-obj)
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
endif()

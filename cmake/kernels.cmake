# Compiles kernel sources once for each backend. simd/backend.h chooses among them at run time.

set(THRONG_ISAS scalar)
if(EMSCRIPTEN)
  list(APPEND THRONG_ISAS wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND THRONG_ISAS sse4 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND THRONG_ISAS neon)
endif()

set(THRONG_FLAGS_scalar -DTHRONG_ISA_SCALAR)

# Kernels are optimised even in Debug. Otherwise xsimd's inline functions are emitted, and the linker may hand one
# backend's copy to another.
function(throng_add_kernels library)
  foreach(isa IN LISTS THRONG_ISAS)
    set(objects ${library}_${isa})
    add_library(${objects} OBJECT ${ARGN})
    set_target_properties(${objects} PROPERTIES UNITY_BUILD OFF)
    target_compile_definitions(${objects} PRIVATE THRONG_ISA=${isa})
    target_compile_options(${objects} PRIVATE ${THRONG_FLAGS_of_kernels} ${THRONG_FLAGS_${isa}})
    target_link_libraries(${objects} PRIVATE throng_lanes)
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${objects}>)
    set_property(GLOBAL APPEND PROPERTY THRONG_KERNEL_OBJECTS $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

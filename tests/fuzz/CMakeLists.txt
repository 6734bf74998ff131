# Each NAME_fuzzer.cpp is a program, and corpus/NAME holds the inputs that it starts from. Under the `fuzz` preset it
# is libFuzzer's. In any other build it only replays those inputs.

add_library(throng_fuzz_main INTERFACE)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_link_options(throng_fuzz_main INTERFACE -fsanitize=fuzzer)
else()
  add_library(throng_fuzz_replay STATIC replay.cpp)
  # The time is spent in the libraries, so quick compiling matters more here.
  target_compile_options(throng_fuzz_replay PUBLIC -O0)
  target_link_libraries(throng_fuzz_main INTERFACE throng_fuzz_replay)
endif()

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzzer.cpp)
foreach(source IN LISTS sources)
  string(REPLACE _fuzzer.cpp "" name ${source})
  add_executable(${name}_fuzzer ${source})
  target_link_libraries(${name}_fuzzer PRIVATE throng throng_fuzz_main)
  add_dependencies(fuzzers ${name}_fuzzer)
  file(GLOB inputs CONFIGURE_DEPENDS corpus/${name}/*)
  if(NOT inputs)
    message(FATAL_ERROR "${source} needs at least one input in corpus/${name}")
  endif()
  add_test(NAME fuzz_${name} COMMAND ${name}_fuzzer ${inputs})
endforeach()

# The targets that read files need the command's code. The others need only the library.
add_library(throng_fuzz_readers OBJECT readers/sandbox.cpp)
target_link_libraries(throng_fuzz_readers PUBLIC throng_tools throng_fuzz_main)
if(NOT TARGET throng_fuzz_replay)
  target_sources(throng_fuzz_readers PRIVATE readers/number_mutator.cpp readers/third_party.cpp)
  set_target_properties(throng_fuzz_readers PROPERTIES UNITY_BUILD OFF)
endif()
foreach(name assimp dxf gltf obj ply saved_run scenario small_readers stl)
  target_link_libraries(${name}_fuzzer PRIVATE throng_fuzz_readers)
endforeach()
find_package(ZLIB REQUIRED)
target_link_libraries(small_readers_fuzzer PRIVATE ZLIB::ZLIB)

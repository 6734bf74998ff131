# It needs only the library, so that other toolchains can build it without the tools' dependencies.
find_package(Threads REQUIRED)

add_executable(golden main.cpp rig.cpp scenes.cpp yard.cpp)
target_link_libraries(golden PRIVATE throng Threads::Threads)
target_compile_options(golden PRIVATE -O1)
# Debian's TBB is not built for ThreadSanitizer, which would take its hand-overs for races.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_compile_definitions(golden PRIVATE THRONG_TRIES_TBB=false)
else()
  target_compile_definitions(golden PRIVATE THRONG_TRIES_TBB=true)
endif()
add_test(NAME golden COMMAND golden ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)

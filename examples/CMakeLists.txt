# Each is built and run as a test.
function(throng_add_example source)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE throng::throng ${ARGN})
  add_test(NAME example_${name} COMMAND ${name})
endfunction()

throng_add_example(walk.c)
set_tests_properties(example_walk PROPERTIES PASS_REGULAR_EXPRESSION "walked 517 cm")
throng_add_example(crowd.c)
set_tests_properties(example_crowd PROPERTIES PASS_REGULAR_EXPRESSION "^10000 characters walked")
throng_add_example(rollback.cpp)
throng_add_example(horde.cpp)

find_package(Bullet MODULE REQUIRED)
throng_add_example(bullet_crates.cpp ${BULLET_LIBRARIES})
target_include_directories(bullet_crates SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE throng::throng)
add_test(NAME example_walk COMMAND walk)
set_tests_properties(example_walk PROPERTIES PASS_REGULAR_EXPRESSION "walked 517 cm")

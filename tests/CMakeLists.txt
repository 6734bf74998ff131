find_package(GTest REQUIRED)

add_library(throng_test_support STATIC support/oracle.cpp support/scenes.cpp)
target_link_libraries(throng_test_support PUBLIC throng_tools GTest::gtest_main)

# Each folder is one program.
foreach(folder movement)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE throng_test_support)
  # The time is spent in the libraries, so quick compiling matters more here.
  target_compile_options(${folder}_test PRIVATE -O0)
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
endforeach()

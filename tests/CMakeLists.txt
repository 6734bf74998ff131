find_package(GTest REQUIRED)

add_library(throng_test_support STATIC support/command.cpp support/oracle.cpp support/scenes.cpp support/stage.cpp)
target_link_libraries(throng_test_support PUBLIC throng_tools GTest::gmock_main)
target_compile_definitions(throng_test_support PUBLIC THRONG_COMMAND="$<TARGET_FILE:throng_command>")
add_dependencies(throng_test_support throng_command)

# Each folder is one program.
function(throng_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE throng_test_support ${ARGN})
  target_compile_definitions(${folder}_test PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The time is spent in the libraries, so quick compiling matters more here.
  target_compile_options(${folder}_test PRIVATE -O0)
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
endfunction()

throng_add_tests(animation)
find_package(TBB REQUIRED)
find_package(embree REQUIRED)
throng_add_tests(api TBB::tbb embree)
target_compile_definitions(api_test PRIVATE THRONG_EMBREE_MAJOR=${embree_VERSION_MAJOR})
throng_add_tests(allocation TBB::tbb ${CMAKE_DL_LIBS})
target_sources(allocation_test PRIVATE allocation/calls.cpp allocation/heap.cpp allocation/trial.cpp)
throng_add_tests(collision)
throng_add_tests(compatibility throng_engine)
throng_add_tests(crowd)
throng_add_tests(gameplay)
throng_add_tests(movement throng_engine)
throng_add_tests(navigation throng_trips)
target_sources(navigation_test PRIVATE navigation/course.cpp navigation/plays.cpp)
add_subdirectory(fuzz)
add_subdirectory(golden)
add_subdirectory(soak)
find_package(PNG REQUIRED)
throng_add_tests(tools PNG::PNG ZLIB::ZLIB)
# The longest start first, so that none runs alone at the end.
set_tests_properties(movement navigation PROPERTIES COST 3)
set_tests_properties(allocation api tools PROPERTIES COST 2)
if(THRONG_BUILD_BENCH)
  throng_add_tests(bench throng_report)
  throng_add_tests(pedestrians throng_pedestrians)
endif()

# Only other builds compile these. This gives the linter their flags.
add_library(throng_only_linted OBJECT EXCLUDE_FROM_ALL ../tools/replay/no_viewer_page.cpp
                                      fuzz/readers/number_mutator.cpp fuzz/readers/third_party.cpp packages/crowd.c)
target_link_libraries(throng_only_linted PRIVATE throng_tools)

add_subdirectory(binary)
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/source/check_layers ${PROJECT_SOURCE_DIR})

# In headless Chromium. `./dev test` installs what it needs.
if(THRONG_BUILD_VIEWER AND THRONG_NODE AND THRONG_NPM)
  add_test(NAME viewer COMMAND ${THRONG_NPM} test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/viewer)
  set_tests_properties(viewer PROPERTIES COST 3 ENVIRONMENT THRONG=$<TARGET_FILE:throng_command>)
endif()

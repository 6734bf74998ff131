if(THRONG_GTEST_SOURCE)
  set(INSTALL_GTEST OFF)
  set(BUILD_SHARED_LIBS OFF)
  add_subdirectory(${THRONG_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL)
  set_target_properties(gtest gmock gmock_main PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS "-O0;-w")
  add_library(throng_gtest ALIAS gmock_main)
else()
  find_package(GTest REQUIRED)
  add_library(throng_gtest ALIAS GTest::gmock_main)
endif()

add_library(throng_test_support STATIC support/oracle.cpp support/scenes.cpp support/stage.cpp)
target_link_libraries(throng_test_support PUBLIC throng_simulation throng_gtest)

# These need the command and its readers, Embree or oneTBB, or a call of POSIX.
set(not_standalone "api/(determinism|hosting|limits|snapshot)|saved_run|crowd/command|navigation/trips")

# Each folder is one program.
function(throng_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(THRONG_STANDALONE)
    list(FILTER sources EXCLUDE REGEX "(${not_standalone})_test.cpp$")
  endif()
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE throng_test_support ${ARGN})
  target_compile_definitions(${folder}_test PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The time is spent in the libraries, so quick compiling matters more here.
  target_compile_options(${folder}_test PRIVATE -O0)
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
endfunction()

throng_add_tests(animation)
throng_add_tests(api)
throng_add_tests(collision)
throng_add_tests(compatibility throng_engine)
throng_add_tests(crowd)
throng_add_tests(gameplay)
throng_add_tests(movement throng_engine)
throng_add_tests(navigation)
target_sources(navigation_test PRIVATE navigation/course.cpp navigation/plays.cpp)
add_subdirectory(binary)
add_subdirectory(golden)
if(THRONG_STANDALONE)
  return()
endif()

target_sources(throng_test_support PRIVATE support/command.cpp)
target_link_libraries(throng_test_support PUBLIC throng_tools)
target_compile_definitions(throng_test_support PUBLIC THRONG_COMMAND="$<TARGET_FILE:throng_command>")
add_dependencies(throng_test_support throng_command)
find_package(TBB REQUIRED)
find_package(embree REQUIRED)
target_link_libraries(api_test PRIVATE TBB::tbb embree)
target_compile_definitions(api_test PRIVATE THRONG_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(navigation_test PRIVATE throng_trips)
throng_add_tests(allocation TBB::tbb ${CMAKE_DL_LIBS})
target_sources(allocation_test PRIVATE allocation/calls.cpp allocation/heap.cpp allocation/trial.cpp)
add_subdirectory(fuzz)
add_subdirectory(soak)
add_executable(prediction_server web/server.cpp)
target_link_libraries(prediction_server PRIVATE throng)
find_package(PNG REQUIRED)
find_package(meshoptimizer REQUIRED)
throng_add_tests(tools PNG::PNG ZLIB::ZLIB meshoptimizer::meshoptimizer)
# Draco is linked through throng_tools alone, which puts it after tinygltf.
find_package(draco REQUIRED)
target_include_directories(tools_test SYSTEM PRIVATE $<TARGET_PROPERTY:draco::draco,INTERFACE_INCLUDE_DIRECTORIES>)
if(THRONG_BUILD_MPI)
  throng_add_tests(mpi)
  target_compile_definitions(mpi_test PRIVATE THRONG_MPI_COMMAND="$<TARGET_FILE:throng_mpi>")
  add_dependencies(mpi_test throng_mpi)
  # Ranks wait for each other by spinning.
  set_tests_properties(mpi PROPERTIES RUN_SERIAL ON)
endif()
# The longest start first, so that none runs alone at the end.
set_tests_properties(movement navigation PROPERTIES COST 3)
set_tests_properties(allocation api tools PROPERTIES COST 2)
if(THRONG_BUILD_BENCH)
  throng_add_tests(bench throng_report)
  throng_add_tests(pedestrians throng_pedestrians)
endif()

# Only other builds compile these. This gives the linter their flags.
add_library(throng_only_linted OBJECT EXCLUDE_FROM_ALL ../tools/replay/no_viewer_page.cpp
                                      ../tools/import/no_assimp_file.cpp
                                      fuzz/readers/number_mutator.cpp fuzz/readers/third_party.cpp packages/crowd.c
                                      ../collision/shapes/plain_builder.cpp ../jobs/no_threads.cpp
                                      ../bindings/js/progress.cpp)
target_link_libraries(throng_only_linted PRIVATE throng_tools)

add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/source/check_layers ${PROJECT_SOURCE_DIR})

# One walk-through installs the library, which the sanitizers' builds cannot.
find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND AND THRONG_INSTALL)
  set(check_docs ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/source/check_docs.py)
  add_test(NAME docs_links COMMAND ${check_docs} links)
  add_test(NAME docs_parameters COMMAND ${check_docs} parameters)
  foreach(page game-loop evacuation benchmark)
    add_test(NAME docs_${page} COMMAND ${check_docs} follow ${page}.md ${PROJECT_BINARY_DIR})
  endforeach()
endif()

# In headless Chromium. `./dev test` installs what it needs.
if(THRONG_BUILD_VIEWER AND THRONG_NODE AND THRONG_NPM)
  add_test(NAME viewer COMMAND ${THRONG_NPM} test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/viewer)
  set_tests_properties(viewer PROPERTIES COST 3 ENVIRONMENT THRONG=$<TARGET_FILE:throng_command>)
endif()

find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_library(throng_soak STATIC crowd_episode.cpp director.cpp episode.cpp judge.cpp level.cpp pairs.cpp pieces.cpp
                               profiles.cpp recall.cpp solid.cpp umpire.cpp venue.cpp worlds.cpp)
target_link_libraries(throng_soak PUBLIC throng GTest::gtest)

add_library(throng_trips STATIC trips/plots.cpp trips/report.cpp trips/run.cpp trips/site.cpp trips/trial.cpp)
target_link_libraries(throng_trips PUBLIC throng_test_support Threads::Threads)
target_compile_options(throng_trips PRIVATE -O0)

add_executable(soak main.cpp)
target_link_libraries(soak PRIVATE throng_soak throng_trips CLI11::CLI11 Threads::Threads)
# The time is spent in the engine and the judge, so quick compiling matters more in these.
set_source_files_properties(level.cpp main.cpp pieces.cpp profiles.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)

add_test(NAME soak_run COMMAND soak --steps 4e5 --threads 1 --twin-every 3)
add_test(NAME soak_crowds COMMAND soak --crowds --seed 100 --steps 3e5 --threads 1 --twin-every 3)

add_executable(soak_test findings_test.cpp judge_test.cpp pairs_test.cpp traps_test.cpp ../support/oracle.cpp)
target_link_libraries(soak_test PRIVATE throng_soak GTest::gtest_main)
target_compile_options(soak_test PRIVATE -O0)
add_test(NAME soak_cases COMMAND soak_test --gtest_brief=1)

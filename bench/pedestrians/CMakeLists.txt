find_package(CLI11 REQUIRED)

add_library(throng_pedestrians STATIC crowds.cpp densities.cpp flows.cpp individuals.cpp trial.cpp)
target_link_libraries(throng_pedestrians PUBLIC throng_tools)

add_executable(pedestrian_standards main.cpp)
target_link_libraries(pedestrian_standards PRIVATE throng_pedestrians CLI11::CLI11)

# Nothing here is timed, so quick compiling matters more.
target_compile_options(pedestrian_standards PRIVATE -O0)

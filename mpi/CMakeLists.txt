# Only MPI's C interface is used.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
# Debian has it as a part of Trilinos. It must have been built with the same MPI.
find_path(THRONG_ZOLTAN_INCLUDE zoltan.h PATH_SUFFIXES trilinos REQUIRED)
find_library(THRONG_ZOLTAN_LIBRARY NAMES zoltan trilinos_zoltan REQUIRED)

# It joins a world to its peers below the public API, so it holds the library's code itself.
add_executable(throng_mpi communicator.cpp main.cpp partition.cpp shared_world.cpp $<TARGET_OBJECTS:throng>)
target_include_directories(throng_mpi SYSTEM PRIVATE ${THRONG_ZOLTAN_INCLUDE})
target_link_libraries(throng_mpi PRIVATE throng_command_line throng_engine ${THRONG_ZOLTAN_LIBRARY} MPI::MPI_CXX)
set_target_properties(throng_mpi PROPERTIES OUTPUT_NAME throng-mpi)

// `throng-mpi`: the command line of `throng run`, on every rank.
#include <fstream>
#include <iostream>

#include "mpi/communicator.h"
#include "tools/command_line.h"

int main(int argc, char** argv) {
  // A worker thread may ask the other ranks for characters, but only one does at a time.
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &support);
  int status = throng::tools::Failure::kOther;
  {
    throng::mpi::Communicator everyone(MPI_COMM_WORLD, throng::mpi::fair_threads_in(MPI_COMM_WORLD));
    // All the ranks come to the same words, so one says them.
    std::ofstream nowhere("/dev/null");
    std::streambuf* const out = everyone.rank() > 0 ? std::cout.rdbuf(nowhere.rdbuf()) : std::cout.rdbuf();
    std::streambuf* const err = everyone.rank() > 0 ? std::cerr.rdbuf(nowhere.rdbuf()) : std::cerr.rdbuf();
    if (support >= MPI_THREAD_SERIALIZED) {
      status = throng::tools::run_command_line(argc, argv, &everyone);
    } else {
      std::cerr << "throng: this MPI was built without support for threads\n";
    }
    std::cout.rdbuf(out);
    std::cerr.rdbuf(err);
  }
  MPI_Finalize();
  return status;
}

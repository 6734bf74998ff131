// A cluster's operations, as MPI's collective calls.
//
// Every operation begins with the same call, in which each rank gives a short header. A rank that has failed
// can thus take part in whichever comes next, and tell the others there.
#pragma once

#include <mpi.h>

#include "tools/simulation/cluster.h"

namespace throng::mpi {

// What one rank has done so far.
struct Traffic {
  std::uint64_t bytes_sent = 0, bytes_received = 0;
  std::uint64_t messages = 0;  // that it sent to one rank, and that were not empty
  std::uint64_t collective_calls = 0;
};

class Communicator : public tools::Cluster {
 public:
  // It frees any but MPI_COMM_WORLD.
  Communicator(MPI_Comm comm, std::uint32_t fair_threads);
  ~Communicator() override;

  jobs::Bytes gather(std::span<const std::byte> own) override;
  jobs::List<jobs::Bytes> exchange(jobs::List<jobs::Bytes> parcels) override;

  std::unique_ptr<tools::Regions> share(World& world) override;
  std::unique_ptr<Cluster> split(std::size_t team) override;
  tools::Failure fail(const tools::Failure& own) override;
  [[nodiscard]] std::uint32_t fair_threads() const override { return fair_threads_; }

  // For collective calls of another library's, which `work(comm)` makes once no rank is known to have failed.
  template <class Work>
  void lend(Work work) {
    begin({});
    work(comm_);
    is_midway_ = false;
  }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

 private:
  struct Header {
    std::int32_t failure;  // an exit status, or 0
    std::uint32_t size;    // of what the rank has to give
    std::byte start[56];   // all of that, if it fits
  };

  // Throws if any rank has failed. Otherwise the operation is under way.
  void begin(const Header& own);
  void hear_failure(std::size_t rank, const char* own_message);

  MPI_Comm comm_;
  std::uint32_t fair_threads_;
  std::vector<Header> headers_;
  bool is_midway_ = false;
  std::optional<tools::Failure> failure_;
  Traffic traffic_;
};

// The cores that this rank may use, or its part of them if the machine's other ranks may use them too.
// Collective.
std::uint32_t fair_threads_in(MPI_Comm comm);

}  // namespace throng::mpi

#include "mpi/communicator.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <thread>

#include "jobs/own_threads.h"
#include "mpi/shared_world.h"

namespace throng::mpi {
namespace {

// MPI's own errors end the job, as its default handler has it.
std::size_t ask(int (*what)(MPI_Comm, int*), MPI_Comm comm) {
  int number = 0;
  what(comm, &number);
  return static_cast<std::size_t>(number);
}

int checked_count(std::size_t bytes) {
  if (bytes > INT_MAX) throw std::length_error("over 2 GiB would pass between ranks at once; use more ranks");
  return static_cast<int>(bytes);
}

// Of parts that lie one after another. The last is the end.
std::vector<int> starts_of(std::span<const int> counts) {
  std::vector<int> starts{0};
  for (const int count : counts)
    starts.push_back(
        checked_count(static_cast<std::size_t>(starts.back()) + static_cast<std::size_t>(count)));
  return starts;
}

}  // namespace

std::uint32_t fair_threads_in(MPI_Comm comm) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const std::size_t part = std::thread::hardware_concurrency() / ask(MPI_Comm_size, machine);
  MPI_Comm_free(&machine);
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(part, 1, jobs::OwnThreads::process_limit()));
}

Communicator::Communicator(MPI_Comm comm, std::uint32_t fair_threads)
    : Cluster(ask(MPI_Comm_rank, comm), ask(MPI_Comm_size, comm)),
      comm_(comm),
      fair_threads_(fair_threads),
      headers_(size()) {}

Communicator::~Communicator() {
  if (comm_ != MPI_COMM_WORLD) MPI_Comm_free(&comm_);
}

void Communicator::begin(const Header& own) {
  if (failure_) throw tools::Failure(*failure_);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, headers_.data(), sizeof own, MPI_BYTE, comm_);
  ++traffic_.collective_calls;
  traffic_.bytes_sent += sizeof own;
  traffic_.bytes_received += (size() - 1) * sizeof own;
  is_midway_ = true;
  const auto failed =
      std::ranges::find_if(headers_, [](const Header& header) { return header.failure != 0; });
  if (failed == headers_.end() || own.failure != 0) return;
  hear_failure(static_cast<std::size_t>(failed - headers_.begin()), "");
  throw tools::Failure(failure_.value());
}

void Communicator::hear_failure(std::size_t rank, const char* own_message) {
  std::string message = own_message;
  message.resize(headers_[rank].size);
  MPI_Bcast(message.data(), static_cast<int>(message.size()), MPI_CHAR, static_cast<int>(rank), comm_);
  failure_.emplace(headers_[rank].failure, message);
  is_midway_ = false;
}

tools::Failure Communicator::fail(const tools::Failure& own) {
  // The others are in a call that has no way to hear of it.
  if (is_midway_) {
    std::fprintf(stderr, "throng: %s\n", own.what());
    MPI_Abort(MPI_COMM_WORLD, own.status);
  }
  if (!failure_) {
    begin({own.status, static_cast<std::uint32_t>(std::strlen(own.what())), {}});
    const auto first =
        std::ranges::find_if(headers_, [](const Header& header) { return header.failure != 0; });
    hear_failure(static_cast<std::size_t>(first - headers_.begin()), own.what());
  }
  return failure_.value();
}

jobs::Bytes Communicator::gather(std::span<const std::byte> own) {
  Header header{0, static_cast<std::uint32_t>(checked_count(own.size())), {}};
  if (own.size() <= sizeof header.start) std::ranges::copy(own, header.start);
  begin(header);
  jobs::Bytes all;
  if (std::ranges::max(headers_, {}, &Header::size).size <= sizeof header.start) {
    for (const Header& each : headers_) all.insert(all.end(), each.start, each.start + each.size);
  } else {
    std::vector<int> counts;
    for (const Header& each : headers_) counts.push_back(static_cast<int>(each.size));
    const std::vector<int> starts = starts_of(counts);
    all.resize(static_cast<std::size_t>(starts.back()));
    MPI_Allgatherv(own.data(), counts[rank()], MPI_BYTE, all.data(), counts.data(), starts.data(), MPI_BYTE,
                   comm_);
    ++traffic_.collective_calls;
    traffic_.bytes_sent += own.size();
    traffic_.bytes_received += all.size() - own.size();
  }
  is_midway_ = false;
  return all;
}

jobs::List<jobs::Bytes> Communicator::exchange(jobs::List<jobs::Bytes> parcels) {
  std::vector<int> out_counts(size()), in_counts(size());
  for (std::size_t other = 0; other < size(); ++other)
    out_counts[other] = other == rank() ? 0 : checked_count(parcels[other].size());
  begin({0, static_cast<std::uint32_t>(std::ranges::max(out_counts)), {}});
  if (std::ranges::max(headers_, {}, &Header::size).size > 0) {
    MPI_Alltoall(out_counts.data(), 1, MPI_INT, in_counts.data(), 1, MPI_INT, comm_);
    ++traffic_.collective_calls;
    traffic_.bytes_sent += (size() - 1) * sizeof(int);
    traffic_.bytes_received += (size() - 1) * sizeof(int);
  }
  jobs::List<jobs::Bytes> received(size());
  std::swap(received[rank()], parcels[rank()]);
  std::vector<MPI_Request> requests;
  requests.reserve(2 * size());
  for (std::size_t other = 0; other < size(); ++other) {
    if (in_counts[other] > 0) received[other].resize(static_cast<std::size_t>(in_counts[other]));
  }
  for (std::size_t other = 0; other < size(); ++other) {
    const int peer = static_cast<int>(other);
    if (in_counts[other] > 0)
      MPI_Irecv(received[other].data(), in_counts[other], MPI_BYTE, peer, 0, comm_, &requests.emplace_back());
    if (out_counts[other] > 0)
      MPI_Isend(parcels[other].data(), out_counts[other], MPI_BYTE, peer, 0, comm_, &requests.emplace_back());
    traffic_.messages += out_counts[other] > 0 ? 1U : 0U;
    traffic_.bytes_sent += static_cast<std::size_t>(out_counts[other]);
    traffic_.bytes_received += static_cast<std::size_t>(in_counts[other]);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  is_midway_ = false;
  return received;
}

std::unique_ptr<tools::Regions> Communicator::share(World& world) {
  return std::make_unique<SharedWorld>(*world.get(), *this);
}

std::unique_ptr<tools::Cluster> Communicator::split(std::size_t team) {
  MPI_Comm part = MPI_COMM_NULL;
  lend([&](MPI_Comm comm) { MPI_Comm_split(comm, static_cast<int>(team), 0, &part); });
  return std::make_unique<Communicator>(part, fair_threads_);
}

}  // namespace throng::mpi

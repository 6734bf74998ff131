// What a run needs when several processes share it. mpi/ provides these; `throng` itself has neither.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <throng/throng.hpp>

#include "jobs/peers.h"
#include "simd/vector.h"
#include "tools/messages.h"

namespace throng::tools {

// One world, divided among the ranks. Which rank holds a character changes no result.
class Regions {
 public:
  Regions() = default;
  Regions(const Regions&) = delete;
  Regions& operator=(const Regions&) = delete;
  virtual ~Regions() = default;

  // Collective. Draws the borders so that each region has as many of the ranks' places.
  virtual void divide(std::span<const Vec3d> places) = 0;
  [[nodiscard]] virtual std::size_t rank_at(const Vec3d& place) const = 0;

  // Gives characters that were just added the ids that they would have in one process.
  virtual void name(World::Characters characters, std::span<const std::uint32_t> ids,
                    std::uint64_t next_id) = 0;
  // The value that throng_sample_as has at this index.
  [[nodiscard]] virtual double draw(throng_distribution_kind kind, const throng_distribution& distribution,
                                    std::uint64_t seed, std::uint64_t index) const = 0;

  struct Move {
    throng_character character;
    std::size_t rank;
  };
  // Collective, before each step. It may draw the borders anew. None if no rank is to hand anyone over.
  virtual std::optional<std::vector<Move>> plan_moves() = 0;
  virtual void pack(throng_character character, jobs::Bytes& parcel) = 0;
  // Adds the character at the front of `parcel`, and drops its bytes.
  virtual throng_character admit(std::span<const std::byte>& parcel) = 0;

  // Collective. The handles that they have in the snapshot that the ranks' pieces make.
  virtual std::vector<throng_character> saved_handles(World::Characters characters) = 0;
  // Takes this rank's part of the snapshot that `read(offset, bytes)` gives. Returns the handle that each of
  // its characters had there, in order of index. A refusal names the file.
  virtual std::vector<throng_character> restore(
      const std::string& file, std::uint64_t size,
      const std::function<void(std::uint64_t, std::span<std::byte>)>& read) = 0;

  // Collective. Lines for the closing text, on the balance and the traffic so far.
  virtual std::string describe() = 0;
};

class Cluster : public jobs::Peers {
 public:
  // `world` must be empty, and outlive them.
  virtual std::unique_ptr<Regions> share(World& world) = 0;
  // Collective. The ranks that give the same number become a cluster, in their order.
  virtual std::unique_ptr<Cluster> split(std::size_t team) = 0;
  // A rank that fails calls this in place of its next collective call. That call throws on the others, which
  // then come here too. All get the failure of the lowest rank that had one, and can make no more calls.
  virtual Failure fail(const Failure& own) = 0;
  // The threads that leave the other ranks on this machine as many cores.
  [[nodiscard]] virtual std::uint32_t fair_threads() const = 0;

 protected:
  using Peers::Peers;
};

}  // namespace throng::tools

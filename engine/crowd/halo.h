// The published rows that one process needs of its peers' characters, which are called ghosts.
//
// Before a tick, each asks for all within a margin of its own characters. How far they will look is not known
// until they move. So a search that goes beyond the margin waits there and then for the rest, and no process
// ends its tick until all have what they asked for. The margin thus decides only how often that happens.
#pragma once

#include <mutex>
#include <unordered_map>

#include "collision/box_index.h"
#include "engine/crowd/grid.h"
#include "jobs/peers.h"

namespace throng::engine {

struct Ghost {
  PublishedRow row;
  float pace = 0;
};

// By place: first a process's own characters, then the ghosts, then the latecomers of this tick.
struct PublishedRows {
  std::vector<PublishedRow> rows;
  std::vector<Outline> outlines;
  std::vector<float> paces;

  void set(std::size_t place, const Ghost& ghost);
};

class Halo {
 public:
  Halo(jobs::Peers& peers, PublishedRows& published) : peers_(peers), published_(published) {}

  // The next margin will be at least this (cm).
  void expect_reach(float reach);

  struct Own {
    std::size_t blocks;
    float widest_radius, fastest_pace;
  };
  // Before a tick. A ghost keeps its place in the list for as long as it stays, and the gaps have no role.
  std::span<const Ghost> exchange(const Own& own, jobs::Scheduler& scheduler);
  // Of the whole world, as of that call.
  [[nodiscard]] float fastest_pace() const { return fastest_pace_; }
  // Once the ghosts are published. Rows must not move during a tick, so this sets addresses aside.
  void await_latecomers(std::size_t population);

  // Any thread may call these two during a tick.
  [[nodiscard]] bool covers(const Cylinder& cylinder) const { return asked_.contains(box_of(cylinder)); }
  // Calls `take(place)` for at least the latecomers in the cylinder.
  template <class Take>
  void search_beyond(const Cylinder& cylinder, Take take) {
    const std::scoped_lock lock(fetching_);
    fetch(box_of(cylinder));
    latecomers_.for_each_overlapping(box_of(cylinder),
                                     [&](std::uint32_t number) { take(first_late_ + number); });
  }

  // After this process's blocks. Returns whether there were latecomers, whose rows are now gone.
  bool end_tick();

 private:
  // All the boxes here are flat.
  static collision::Box box_of(const Cylinder& cylinder) {
    const Vec3f across = Vec3f{1, 1, 0} * max(cylinder.radius, cylinder.sight);
    return {cylinder.centre.level() - across, cylinder.centre.level() + across};
  }

  struct Request {
    collision::Box wanted, known;
  };

  void bound_blocks(std::size_t blocks, jobs::Scheduler& scheduler);
  jobs::List<Ghost> serve(std::span<const Request> requests);
  void seat(std::span<const Ghost> arrivals);
  void fetch(const collision::Box& box);

  jobs::Peers& peers_;
  PublishedRows& published_;
  float margin_ = 300;  // cm; at first, enough for people on foot
  float widest_radius_ = 0, fastest_pace_ = 0;
  jobs::List<collision::Box> block_bounds_;  // of the feet
  collision::Box bounds_ = collision::kNowhere, asked_ = collision::kNowhere;
  jobs::List<Ghost> ghosts_;
  std::unordered_map<CharacterId, std::uint32_t> seats_;  // among those

  std::mutex fetching_;  // guards what follows, and the margin
  collision::Box fetched_ = collision::kNowhere;
  collision::BoxIndex latecomers_;
  std::uint32_t first_late_ = 0;
};

}  // namespace throng::engine

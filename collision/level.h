// The triangles of a world, and the broad phase over them. Embree only nominates: none of its arithmetic,
// which differs between versions and CPUs, reaches a result.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "collision/mesh.h"

namespace throng::jobs {
class Scheduler;
}

namespace throng::collision {

struct Candidate {
  std::uint64_t order;  // by body, then by triangle: the order that breaks ties
  const Triangle* triangle;
  const Box* box;
};

// After commit(), any number of threads may call the const members at once.
class Level {
 public:
  Level();
  ~Level();
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;

  // Returns the body's number. Queries see it after the next commit().
  std::uint32_t add(Mesh mesh);

  void commit(jobs::Scheduler& scheduler);

  // Appends the triangles whose boxes overlap `box`, in no fixed order.
  void nominate(const Box& box, std::vector<Candidate>& found) const;

  // True only if nothing overlaps `box`. Stops at the first triangle near it, so large boxes are cheap.
  [[nodiscard]] bool is_surely_empty(const Box& box) const;

  // The host's number for a triangle, within its body.
  [[nodiscard]] std::uint32_t source_of(const Triangle& triangle) const;

 private:
  struct Embree;
  std::unique_ptr<Embree> embree_;
  std::vector<Mesh> bodies_;
};

// Sorts into the level's order and drops repeats.
void put_in_order(std::vector<Candidate>& candidates);

}  // namespace throng::collision

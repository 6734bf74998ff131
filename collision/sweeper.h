// Answers batches of queries. One for each thread, since it owns the scratch memory.
#pragma once

#include <span>
#include <vector>

#include "collision/cell_cache.h"
#include "collision/kernels.h"
#include "collision/level.h"

namespace throng::collision {

// Everything that a query can hit.
struct Scenery {
  const Level* fixed;
  const Level* moving;  // numbered from kFirstMovingBody
  CellCache* cells;     // of the fixed level; without them, every query goes to Embree

  [[nodiscard]] const Level& level_of(std::uint32_t body) const {
    return body < kFirstMovingBody ? *fixed : *moving;
  }
  [[nodiscard]] const Body& body(std::uint32_t id) const { return level_of(id)[id]; }
};

class Sweeper {
 public:
  Sweeper(const Scenery& scenery, simd::Backend backend);

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }

  // A query's answer depends on that query and the scenery alone.
  // `Answer` is Hit or Plumbs.
  template <class Answer>
  void run(std::span<const Query> queries, Answer* answers);

 private:
  const Cell* cell_for(const Query& query, const Box& box);
  void cull(const Cell& cell, const Box& box, const Filter& filter, std::uint32_t index);
  void nominate(const Level& level, const Query& query, std::uint32_t index, bool is_line);
  void nominate_along(const Level& level, const Query& query, float from, float to, bool is_line);
  Pair* room_for(std::size_t more);
  template <class Answer>
  void decide(const Query* queries, Answer* answers);

  Scenery scenery_;
  const Kernels* kernels_;
  Candidates candidates_;
  std::vector<Pair> pairs_;
  std::vector<Pair> stage_lists_;
  std::size_t pair_count_ = 0;
};

}  // namespace throng::collision

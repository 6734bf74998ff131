// Answers batches of queries. One for each thread, since it owns the scratch memory.
#pragma once

#include <span>
#include <vector>

#include "collision/cell_cache.h"
#include "collision/kernels.h"
#include "collision/level.h"

namespace throng::collision {

class Sweeper {
 public:
  // Without `cells`, every query goes to Embree.
  Sweeper(const Level& level, CellCache* cells, simd::Backend backend);

  // A query's answer depends on that query and the level alone.
  void run(std::span<const Query> queries, Hit* hits);

 private:
  void nominate(const Query& query, std::uint32_t index);
  const Cell* cell_for(const Query& query, const Box& box);
  void nominate_along(const Query& query, float from, float to);
  Pair* room_for(std::size_t more);
  void decide(const Query* queries, Hit* hits);

  const Level* level_;
  CellCache* cells_;
  const Kernels* kernels_;
  std::vector<Candidate> candidates_;
  std::vector<Pair> pairs_;
  std::vector<Pair> stage_lists_;
  std::size_t pair_count_ = 0;
};

}  // namespace throng::collision

// Answers batches of queries. One for each thread, since it owns the scratch memory.
#pragma once

#include <functional>
#include <span>

#include "collision/cell_cache.h"
#include "collision/kernels.h"
#include "collision/level.h"
#include "collision/pair_store.h"
#include "simd/prefetcher.h"

namespace throng::collision {

// Everything that a query can hit.
struct Scenery {
  const Level* fixed;
  const Level* moving;  // numbered from kFirstMovingBody
  CellCache* cells;     // of the fixed level; without them, every query goes to the shapes' trees

  [[nodiscard]] const Level& level_of(std::uint32_t body) const {
    return body < kFirstMovingBody ? *fixed : *moving;
  }
  [[nodiscard]] const Body& body(std::uint32_t id) const { return level_of(id)[id]; }

  // Calls `visit(id)` for each body that `filter` admits and whose reach overlaps `box`, in no fixed order.
  template <class Visit>
  void for_each_near(const Box& box, const Filter& filter, Visit visit) const {
    for (const Level* level : {fixed, moving}) {
      level->for_each_near(box, [&](std::uint32_t id) {
        if (filter.admits(id, (*level)[id].traits().layer_bit)) visit(id);
      });
    }
  }
};

// A box into which no moving body reaches, or only one.
struct Clearing {
  Box box;
  std::uint32_t body;  // or kNoBody
};

class Sweeper {
 public:
  Sweeper(const Scenery& scenery, simd::Backend backend);

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }

  // A query's answer depends on that query and the scenery alone.
  // `Answer` is Hit or Plumbs.
  template <class Answer>
  void run(std::span<const Query> queries, Answer* answers);

  // Looks for the free region at the end of each of at most Run::kCapacity strides. Returns a bit for each
  // that has one, and is sure to miss the fixed level. It needs cells. `bare`, unless null, gets a bit for
  // each that is. `walls`, unless null, has for each stride the upright face that it slides along.
  std::uint64_t survey(std::span<const Query> strides, FreeRegion* const* regions,
                       std::uint64_t* bare = nullptr, const Triangle* const* walls = nullptr);

  // Until the next call, each asker has this clearing. It only saves time.
  void assume_clear(std::span<const Asker> askers, const Clearing* clearings) {
    clear_askers_ = askers;
    clearings_ = clearings;
  }
  // As Level::for_each_near, of the moving bodies. The asker's filter plays no part.
  template <class Visit>
  void for_each_moving_near(const Asker& asker, const Box& box, Visit visit) const {
    const Clearing* clearing = clearing_around(asker, box);
    if (clearing == nullptr) return scenery_.moving->for_each_near(box, visit);
    if (clearing->body != kNoBody && scenery_.moving->reach_of(clearing->body).overlaps(box))
      visit(clearing->body);
  }

  // Starts to fetch what a query of this asker's will soon read.
  static void prefetch(const Asker& asker) {
#pragma GCC unroll 8
    for (std::ptrdiff_t line = -6; line < 2; ++line)
      simd::prefetch(reinterpret_cast<const char*>(asker.recent) + line * simd::kCacheLine);
  }

 private:
  // Bits for the queries of a run that culling does not serve.
  struct Exceptions {
    std::uint64_t without_cell = 0;
    std::uint64_t with_filter = 0;
  };

  [[nodiscard]] const Clearing* clearing_around(const Asker& asker, const Box& box) const {
    const Asker* first = clear_askers_.data();
    if (std::less()(&asker, first) || !std::less()(&asker, first + clear_askers_.size())) return nullptr;
    const Clearing& clearing = clearings_[&asker - first];
    return clearing.box.contains(box) ? &clearing : nullptr;
  }
  Exceptions find_cells(const Query* queries);
  std::size_t cull(const Query* queries, std::size_t from, std::uint64_t with_filter);
  template <class Answer>
  void nominate_the_rest(std::span<const Query> queries, std::size_t index, bool has_cell);
  // Adds pairs for the query of that number. It returns the horizon, which is no less than `least`.
  float nominate_sweep(const Query& query, std::uint32_t number, bool of_fixed, bool of_moving, float least);
  void add_candidates(std::uint32_t number);
  void decide(const Query* queries, Hit* hits);
  void decide(const Query* queries, Plumbs* plumbs);
  void look_farther(const Query& query, Doubt doubt, Hit& hit);

  Scenery scenery_;
  const Kernels* kernels_;
  std::span<const Asker> clear_askers_;
  const Clearing* clearings_ = nullptr;
  Candidates candidates_;
  jobs::List<Doubt> doubts_;  // by query; empty until one of a batch has a horizon
  CellDraft draft_;
  PairStore pairs_;
  Run run_{};
  Survey survey_{};
};

}  // namespace throng::collision

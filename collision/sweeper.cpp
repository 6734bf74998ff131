#include "collision/sweeper.h"

#include <algorithm>
#include <utility>

namespace throng::collision {
namespace {

// Pairs are decided once this many have gathered, so that they and their triangles stay in cache. It is no
// limit: the lists grow to hold all of one query's pairs.
constexpr std::size_t kPairsPerRound = 1024;

// A longer sweep's box would hold mostly what it passes far from, so it is nominated in pieces.
constexpr float kLongestPiece = 250;

// The kernels' error grows with the length of a sweep.
constexpr float kMarginPerLength = 1e-6F;

constexpr std::size_t kLineBytes = 64;
constexpr std::size_t kMostPrefetchedBytes = 12 * kLineBytes;

void prefetch_entries(const Cell& cell) {
  const std::size_t bytes = std::min(Cell::bytes_for(cell.count), kMostPrefetchedBytes);
  for (std::size_t at = kLineBytes; at < bytes; at += kLineBytes)
    __builtin_prefetch(reinterpret_cast<const char*>(&cell) + at);
}

}  // namespace

Sweeper::Sweeper(const Scenery& scenery, simd::Backend backend)
    : scenery_(scenery), kernels_(&collision_kernels(backend)) {}

// A run of queries takes each stage together, so that their cache misses overlap.
template <class Answer>
void Sweeper::run(std::span<const Query> queries, Answer* answers) {
  constexpr bool kIsLine = std::is_same_v<Answer, Hit>;
  const bool has_moving = !scenery_.moving->empty();
  pair_count_ = 0;
  for (std::size_t first = 0; first < queries.size(); first += BoxColumns::kCapacity) {
    const std::span run = queries.subspan(first, std::min(BoxColumns::kCapacity, queries.size() - first));
    BoxColumns boxes;
    const Cell* cells[BoxColumns::kCapacity] = {};
    if (scenery_.cells != nullptr) {
      for (const Query& query : run) __builtin_prefetch(query.asker->recent);
      kernels_->bound(run.data(), run.size(), boxes);
      for (std::size_t i = 0; i < run.size(); ++i) {
        cells[i] = cell_for(run[i], boxes[i]);
        if (cells[i] != nullptr) prefetch_entries(*cells[i]);
      }
    }
    for (std::size_t i = 0; i < run.size(); ++i) {
      const auto index = static_cast<std::uint32_t>(first + i);
      const Filter& filter = run[i].asker->filter;
      answers[index].miss();
      if (cells[i] != nullptr) {
        cull(*cells[i], boxes[i], filter, index);
      } else if (filter.sees_fixed()) {
        nominate(*scenery_.fixed, run[i], index, kIsLine);
      }
      const Box* clear = run[i].asker->clear_of_moving;
      const bool is_clear =
          !has_moving || (cells[i] != nullptr && clear != nullptr && clear->contains(boxes[i]));
      if (!is_clear && filter.sees_moving()) nominate(*scenery_.moving, run[i], index, kIsLine);
      if (pair_count_ >= kPairsPerRound) decide(queries.data(), answers);
    }
  }
  if (pair_count_ > 0) decide(queries.data(), answers);
}

inline const Cell* Sweeper::cell_for(const Query& query, const Box& box) {
  if (length_squared(query.delta) > square(kLongestPiece) || !query.asker->filter.sees_fixed())
    return nullptr;
  const Cell*& recent = query.asker->recent;
  if (recent == nullptr || !recent->reach.contains(box))
    recent = scenery_.cells->find(query.rough_origin(), box, candidates_);
  return recent;
}

inline void Sweeper::cull(const Cell& cell, const Box& box, const Filter& filter, std::uint32_t index) {
  Pair* const pairs = room_for(cell.count);
  Pair* end = pairs + kernels_->cull(cell, box, index, pairs);
  if ((cell.layers & filter.ignored_layers) != 0) {
    end = std::remove_if(pairs, end, [&](const Pair& pair) {
      return !filter.admits(pair.triangle->body, scenery_.body(pair.triangle->body).traits().layer_bit);
    });
  }
  pair_count_ += static_cast<std::size_t>(end - pairs);
}

void Sweeper::nominate(const Level& level, const Query& query, std::uint32_t index, bool is_line) {
  candidates_.found.clear();
  nominate_along(level, query, 0, 1, is_line);
  if (candidates_.found.empty()) return;
  candidates_.put_in_order();
  Pair* pairs = room_for(candidates_.found.size());
  for (const Candidate& candidate : candidates_.found) *pairs++ = {candidate.triangle, index, 0};
  pair_count_ += candidates_.found.size();
}

void Sweeper::nominate_along(const Level& level, const Query& query, float from, float to, bool is_line) {
  const float whole = length(query.delta);
  const Box box = swept_box(query.rough_origin(), query.radius, query.axis, query.delta * from,
                            query.delta * to, kQueryMargin + kMarginPerLength * whole);
  if (!is_line || (to - from) * whole <= max(kLongestPiece, query.radius)) {
    level.nominate(box, query.asker->filter, candidates_);
  } else if (!level.is_surely_empty(box)) {
    nominate_along(level, query, from, (from + to) / 2, true);
    nominate_along(level, query, (from + to) / 2, to, true);
  }
}

inline Pair* Sweeper::room_for(std::size_t more) {
  const std::size_t needed = pair_count_ + more + simd::kMaxLanes;
  if (needed > pairs_.size()) {
    const std::size_t size = 2 * std::max(needed, kPairsPerRound);
    stage_lists_.resize(3 * size);
    pairs_.resize(size);
  }
  return pairs_.data() + pair_count_;
}

template <class Answer>
void Sweeper::decide(const Query* queries, Answer* answers) {
  Pair* scratch = stage_lists_.data();
  const std::size_t size = pairs_.size();
  const PairLists lists{pairs_.data(), std::exchange(pair_count_, 0), scratch, scratch + size,
                        scratch + 2 * size};
  if constexpr (std::is_same_v<Answer, Hit>) {
    kernels_->decide(queries, lists, answers);
  } else {
    kernels_->decide_plumbs(queries, lists, answers);
  }
}

template void Sweeper::run(std::span<const Query>, Hit*);
template void Sweeper::run(std::span<const Query>, Plumbs*);

}  // namespace throng::collision

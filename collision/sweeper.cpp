#include "collision/sweeper.h"

#include <algorithm>

namespace throng::collision {
namespace {

// Pairs are decided once this many have gathered, so that they and their triangles stay in cache. It is no
// limit: the lists grow to hold all of one query's pairs.
constexpr std::size_t kPairsPerRound = 1024;

// A longer sweep's box would hold mostly what it passes far from, so it is nominated in pieces.
constexpr float kLongestPiece = 250;

// Covers the slack of rays, and the kernels' error along a sweep.
constexpr float kBoxMargin = 0.02F;
constexpr float kBoxMarginPerLength = 1e-6F;

constexpr std::size_t kPrefetchAhead = 6;
constexpr std::size_t kPrefetchLines = 6;
constexpr std::size_t kLineBytes = 64;

Box box_around(const Query& query, const Vec3f& from, const Vec3f& to, float margin) {
  const float r = query.radius;
  return Box{query.rough_origin() + min(from, to) - Vec3f{r, r, r},
             query.rough_origin() + max(from, to) + Vec3f{r, r, r + query.axis}}
      .padded(margin);
}

void prefetch_cell(const Query& query) {
  if (query.recent == nullptr || *query.recent == nullptr) return;
  const auto* cell = reinterpret_cast<const char*>(*query.recent);
  for (std::size_t line = 0; line < kPrefetchLines; ++line) __builtin_prefetch(cell + line * kLineBytes);
}

}  // namespace

Sweeper::Sweeper(const Level& level, CellCache* cells, simd::Backend backend)
    : level_(&level), cells_(cells), kernels_(&collision_kernels(backend)) {}

void Sweeper::run(std::span<const Query> queries, Hit* hits) {
  pair_count_ = 0;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    if (i + kPrefetchAhead < queries.size()) prefetch_cell(queries[i + kPrefetchAhead]);
    hits[i].miss();
    nominate(queries[i], static_cast<std::uint32_t>(i));
    if (pair_count_ >= kPairsPerRound) decide(queries.data(), hits);
  }
  if (pair_count_ > 0) decide(queries.data(), hits);
}

void Sweeper::nominate(const Query& query, std::uint32_t index) {
  if (length_squared(query.delta) <= square(kLongestPiece)) {
    const Box box = box_around(query, {}, query.delta, kBoxMargin);
    if (const Cell* cell = cell_for(query, box)) {
      pair_count_ += kernels_->cull(*cell, box, index, room_for(cell->count));
      return;
    }
  }
  candidates_.clear();
  nominate_along(query, 0, 1);
  put_in_order(candidates_);
  Pair* pairs = room_for(candidates_.size());
  for (const Candidate& candidate : candidates_) *pairs++ = {candidate.triangle, index, 0};
  pair_count_ += candidates_.size();
}

const Cell* Sweeper::cell_for(const Query& query, const Box& box) {
  if (cells_ == nullptr) return nullptr;
  if (query.recent == nullptr) return cells_->find(query.rough_origin(), box, candidates_);
  const Cell*& recent = *query.recent;
  if (recent == nullptr || !recent->reach.contains(box))
    recent = cells_->find(query.rough_origin(), box, candidates_);
  return recent;
}

void Sweeper::nominate_along(const Query& query, float from, float to) {
  const float whole = length(query.delta);
  const Box box =
      box_around(query, query.delta * from, query.delta * to, kBoxMargin + kBoxMarginPerLength * whole);
  if ((to - from) * whole <= max(kLongestPiece, query.radius)) {
    level_->nominate(box, candidates_);
  } else if (!level_->is_surely_empty(box)) {
    nominate_along(query, from, (from + to) / 2);
    nominate_along(query, (from + to) / 2, to);
  }
}

Pair* Sweeper::room_for(std::size_t more) {
  const std::size_t needed = pair_count_ + more + simd::kMaxLanes;
  if (needed > pairs_.size()) {
    const std::size_t size = 2 * std::max(needed, kPairsPerRound);
    stage_lists_.resize(3 * size);
    pairs_.resize(size);
  }
  return pairs_.data() + pair_count_;
}

void Sweeper::decide(const Query* queries, Hit* hits) {
  Pair* scratch = stage_lists_.data();
  const std::size_t size = pairs_.size();
  kernels_->decide(queries, {pairs_.data(), pair_count_, scratch, scratch + size, scratch + 2 * size}, hits);
  pair_count_ = 0;
}

}  // namespace throng::collision

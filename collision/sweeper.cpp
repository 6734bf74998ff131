#include "collision/sweeper.h"

#include <algorithm>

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

Sweeper::Sweeper(const Level& level, CellCache* cells, simd::Backend backend)
    : level_(&level), cells_(cells), kernels_(&collision_kernels(backend)) {}

// A run of queries takes each stage together, so that their cache misses overlap.
void Sweeper::run(std::span<const Query> queries, Hit* hits) {
  pair_count_ = 0;
  for (std::size_t first = 0; first < queries.size(); first += BoxColumns::kCapacity) {
    const std::span run = queries.subspan(first, std::min(BoxColumns::kCapacity, queries.size() - first));
    BoxColumns boxes;
    const Cell* cells[BoxColumns::kCapacity] = {};
    if (cells_ != nullptr) {
      for (const Query& query : run) __builtin_prefetch(query.recent == nullptr ? nullptr : *query.recent);
      kernels_->bound(run.data(), run.size(), boxes);
      for (std::size_t i = 0; i < run.size(); ++i) {
        cells[i] = cell_for(run[i], boxes[i]);
        if (cells[i] != nullptr) prefetch_entries(*cells[i]);
      }
    }
    for (std::size_t i = 0; i < run.size(); ++i) {
      const auto index = static_cast<std::uint32_t>(first + i);
      hits[index].miss();
      if (cells[i] != nullptr) {
        pair_count_ += kernels_->cull(*cells[i], boxes[i], index, room_for(cells[i]->count));
      } else {
        nominate(run[i], index);
      }
      if (pair_count_ >= kPairsPerRound) decide(queries.data(), hits);
    }
  }
  if (pair_count_ > 0) decide(queries.data(), hits);
}

void Sweeper::nominate(const Query& query, std::uint32_t index) {
  candidates_.clear();
  nominate_along(query, 0, 1);
  put_in_order(candidates_);
  Pair* pairs = room_for(candidates_.size());
  for (const Candidate& candidate : candidates_) *pairs++ = {candidate.triangle, index, 0};
  pair_count_ += candidates_.size();
}

inline const Cell* Sweeper::cell_for(const Query& query, const Box& box) {
  if (length_squared(query.delta) > square(kLongestPiece)) return nullptr;
  if (query.recent == nullptr) return cells_->find(query.rough_origin(), box, candidates_);
  const Cell*& recent = *query.recent;
  if (recent == nullptr || !recent->reach.contains(box))
    recent = cells_->find(query.rough_origin(), box, candidates_);
  return recent;
}

void Sweeper::nominate_along(const Query& query, float from, float to) {
  const float whole = length(query.delta);
  const Box box = swept_box(query.rough_origin(), query.radius, query.axis, query.delta * from,
                            query.delta * to, kQueryMargin + kMarginPerLength * whole);
  if ((to - from) * whole <= max(kLongestPiece, query.radius)) {
    level_->nominate(box, candidates_);
  } else if (!level_->is_surely_empty(box)) {
    nominate_along(query, from, (from + to) / 2);
    nominate_along(query, (from + to) / 2, to);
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

void Sweeper::decide(const Query* queries, Hit* hits) {
  Pair* scratch = stage_lists_.data();
  const std::size_t size = pairs_.size();
  kernels_->decide(queries, {pairs_.data(), pair_count_, scratch, scratch + size, scratch + 2 * size}, hits);
  pair_count_ = 0;
}

}  // namespace throng::collision

#include "engine/queries/character_queries.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "engine/queries/capsules.h"
#include "engine/queries/tree_search.h"

namespace throng::engine {
namespace {

// Well over the error (cm) of the tree's boxes, and of floats that are within `span` of `point`.
float slack_near(const Vec3d& point, double span) {
  return static_cast<float>((largest_of(magnitudes(point)) + span + 2 * THRONG_MAX_SIZE) * 0x1p-20);
}

// Scores a box by the share of a query's way at which its own box first reaches that one.
class Slabs {
 public:
  Slabs() = default;
  explicit Slabs(const throng_query& query) {
    const Vec3d start = vector_of(query.start);
    const Vec3d delta = vector_of(query.end) - start;
    const collision::Capsule shape = shape_of(query);
    const float across = shape.radius + slack_near(start, length(delta));
    for (std::size_t k = 0; k < 3; ++k) {
      constexpr double kLeast = 1e-6;  // cm; far under the slack
      const double along = query.end[k] - query.start[k];
      const float reach = k == 2 ? across + shape.axis / 2 : across;
      front_[k] = static_cast<float>(query.start[k]) + reach;
      back_[k] = static_cast<float>(query.start[k]) - reach;
      per_cm_[k] = static_cast<float>(1 / (abs(along) < kLeast ? kLeast : along));
    }
  }

  THRONG_INLINE Scores operator()(const CharacterTree::Node& node) const {
    Scores scores;
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < scores.size(); ++lane) {
      float enters = 0;
      float leaves = 1;
#pragma GCC unroll 3
      for (std::size_t k = 0; k < 3; ++k) {
        const float low = (node.low[k][lane] - front_[k]) * per_cm_[k];
        const float high = (node.high[k][lane] - back_[k]) * per_cm_[k];
        enters = max(enters, min(low, high));
        leaves = min(leaves, max(low, high));
      }
      scores[lane] = enters <= leaves ? enters : FLT_MAX;
    }
    return scores;
  }

 private:
  std::array<float, 3> front_{}, back_{}, per_cm_{};
};

bool is_seen(CharacterRef ref, std::uint32_t ignored_layers) {
  return (ignored_layers >> ref[&Block::profile]->def.layer & 1U) == 0;
}

// The share of its way at which a query meets a character. With `may_leave`, one that starts with its centre
// outside and leads away meets nothing.
std::optional<double> meeting_of(const throng_query& query, CharacterRef ref, bool may_leave) {
  const FatCapsule own = FatCapsule::of(ref);
  const FatCapsule both = own.grown_by(shape_of(query));
  const Vec3d start = vector_of(query.start);
  const Vec3d delta = vector_of(query.end) - start;
  const double depth = -both.gap_to(start);
  if (depth < 0) return both.entry_of(start, delta);
  const double approach = -dot(both.offset_of(start), delta);
  const bool is_leaving = may_leave && approach < 0 && own.gap_to(start) > -collision::kOverlapDepth;
  return (depth > collision::kOverlapDepth ? !is_leaving : approach > 0) ? std::optional(0.0) : std::nullopt;
}

void describe_contact(const throng_query& query, CharacterRef ref, throng_hit& hit) {
  const FatCapsule own = FatCapsule::of(ref);
  const FatCapsule both = own.grown_by(shape_of(query));
  const Vec3d centre = vector_of(hit.location);
  Vec3d normal = unit(both.offset_of(centre));
  if (normal == Vec3d{}) normal = unit(flat(vector_of(query.start) - vector_of(query.end)));
  if (normal == Vec3d{}) normal = {1, 0, 0};
  hit.blocking = true;
  hit.start_overlap = -both.gap_to(vector_of(query.start)) > collision::kOverlapDepth;
  hit.depth = hit.start_overlap ? static_cast<float>(-both.gap_to(centre)) : 0;
  assign(hit.impact_point, centre - own.offset_of(centre) + normal * own.radius);
  assign(hit.normal, narrow(normal));
  assign(hit.impact_normal, narrow(normal));
  hit.character = ref[&Block::handle];
}

}  // namespace

collision::Capsule shape_of(const throng_query& query) {
  return {query.radius, query.radius > 0 ? 2 * max(query.half_height - query.radius, 0.0F) : 0};
}

throng_hit miss_of(const throng_query& query, double share) {
  const Vec3d start = vector_of(query.start);
  const Vec3d end = vector_of(query.end);
  throng_hit hit{};
  hit.t = static_cast<float>(share);
  hit.distance = static_cast<float>(length(end - start) * share);
  assign(hit.start, start);
  assign(hit.end, end);
  assign(hit.location, share == 1 ? end : start + (end - start) * share);
  return hit;
}

// The searches that have the same move to make take their turns together, which the processor can predict.
void CharacterQueries::cast(std::span<const throng_query> queries, const throng_character* ignored,
                            throng_hit* hits) const {
  struct Cast {
    Slabs slabs;
    std::optional<Found> first;
    TreeSearch search;
  };
  constexpr std::size_t kMostAtOnce = 32;
  std::array<Cast, kMostAtOnce> casts;
  for (std::size_t start = 0; start < queries.size(); start += kMostAtOnce) {
    const std::size_t count = std::min(kMostAtOnce, queries.size() - start);
    std::array<std::uint32_t, TreeSearch::kOver + 1> due{};  // a bit for each cast
    for (std::size_t i = 0; i < count; ++i) {
      casts[i].slabs = Slabs(queries[start + i]);
      casts[i].first.reset();
      const throng_character unseen = ignored == nullptr ? throng_character{} : ignored[start + i];
      due[casts[i].search.begin(tree_, characters_, unseen, 1)] |= 1U << i;
    }
    const auto meet = [&](Cast& cast, const throng_query& query, CharacterRef ref) {
      const std::optional<double> share = meeting_of(query, ref, true);
      if (!share || !is_seen(ref, query.ignored_layers)) return;
      const Found found{*share, ref[&Block::id], ref};
      if (cast.first && *cast.first < found) return;
      cast.first = found;
      cast.search.lower_limit(static_cast<float>(*share));
      simd::prefetch_whole(ref[&Block::handle]);
    };
    while (static_cast<std::size_t>(std::popcount(due[TreeSearch::kOver])) < count) {
      const auto turns = std::exchange(due, {0, 0, 0, 0, due[TreeSearch::kOver]});
#pragma GCC unroll 4
      for (std::uint8_t move = 0; move < TreeSearch::kOver; ++move) {
        for (std::uint32_t left = turns[move]; left != 0; left &= left - 1) {
          const auto i = static_cast<std::size_t>(std::countr_zero(left));
          const auto visit = [&](CharacterRef ref) { meet(casts[i], queries[start + i], ref); };
          due[casts[i].search.make(TreeSearch::Move{move}, casts[i].slabs, visit)] |= 1U << i;
        }
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::optional<Found>& first = casts[i].first;
      hits[start + i] = miss_of(queries[start + i], first ? first->distance : 1);
      if (first) describe_contact(queries[start + i], first->ref, hits[start + i]);
    }
  }
}

// `visit(ref)` returns the limit from then on.
template <class Score, class Visit>
void CharacterQueries::search(throng_character ignored, const Score& score, float limit,
                              const Visit& visit) const {
  TreeSearch search;
  for (auto move = search.begin(tree_, characters_, ignored, limit); move != TreeSearch::kOver;)
    move = search.make(move, score, [&](CharacterRef ref) { search.lower_limit(visit(ref)); });
}

void CharacterQueries::overlap(const throng_query& query, throng_character ignored,
                               std::vector<throng_touch>& touches) {
  found_.clear();
  search(ignored, Slabs(query), 1, [&](CharacterRef ref) {
    const std::optional<double> share = meeting_of(query, ref, false);
    if (share && is_seen(ref, query.ignored_layers)) found_.push_back({*share, ref[&Block::id], ref});
    return 1.0F;
  });
  append_found(length(vector_of(query.end) - vector_of(query.start)), touches);
}

// The best so far are kept as a heap, with the farthest on top.
void CharacterQueries::find_nearest(const Vec3d& point, const Range& range, throng_character ignored,
                                    std::vector<throng_touch>& touches) {
  const auto limit_for = [&](double distance) {
    const double within = min(distance, 8 * kEdgeOfSpace);
    return square(static_cast<float>(within) + slack_near(point, within));
  };
  const auto squared_distances = [rough = narrow(point)](const CharacterTree::Node& node) {
    Scores scores;
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < scores.size(); ++lane)
      scores[lane] = length_squared(max(max(node[lane].low - rough, rough - node[lane].high), Vec3f{}));
    return scores;
  };
  found_.clear();
  if (range.most == 0) return;
  float limit = limit_for(range.distance);
  search(ignored, squared_distances, limit, [&](CharacterRef ref) {
    const Found found{max(FatCapsule::of(ref).gap_to(point), 0.0), ref[&Block::id], ref};
    if (found.distance > range.distance || !is_seen(ref, range.ignored_layers)) return limit;
    found_.push_back(found);
    std::push_heap(found_.begin(), found_.end());
    if (found_.size() > range.most) {
      std::pop_heap(found_.begin(), found_.end());
      found_.pop_back();
    }
    if (found_.size() == range.most) limit = limit_for(found_.front().distance);
    return limit;
  });
  append_found(1, touches);
}

void CharacterQueries::append_found(double per_distance, std::vector<throng_touch>& touches) {
  std::sort(found_.begin(), found_.end());
  for (const Found& found : found_)
    touches.push_back({found.ref[&Block::handle], {}, static_cast<float>(found.distance * per_distance)});
}

}  // namespace throng::engine

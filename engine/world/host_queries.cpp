#include "engine/world/host_queries.h"

#include <algorithm>

#include "collision/interior.h"
#include "engine/movement/depenetration.h"
#include "engine/movement/floor.h"
#include "engine/movement/slide.h"

namespace throng::engine {
namespace {

Vec3d origin_of(const throng_query& query) {
  return vector_of(query.start) - Vec3d{0, 0, shape_of(query).axis / 2};
}

throng_hit host_hit(const Surroundings& surroundings, const throng_query& query, const Contact& hit) {
  throng_hit result = miss_of(query, hit.t);
  if (!hit.blocked()) return result;
  result.blocking = true;
  result.start_overlap = hit.overlapping();
  result.depth = hit.depth;
  assign(result.impact_point, origin_of(query) + widen(hit.point));
  assign(result.normal, hit.normal);
  assign(result.impact_normal, hit.surface);
  surroundings.identify(*hit.triangle, result);
  return result;
}

// Of the first `share` of its way.
Query level_query(const throng_query& query, double share, collision::Asker* asker) {
  return {origin_of(query), shape_of(query), narrow((vector_of(query.end) - vector_of(query.start)) * share),
          asker};
}

// One whose centre starts in a solid may touch none of its triangles.
std::optional<throng_hit> hit_from_inside(const Surroundings& surroundings, const throng_query& query) {
  const Vec3d centre = vector_of(query.start);
  const std::uint32_t id = collision::solid_around(surroundings.scenery(), {query.ignored_layers}, centre,
                                                   collision::kOverlapDepth);
  if (id == collision::kNoBody) return std::nullopt;
  const collision::Body& body = surroundings.scenery().body(id);
  const auto [direction, distance] = collision::nearest_way_out(body, centre, shape_of(query));
  throng_hit hit = miss_of(query, 0);
  hit.blocking = hit.start_overlap = true;
  hit.depth = static_cast<float>(distance);
  assign(hit.impact_point, centre);
  assign(hit.normal, narrow(direction));
  assign(hit.impact_normal, narrow(direction));
  hit.body = surroundings.handle_of(id);
  hit.material = body.material_of(0);
  return hit;
}

// In order of distance, then of number. Each body is asked about by itself.
void append_bodies(Workspace& workspace, const throng_query& query, std::vector<throng_touch>& touches) {
  const collision::Scenery& scenery = workspace.surroundings->scenery();
  const Query whole = level_query(query, 1, nullptr);
  const float way = length(whole.delta);
  const auto first = static_cast<std::ptrdiff_t>(touches.size());
  const collision::Box box =
      collision::swept_box<float>(whole.rough_origin(), whole.radius, whole.axis, {}, whole.delta, 1);
  scenery.for_each_near(box, {query.ignored_layers}, [&](std::uint32_t id) {
    collision::Asker asker{{0, collision::Filter::only(id)}};
    const std::array both{level_query(query, 0, &asker), level_query(query, 1, &asker)};
    std::array<collision::Hit, 2> hits{};
    workspace.probes.sweeper().run(std::span(both).first(way > 0 ? 2 : 1), hits.data());
    const bool overlaps = hits[0].blocked() || collision::holds(scenery.body(id), vector_of(query.start),
                                                                collision::kOverlapDepth);
    if (overlaps || hits[1].blocked())
      touches.push_back({{}, workspace.surroundings->handle_of(id), overlaps ? 0 : way * hits[1].t});
  });
  std::sort(touches.begin() + first, touches.end(), [](const throng_touch& a, const throng_touch& b) {
    return std::tie(a.distance, a.body.index) < std::tie(b.distance, b.body.index);
  });
}

Task<> make_move(Mover mover, const HostMove& move) {
  keep_within_space(mover.ref());
  throng_query query{{}, {}, mover.radius(), mover.half_height(), 0, 0};
  assign(query.start, mover.centre());
  assign(query.end, mover.centre() + widen(move.displacement));
  const Slid slid = co_await slide(mover, move.displacement, {.slides = move.slides});
  const bool was_stuck = mover.placement() == Placement::kStuck;
  if (was_stuck || is_grounded(mover.mode())) disturb(mover.ref());
  // It reads as stuck for as long as it is, and its next step may be far off.
  if (was_stuck) co_await depenetrate(mover);
  // The next step carries it before it looks for a floor.
  if (collision::is_moving_body(mover.floor().body)) {
    const Contact below = co_await mover.ask(floor_probe(mover, walking_reach(mover)));
    mover.floor().body = below.is_with_moving_body() ? below.triangle->body : 0;
  }
  if (move.hit != nullptr) *move.hit = host_hit(mover.surroundings(), query, slid.first);
}

}  // namespace

// Characters come first, since the level then need be asked only as far as the one that is hit.
void cast_host_queries(Workspace& workspace, const CharacterQueries& characters, const HostQueries& asked,
                       throng_hit* hits) {
  const auto number_of = [&](const throng_query& query) {
    return static_cast<std::size_t>(&query - asked.queries.data());
  };
  if (asked.among == THRONG_AMONG_BODIES) {
    std::ranges::transform(asked.queries, hits, [](const throng_query& query) { return miss_of(query, 1); });
  } else {
    characters.cast(asked.queries, asked.ignored, hits);
  }
  if (asked.among == THRONG_AMONG_CHARACTERS) return;
  // A little more, so that a body wins a tie.
  const auto share_for = [&](const throng_query& query) {
    constexpr double kPast = 1;  // cm
    const throng_hit& hit = hits[number_of(query)];
    return hit.blocking
               ? min(hit.t + kPast / max(length(vector_of(query.end) - vector_of(query.start)), kPast), 1.0)
               : 1;
  };
  Column<collision::Asker> askers;
  workspace.probes.ask_each(
      asked.queries,
      [&](const throng_query& query) {
        askers[number_of(query)].filter.ignored_layers = query.ignored_layers;
        return level_query(query, share_for(query), &askers[number_of(query)]);
      },
      [&](const throng_query& query, Contact contact) {
        throng_hit& hit = hits[number_of(query)];
        contact.t *= static_cast<float>(share_for(query));
        if (const std::optional<throng_hit> inside = hit_from_inside(*workspace.surroundings, query)) {
          hit = *inside;
        } else if (contact.blocked() && contact.t <= hit.t) {
          hit = host_hit(*workspace.surroundings, query, contact);
        }
      });
}

void list_touches(Workspace& workspace, CharacterQueries& characters, const HostQueries& asked,
                  std::uint32_t* counts, std::vector<throng_touch>& touches) {
  for (std::size_t i = 0; i < asked.queries.size(); ++i) {
    const std::ptrdiff_t first = std::ssize(touches);
    if (asked.among != THRONG_AMONG_CHARACTERS) append_bodies(workspace, asked.queries[i], touches);
    const std::ptrdiff_t middle = std::ssize(touches);
    if (asked.among != THRONG_AMONG_BODIES)
      characters.overlap(asked.queries[i], asked.ignored_by(i), touches);
    std::inplace_merge(touches.begin() + first, touches.begin() + middle, touches.end(),
                       [](const throng_touch& a, const throng_touch& b) { return a.distance < b.distance; });
    counts[i] = static_cast<std::uint32_t>(std::ssize(touches) - first);
  }
}

void make_host_moves(Workspace& workspace, std::span<const HostMove> moves) {
  workspace.probes.start_each(moves,
                              [&](const HostMove& move) { make_move(Mover(move.ref, workspace), move); });
}

}  // namespace throng::engine

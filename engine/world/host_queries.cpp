#include "engine/world/host_queries.h"

#include "engine/movement/depenetration.h"
#include "engine/movement/slide.h"

namespace throng::engine {
namespace {

collision::Capsule shape_of(const throng_query& query) {
  return {query.radius, query.radius > 0 ? 2 * max(query.half_height - query.radius, 0.0F) : 0};
}

Vec3d origin_of(const throng_query& query) {
  return vector_of(query.start) - Vec3d{0, 0, shape_of(query).axis / 2};
}

throng_hit host_hit(const Surroundings& surroundings, const throng_query& query, const Contact& hit) {
  const Vec3d start = vector_of(query.start);
  const Vec3d end = vector_of(query.end);
  throng_hit result{};
  result.t = hit.t;
  result.distance = static_cast<float>(length(end - start) * hit.t);
  assign(result.start, start);
  assign(result.end, end);
  assign(result.location, hit.blocked() ? start + (end - start) * hit.t : end);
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
  if (move.hit != nullptr) *move.hit = host_hit(mover.surroundings(), query, slid.first);
}

}  // namespace

void answer_host_queries(Workspace& workspace, std::span<const throng_query> queries, throng_hit* hits) {
  Column<collision::Asker> askers;
  std::size_t asked = 0;
  workspace.probes.ask_each(
      queries,
      [&](const throng_query& query) {
        askers[asked].filter.ignored_layers = query.ignored_layers;
        return collision::Query(origin_of(query), shape_of(query),
                                narrow(vector_of(query.end) - vector_of(query.start)), &askers[asked++]);
      },
      [&](const throng_query& query, const Contact& hit) {
        *hits++ = host_hit(*workspace.surroundings, query, hit);
      });
}

void make_host_moves(Workspace& workspace, std::span<const HostMove> moves) {
  workspace.probes.start_each(moves,
                              [&](const HostMove& move) { make_move(Mover(move.ref, workspace), move); });
}

}  // namespace throng::engine

#include "engine/host_queries.h"

namespace throng::engine {
namespace {

Vec3d vector_of(const double (&xyz)[3]) { return {xyz[0], xyz[1], xyz[2]}; }

template <class T>
void assign(T (&xyz)[3], const Vec3<T>& v) {
  xyz[0] = v.x;
  xyz[1] = v.y;
  xyz[2] = v.z;
}

collision::Shape shape_of(const throng_query& query) {
  return {query.radius, query.radius > 0 ? 2 * max(query.half_height - query.radius, 0.0F) : 0};
}

Vec3d origin_of(const throng_query& query) {
  return vector_of(query.start) - Vec3d{0, 0, shape_of(query).axis / 2};
}

throng_hit host_hit(const collision::Level& level, const throng_query& query, const collision::Hit& hit) {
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
  result.body = {hit.triangle->body, 1};
  result.triangle = level.source_of(*hit.triangle);
  return result;
}

}  // namespace

void answer_host_queries(Probes& probes, const collision::Level& level, std::span<const throng_query> queries,
                         throng_hit* hits) {
  probes.ask_each(
      queries,
      [](const throng_query& query) {
        return collision::Query(origin_of(query), shape_of(query),
                                narrow(vector_of(query.end) - vector_of(query.start)));
      },
      [&](const throng_query& query, const collision::Hit& hit) { *hits++ = host_hit(level, query, hit); });
}

}  // namespace throng::engine

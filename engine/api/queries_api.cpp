// The host's own queries, moves and legs.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/world/host_queries.h"

using namespace throng;
using namespace throng::engine;

namespace {

void check_query(const throng_query& query, std::size_t index, double unit) {
  const MemberCheck check{"queries", index};
  const double farthest = THRONG_MAX_COORDINATE / unit;
  double length_squared = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    check(".start", query.start[k], -farthest, farthest);
    check(".end", query.end[k], -farthest, farthest);
    length_squared += square(query.end[k] - query.start[k]);
  }
  check("'s length", throng::sqrt(length_squared), 0, THRONG_MAX_SWEEP / unit);
  check(".radius", query.radius, 0, THRONG_MAX_SIZE / unit);
  check(".half_height", query.half_height, 0, THRONG_MAX_SIZE / unit);
  check(".reserved", query.reserved, 0, 0);
}

// In our space. `converted` holds them if the host's is another.
HostQueries checked_queries(const HostSpace& space, const throng_among& among, const throng_query* queries,
                            const throng_character* ignored, std::size_t count,
                            std::vector<throng_query>& converted) {
  if (number_of(among) > THRONG_AMONG_CHARACTERS) throw Refusal("among is not a throng_among");
  require_array(queries, count, "queries");
  for (std::size_t i = 0; i < count; ++i) check_query(queries[i], i, space.unit());
  if (space.is_ours()) return {among, {queries, count}, ignored};
  converted.assign(queries, queries + count);
  for (throng_query& query : converted) {
    assign(query.start, space.take_vector(query.start));
    assign(query.end, space.take_vector(query.end));
    query.radius = in_centimetres(query.radius, space.unit());
    query.half_height = in_centimetres(query.half_height, space.unit());
  }
  return {among, converted, ignored};
}

void give_hits(const HostSpace& space, throng_hit* hits, std::size_t count) {
  if (hits == nullptr || space.is_ours()) return;
  for (throng_hit& hit : std::span(hits, count)) space.give(hit);
}

// `find()` gives them, once all the arguments are known to be good.
template <class Find>
void lend_touches(throng_world& world, const std::uint32_t* counts, std::size_t count,
                  const throng_touch** touches, std::size_t* touch_count, const Find& find) {
  require_array(counts, count, "counts");
  required(touches, "touches");
  required(touch_count, "touch_count");
  world.touches = find();
  for (throng_touch& touch : world.touches) world.space.give_length(touch.distance);
  *touches = world.touches.data();
  *touch_count = world.touches.size();
}

throng_leg checked_leg(const HostSpace& space, throng_leg leg, std::size_t index) {
  const MemberCheck check{"legs", index};
  const double farthest = THRONG_MAX_COORDINATE / space.unit();
  const double longest = THRONG_MAX_SIZE / space.unit();
  for (std::size_t k = 0; k < 3; ++k) {
    check(".hip", leg.hip[k], -farthest, farthest);
    check(".ankle", leg.ankle[k], -farthest, farthest);
    check(".knee", leg.knee[k], -farthest, farthest);
    check(".facing", leg.facing[k], -2, 2);
  }
  check(".upper_length", leg.upper_length, 0, longest);
  check(".lower_length", leg.lower_length, 0, longest);
  check(".knee_lead", leg.knee_lead, -longest, longest);
  check(".reserved", leg.reserved, 0, 0);
  if (space.is_ours()) return leg;
  for (auto* point : {&leg.hip, &leg.ankle, &leg.knee}) assign(*point, space.take_vector(*point));
  for (float* size : {&leg.upper_length, &leg.lower_length, &leg.knee_lead})
    *size = in_centimetres(*size, space.unit());
  assign(leg.facing, space.take_direction(leg.facing));
  return leg;
}

}  // namespace

throng_status throng_sweep(throng_world* world, const throng_query* queries, size_t count, throng_hit* hits,
                           throng_error* error) {
  return throng_cast(world, THRONG_AMONG_BODIES, queries, nullptr, count, hits, error);
}

throng_status throng_cast(throng_world* world, throng_among among, const throng_query* queries,
                          const throng_character* ignored, size_t count, throng_hit* hits,
                          throng_error* error) {
  return guarded(error, [&] {
    std::vector<throng_query> converted;
    const HostQueries asked =
        checked_queries(required(world, "world").space, among, queries, ignored, count, converted);
    require_array(hits, count, "hits");
    world->cast(asked, hits);
    give_hits(world->space, hits, count);
  });
}

throng_status throng_overlap(throng_world* world, throng_among among, const throng_query* queries,
                             const throng_character* ignored, size_t count, uint32_t* counts,
                             const throng_touch** touches, size_t* touch_count, throng_error* error) {
  return guarded(error, [&] {
    std::vector<throng_query> converted;
    const HostQueries asked =
        checked_queries(required(world, "world").space, among, queries, ignored, count, converted);
    lend_touches(*world, counts, count, touches, touch_count, [&] { return world->overlap(asked, counts); });
  });
}

throng_status throng_find_nearest_characters(throng_world* world, throng_source points,
                                             const throng_character* ignored, size_t count, uint32_t most,
                                             double range, uint32_t ignored_layers, uint32_t* counts,
                                             const throng_touch** touches, size_t* touch_count,
                                             throng_error* error) {
  return guarded(error, [&] {
    const HostSpace& space = required(world, "world").space;
    const std::vector<Vec3d> ours = checked_vectors(space, points, count, "points", THRONG_MAX_COORDINATE);
    const CharacterQueries::Range within{most, ignored_layers, space.length("range", range, 0, HUGE_VAL)};
    lend_touches(*world, counts, count, touches, touch_count,
                 [&] { return world->find_nearest(ours, ignored, within, counts); });
  });
}

throng_status throng_move_characters(throng_world* world, const throng_character* characters, size_t count,
                                     throng_source displacements, bool slide, throng_hit* hits,
                                     throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    if (distinct_refs(*world, handles).size() != count) throw Refusal("characters lists one twice");
    const std::vector<Vec3d> by =
        checked_vectors(world->space, displacements, count, "displacements", THRONG_MAX_SWEEP);
    std::vector<HostMove> moves;
    for (std::size_t i = 0; i < count; ++i)
      moves.push_back({world->characters().ref_of(handles[i]), narrow(by[i]), slide,
                       hits == nullptr ? nullptr : hits + i});
    world->move(moves);
    give_hits(world->space, hits, count);
  });
}

throng_status throng_solve_legs(throng_world* world, const throng_leg* legs, size_t count,
                                throng_leg_pose* poses, throng_error* error) {
  return guarded(error, [&] {
    require_array(legs, count, "legs");
    require_array(poses, count, "poses");
    const HostSpace& space = required(world, "world").space;
    std::vector<throng_leg> converted;
    for (std::size_t i = 0; i < count; ++i) {
      const throng_leg leg = checked_leg(space, legs[i], i);
      if (!space.is_ours()) converted.push_back(leg);
    }
    world->solve_legs({space.is_ours() ? legs : converted.data(), count}, poses);
    for (throng_leg_pose& pose : std::span(poses, converted.size())) {
      space.give_vector(pose.knee);
      space.give_vector(pose.ankle);
    }
  });
}

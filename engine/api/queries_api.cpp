// The host's own sweeps, moves and legs.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/world/host_queries.h"

using namespace throng;
using namespace throng::engine;

namespace {

void check_query(const throng_query& query, std::size_t index) {
  const MemberCheck check{"queries", index};
  double length_squared = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    check(".start", query.start[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    check(".end", query.end[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    length_squared += square(query.end[k] - query.start[k]);
  }
  check("'s length", throng::sqrt(length_squared), 0, THRONG_MAX_SWEEP);
  check(".radius", query.radius, 0, THRONG_MAX_SIZE);
  check(".half_height", query.half_height, 0, THRONG_MAX_SIZE);
  check(".reserved", query.reserved, 0, 0);
}

void check_leg(const throng_leg& leg, std::size_t index) {
  const MemberCheck check{"legs", index};
  for (std::size_t k = 0; k < 3; ++k) {
    check(".hip", leg.hip[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    check(".ankle", leg.ankle[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    check(".knee", leg.knee[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    check(".facing", leg.facing[k], -2, 2);
  }
  check(".upper_length", leg.upper_length, 0, THRONG_MAX_SIZE);
  check(".lower_length", leg.lower_length, 0, THRONG_MAX_SIZE);
  check(".knee_lead", leg.knee_lead, -THRONG_MAX_SIZE, THRONG_MAX_SIZE);
  check(".reserved", leg.reserved, 0, 0);
}

}  // namespace

throng_status throng_sweep(throng_world* world, const throng_query* queries, size_t count, throng_hit* hits,
                           throng_error* error) {
  return guarded(error, [&] {
    require_array(queries, count, "queries");
    require_array(hits, count, "hits");
    for (std::size_t i = 0; i < count; ++i) check_query(queries[i], i);
    required(world, "world").sweep({queries, count}, hits);
  });
}

throng_status throng_move_characters(throng_world* world, const throng_character* characters, size_t count,
                                     throng_source displacements, bool slide, throng_hit* hits,
                                     throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    if (distinct_refs(*world, handles).size() != count) throw Refusal("characters lists one twice");
    const std::vector<Vec3d> by = checked_vectors(displacements, count, "displacements", THRONG_MAX_SWEEP);
    std::vector<HostMove> moves;
    for (std::size_t i = 0; i < count; ++i)
      moves.push_back({world->characters().ref_of(handles[i]), narrow(by[i]), slide,
                       hits == nullptr ? nullptr : hits + i});
    world->move(moves);
  });
}

throng_status throng_solve_legs(throng_world* world, const throng_leg* legs, size_t count,
                                throng_leg_pose* poses, throng_error* error) {
  return guarded(error, [&] {
    require_array(legs, count, "legs");
    require_array(poses, count, "poses");
    for (std::size_t i = 0; i < count; ++i) check_leg(legs[i], i);
    required(world, "world").solve_legs({legs, count}, poses);
  });
}

// A slice in which a walker got nowhere. It is only a hint, and is never saved or hashed.
#pragma once

#include "engine/state/fields.h"
#include "engine/state/row_set.h"
#include "jobs/list.h"

namespace throng::engine {

struct DeadEnd {
  // All that the rules read. They are compared bit for bit, so there is no padding.
  struct Premises {
    Vec3d feet, floor_point;
    Vec3f floor_normal, velocity, stride;
    float half_height, step_seconds;
    std::uint32_t floor_body, footing, may_leave_ledges, profile, filter;
    throng_character character;
    std::uint64_t level_revision;
  };

  Premises premises;
  Floor floor;
  Vec3f progress, wall;  // `wall` is zero if it noted none
  bool is_on_face;
  std::uint32_t first_event, event_count;
};

// Of one block's last slice.
struct DeadEnds {
  RowSet rows;              // where they were then
  jobs::List<DeadEnd> all;  // in order of the handle's index
  jobs::List<throng_event> events;
};

}  // namespace throng::engine

#include "engine/steering/arrivals.h"

#include "engine/state/distribution.h"
#include "engine/state/row_set.h"
#include "engine/steering/strolling.h"

namespace throng::engine {

namespace {

// So others are likely to come after it. A route has a field only for a crowd.
bool is_one_of_a_crowd(const Traveller& traveller, const TimeFields& fields) {
  const Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  if (traveller.has_own_goal()) return false;
  return steering.pressing[row] > 0 || (steering.hindrance[row] & kMetSomeone) != 0 ||
         (traveller.profile.def.slows_in_crowds &&
          fields.times_for(*traveller.route, traveller.profile) != nullptr);
}

void move_on(const Traveller& traveller, std::uint32_t next, const TimeFields& fields) {
  const std::uint32_t reached = traveller.steering.route[traveller.row];
  const bool makes_room = next == 0 && is_one_of_a_crowd(traveller, fields);
  traveller.steering.set_goal(traveller.row, next);
  if (traveller.has_own_goal() && next == 0) return;
  if (const Route::Wait& wait = traveller.route->wait; next != 0 && traveller.route->has_wait()) {
    // With one default seed for all, whoever waited long at one waypoint would wait long at every one.
    const std::uint64_t seed = wait.seed != 0 ? wait.seed : reached;
    traveller.steering.start_delay[traveller.row] =
        draw(wait.kind, wait.seconds, seed, traveller.block.id[traveller.row]);
  }
  if (makes_room) begin_stroll(traveller);
}

}  // namespace

bool note_arrivals(const Navigator& navigator, const TimeFields& fields, const Block& block,
                   Steering& steering, Reports* reports, jobs::List<throng_character>& leavers) {
  constexpr double kLeftBehind = 1.5;  // reaches; it arrives anew only from beyond this
  if (!anyone(block.count, [&](std::size_t row) { return steering.has_goal(row); })) return false;
  bool has_arrivals = false;
  for (std::size_t row = 0; row < block.count; ++row) {
    const std::uint32_t number = steering.route[row];
    const bool may_have =
        number != 0 ? navigator.route(number).may_hold(block.feet.x[row], block.feet.y[row])
                    : steering.has_destination[row] != 0 &&
                          abs(block.feet.x[row] - steering.destination.x[row]) <= Goal::kDefaultReach;

    const bool has_joined = (steering.hindrance[row] & kHasJoined) != 0;
    if (!(may_have || has_joined) || steering.start_delay[row] > kLeastTime) continue;
    const Traveller traveller(navigator, block, steering, row, reports);
    if (!has_joined && !traveller.has_arrived()) {
      if (steering.has_caught_up[row] == 0) continue;
      if (steering.leg[row] == Vec3f{} && steering.cause[row] == THRONG_CAUSE_NONE) traveller.want_path(true);
      if (length(traveller.own_goal().box.low - traveller.feet()) > kLeftBehind * traveller.own_goal().reach)
        steering.has_caught_up[row] = 0;
      continue;
    }
    const float mob = steering.mob[row];
    const bool is_new = steering.has_caught_up[row] == 0;
    has_arrivals = has_arrivals || is_new;
    if (is_new) traveller.report(THRONG_EVENT_ARRIVED);
    const std::uint32_t next = number != 0 ? navigator.living(traveller.route->next) : 0;
    if (number != 0 && traveller.route->leaves) {
      // It keeps its goal, so it arrives again if this is a replay, or a step that is cut short.
      traveller.report(THRONG_EVENT_REMOVED);
      leavers.push_back(block.handle[row]);
    } else if (traveller.is_chasing() && next == 0) {
      steering.drop_path(row);
      if (steering.travel[row] == THRONG_TRAVEL_WALK) steering.halt(row);
      steering.has_caught_up[row] = 1;
    } else {
      move_on(traveller, next, fields);
    }
    if (next == 0 && mob != 0 && steering.leg[row] == Vec3f{}) {
      steering.mob[row] = abs(mob);
      steering.corner.set(row, traveller.feet());
    }
  }
  return has_arrivals;
}

}  // namespace throng::engine

// The calls for solids, surfaces, triggers, queries among characters, and actions.
#pragma once

#include "tests/fuzz/calls/level.h"
#include "tests/fuzz/calls/worlds.h"

namespace throng::fuzz {

inline void add_solid(Session& s) {
  const std::array from{s.size(-100, 100), s.size(-100, 100), s.size(0, 200)};
  const std::array to{s.size(-100, 100), s.size(-100, 100), s.size(0, 200)};
  const std::size_t count = 3 + s.below(6);
  std::vector<double> points(3 * count);
  for (double& number : points) number = s.size(-300, 300);
  throng_shape shape{};
  const std::uint32_t kind = s.below(3);
  const bool is_added =
      kind == 0 ? s.call(throng_add_sphere, s.world(), s.maybe(from.data()), s.size(1, 200), s.maybe(&shape))
      : kind == 1
          ? s.call(throng_add_capsule, s.world(), s.maybe(from.data()), s.maybe(to.data()), s.size(1, 200),
                   s.maybe(&shape))
          : s.call(throng_add_convex, s.world(), s.array_of(points, 3), s.count_of(count), s.maybe(&shape));
  if (is_added) s.shapes.push_back(shape);
  const double* corners = nullptr;
  std::size_t triangles = 0;
  s.call(throng_get_triangles, s.world(), s.one_of(s.shapes), s.maybe(&corners), s.maybe(&triangles));
}

inline void set_surface(Session& s) {
  double velocity[3];
  s.fill(velocity, -500, 500);
  s.call(throng_set_surface, s.world(), s.one_of(s.bodies), s.maybe(&velocity[0]), s.number(0, 2));
}

inline void add_trigger(Session& s) {
  throng_trigger_def def = throng_default_trigger_def();
  def.pose = s.pose();
  s.fill(def.half_size, 0, 900);
  def.radius = s.number(0, 300);
  def.ignored_layers = s.below(3);
  throng_trigger trigger{};
  if (s.call(throng_add_trigger, s.world(), s.sized(def), s.maybe(&trigger))) s.triggers.push_back(trigger);
}

inline void change_trigger(Session& s) {
  const throng_trigger trigger = s.one_of(s.triggers);
  const throng_pose pose = s.pose();
  switch (s.below(3)) {
    case 0: s.call(throng_move_triggers, s.world(), s.maybe(&trigger), s.maybe(&pose), s.count_of(1)); break;
    case 1: s.call(throng_place_trigger, s.world(), trigger, s.maybe(&pose)); break;
    default: s.call(throng_remove_trigger, s.world(), trigger);
  }
}

inline void ask_among_characters(Session& s) {
  const throng_query query = query_in(s);
  const throng_character ignored = s.one_of(s.characters);
  const auto among = s.any<throng_among>(4);
  throng_hit hit{};
  if (s.call(throng_cast, s.world(), among, s.maybe(&query), s.maybe(&ignored), s.count_of(1), s.maybe(&hit)))
    check_hit(hit);
  std::uint32_t found = 0;
  const throng_touch* touches = nullptr;
  std::size_t count = 0;
  const bool is_listed = s.flag()
                             ? s.call(throng_overlap, s.world(), among, s.maybe(&query), s.maybe(&ignored),
                                      s.count_of(1), s.maybe(&found), s.maybe(&touches), s.maybe(&count))
                             : s.call(throng_find_nearest_characters, s.world(), s.places(1),
                                      s.maybe(&ignored), s.count_of(1), s.below(9), s.number(0, 3000),
                                      s.below(3), s.maybe(&found), s.maybe(&touches), s.maybe(&count));
  if (is_listed)
    check(found == count && std::ranges::is_sorted(std::span(touches, count), {}, &throng_touch::distance),
          "touches are miscounted or out of order");
}

inline void act(Session& s) {
  std::array actions{throng_default_action(), throng_default_action()};
  for (throng_action& action : actions) {
    action.sequence = s.below(3);
    s.choose(action.kind, THRONG_ACTION_KNOCK_BACK + 1);
    s.choose(action.field, THRONG_AIM_PITCH + 1);
    s.fill(action.value, 0, 600);
    s.fill(action.motion.velocity, -900, 900);
    action.seconds = s.number(0, 1);
  }
  std::array<throng_saved_move, 2> moves{};
  for (throng_saved_move& move : moves) move.seconds = step_length(s);
  moves[1].sequence = 1;
  if (s.flag()) {
    s.call(throng_apply_actions, s.world(), s.one_of(s.characters), s.maybe(actions.data()), s.count_of(2));
  } else {
    s.call(throng_correct_with_actions, s.world(), s.one_of(s.characters), s.saved_character.data(),
           s.saved_character.size(), moves.data(), moves.size(), s.maybe(actions.data()), s.count_of(2));
  }
}

}  // namespace throng::fuzz

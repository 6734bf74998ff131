// The calls for routes, navigation meshes, distributions and emitters.
#pragma once

#include "tests/fuzz/calls/session.h"

namespace throng::fuzz {

inline void add_route(Session& s) {
  std::vector<throng_goal> goals(1 + s.below(3));
  for (throng_goal& goal : goals) {
    s.place(goal.corner);
    for (std::size_t k = 0; k < 3; ++k) goal.opposite[k] = goal.corner[k] + s.number(0, -600);
    goal.reach = s.number(0, 500);
  }
  throng_route_def def = throng_default_route_def();
  def.next = s.one_of(s.routes);
  def.goals = s.maybe(goals.data());
  def.goal_count = s.count_of(goals.size());
  s.choose(def.leave_on_arrival, 2);
  throng_route route{};
  if (s.call(throng_add_route, s.world(), s.sized(def), s.maybe(&route))) s.routes.push_back(route);
}

inline void bake_navigation(Session& s) {
  if (!s.navigates) return;
  bool goes_on = !s.flag();
  const throng_progress progress = [](void* answer, std::uint64_t done, std::uint64_t total) {
    check(done <= total, "a bake did more than all");
    return *static_cast<bool*>(answer);
  };
  s.call(throng_bake_navigation, s.world(), s.one_of(s.profiles), s.maybe(progress), &goes_on);
}

inline throng_distribution distribution(Session& s) {
  return {s.number(0, 100), s.number(100, 300), s.number(50, 150), s.number(0, 50)};
}

inline void sample(Session& s) {
  const throng_distribution from = distribution(s);
  std::array<double, 2> values{from.least, from.least};
  if (s.call(throng_sample, s.maybe(&from), s.byte(), s.count_of(2), s.maybe(values.data())))
    check(are_finite(values), "a sample is not finite");
}

inline void add_emitter(Session& s) {
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = s.one_of(s.profiles);
  if (s.navigates) def.route = s.one_of(s.routes);
  def.yaw = static_cast<float>(s.number(0, 360));
  def.places = s.places(3);
  def.place_count = s.count_of(1 + s.below(3));
  def.rate = s.number(60, 0);
  def.start = s.number(0, 1);
  def.limit = 8 - s.below(9);
  def.walk_speed = distribution(s);
  if (s.flag()) def.start_delay = distribution(s);
  throng_emitter emitter{};
  if (s.call(throng_add_emitter, s.world(), s.sized(def), s.maybe(&emitter))) s.emitters.push_back(emitter);
}

inline void set_emitter_rate(Session& s) {
  s.call(throng_set_emitter_rate, s.world(), s.one_of(s.emitters), s.number(0, 100));
}

}  // namespace throng::fuzz

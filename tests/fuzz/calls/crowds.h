// The calls for routes, links, areas, gates, distributions and emitters.
#pragma once

#include "tests/fuzz/calls/session.h"

namespace throng::fuzz {

// It points into `goals`.
inline throng_route_def route_def(Session& s, std::vector<throng_goal>& goals) {
  goals.resize(1 + s.below(3));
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
  if (s.flag()) {
    def.quarry = s.one_of(s.characters);
    def.quarry_reach = s.number(0, 500);
    if (!s.rarely()) def.goal_count = 0;
  }
  return def;
}

inline void add_route(Session& s) {
  std::vector<throng_goal> goals;
  throng_route_def def = route_def(s, goals);
  throng_route route{};
  if (s.call(throng_add_route, s.world(), s.sized(def), s.maybe(&route))) s.routes.push_back(route);
}

inline void change_route(Session& s) {
  std::vector<throng_goal> goals;
  throng_route_def def = route_def(s, goals);
  s.call(throng_change_route, s.world(), s.one_of(s.routes), s.sized(def));
}

inline void remove_route(Session& s) { s.call(throng_remove_route, s.world(), s.one_of(s.routes)); }

inline void add_link(Session& s) {
  throng_link_def def = throng_default_link_def();
  def.kind = s.flag() ? THRONG_TRAVEL_LADDER : THRONG_TRAVEL_JUMP;
  if (s.rarely()) s.choose(def.kind, THRONG_TRAVEL_LADDER + 1);
  s.place(def.from);
  s.place(def.to);
  def.climb_speed = static_cast<float>(s.number(200, 0));
  def.penalty = static_cast<float>(s.number(0, 2000));
  s.choose(def.jumps_back, 2);
  throng_link link{};
  if (s.call(throng_add_link, s.world(), s.sized(def), s.maybe(&link))) s.links.push_back(link);
}

inline void remove_link(Session& s) { s.call(throng_remove_link, s.world(), s.one_of(s.links)); }

inline void add_area(Session& s) {
  throng_area_def def = throng_default_area_def();
  s.fill(def.corner, -500, 0);
  s.fill(def.opposite, 500, 0);
  s.place(def.position);
  def.yaw = static_cast<float>(s.number(0, 360));
  def.cost = static_cast<float>(s.number(1, 25));
  s.choose(def.closed, 2);
  throng_area area{};
  if (s.call(throng_add_area, s.world(), s.sized(def), s.maybe(&area))) s.areas.push_back(area);
}

inline void remove_area(Session& s) { s.call(throng_remove_area, s.world(), s.one_of(s.areas)); }

inline void set_area(Session& s) {
  s.call(throng_set_area, s.world(), s.one_of(s.areas), static_cast<float>(s.number(1, 25)), s.flag());
}

inline void add_gate(Session& s) {
  throng_gate_def def = throng_default_gate_def();
  s.place(def.from);
  s.place(def.to);
  def.height = static_cast<float>(s.number(200, 0));
  def.rate = s.number(0, 30);
  throng_gate gate{};
  if (s.call(throng_add_gate, s.world(), s.sized(def), s.maybe(&gate))) s.gates.push_back(gate);
}

inline void set_gate_rate(Session& s) {
  s.call(throng_set_gate_rate, s.world(), s.one_of(s.gates), s.number(0, 30));
}

inline void remove_gate(Session& s) { s.call(throng_remove_gate, s.world(), s.one_of(s.gates)); }

inline throng_distribution distribution(Session& s) {
  return {s.number(0, 100), s.number(100, 300), s.number(50, 150), s.number(0, 50)};
}

inline void sample(Session& s) {
  const throng_distribution from = distribution(s);
  std::array<double, 2> values{from.least, from.least};
  if (s.call(throng_sample, s.maybe(&from), s.byte(), s.count_of(2), s.maybe(values.data())))
    check(are_finite(values), "a sample is not finite");
}

inline void sample_as(Session& s) {
  const throng_distribution from = distribution(s);
  double value = 0;
  if (s.call(throng_sample_as, THRONG_DISTRIBUTION_LOG_NORMAL, s.maybe(&from), s.byte(), 1U, s.maybe(&value)))
    check(value >= from.least && value <= from.most, "a sample is out of its range");
}

inline void add_route_with_wait(Session& s) {
  std::vector<throng_goal> goals;
  throng_route_def def = route_def(s, goals);
  def.wait = distribution(s);
  s.choose(def.wait_kind, THRONG_DISTRIBUTION_LOG_NORMAL + 1);
  throng_route route{};
  if (s.call(throng_add_route, s.world(), s.sized(def), &route)) s.routes.push_back(route);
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

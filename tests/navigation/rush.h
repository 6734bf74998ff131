// Many characters who collide, on their way through one course.
#pragma once

#include "tests/navigation/course.h"

namespace throng::test {

inline throng_profile_def colliding(std::initializer_list<std::pair<const char*, double>> parameters = {}) {
  throng_profile_def def = profile_with(parameters);
  def.collide_characters = true;
  return def;
}

// One of each way of meeting others.
inline std::array<throng_profile_def, 3> each_kind() {
  return {colliding(), colliding({{"avoidance", 1}, {"walk_speed", 140}}), pedestrian_profile()};
}

// Rows of `across`, which run along Y about `front` and follow each other by `step` along X.
inline Points ranks(std::size_t count, std::size_t across, const Vec3d& front, double step) {
  Points places;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t rank = i / across;
    const double file = static_cast<double>(i % across) - static_cast<double>(across - 1) / 2;
    places.push_back(front + Vec3d{step * static_cast<double>(rank), abs(step) * file, 0});
  }
  return places;
}

struct Rush : Course {
  using Course::Course;

  void use(const throng_profile_def& def) { must(add_profile(def, profile)); }
  // For a setting that is not turned.
  [[nodiscard]] throng_goal zone(const Vec3d& low, const Vec3d& high) const {
    throng_goal goal{};
    assign(goal.corner, setting.to_world(low - Vec3d{0, 0, 10}));
    assign(goal.opposite, setting.to_world(high + Vec3d{0, 0, 100}));
    return goal;
  }
  Party send_all(const Points& places, throng_route route) {
    Party party = enter_all(places);
    follow(party, route);
    return party;
  }
  Party send_out(const Points& places, const throng_goal& exit) {
    return send_all(places, route_to({exit}, {}, true));
  }

  // Steps until so many arrivals have been seen in all, or the time is up. Returns how many have.
  std::size_t wait_for(std::size_t wanted, double seconds) {
    for (const double end = time + seconds; arrivals < wanted && time < end;) advance();
    return arrivals;
  }
  void pass(double seconds) { wait_for(SIZE_MAX, seconds); }
  void advance() {
    run(1, tick);
    time += tick;
    for (const throng_event& event : events()) {
      arrivals += event.kind == THRONG_EVENT_ARRIVED ? 1 : 0;
      failures += event.kind == THRONG_EVENT_UNREACHABLE ? 1 : 0;
    }
  }
  [[nodiscard]] Points feet_of(const Party& party) const {
    Points all;
    for (const throng_character member : party) all.push_back(feet(member));
    return all;
  }

  double time = 0;
  std::size_t arrivals = 0, failures = 0;
};

}  // namespace throng::test

// A course with a gate along x = 0, which notes who crosses that line and when.
#pragma once

#include "tests/navigation/course.h"

namespace throng::test {

inline constexpr Vec3d kEastward{1, 0, 0};

class Gateway : public Course {
 public:
  using Course::Course;

  [[nodiscard]] throng_gate_def gate_def(const Vec3d& from, const Vec3d& to, double rate) const {
    throng_gate_def def = throng_default_gate_def();
    assign(def.from, setting.to_world(from));
    assign(def.to, setting.to_world(to));
    def.rate = rate;
    return def;
  }
  throng_gate gate(const Vec3d& from, const Vec3d& to, double rate) {
    throng_gate added{};
    must(add_gate(gate_def(from, to, rate), &added));
    return added;
  }
  throng_gate gate(double rate, double half_width = 1000) {
    return gate({0, -half_width, 0}, {0, half_width, 0}, rate);
  }

  // Ranks of `abreast`, 80 cm apart, that stretch away from the line from `x` on.
  Party enter_ranks(int abreast, int ranks, double x) {
    Points places;
    for (int i = 0; i < abreast * ranks; ++i) {
      const int rank = i / abreast;
      places.push_back({x + std::copysign(80.0, x) * rank, 80 * (i % abreast - (abreast - 1) / 2.0), 0});
    }
    return enter_watched(places);
  }
  Party enter_watched(const Points& places) {
    Party added = enter_all(places);
    watched.insert(watched.end(), added.begin(), added.end());
    for (const Vec3d& place : places) is_east_.push_back(place.x >= 0);
    return added;
  }

  // For the next step.
  void urge(const Party& party, const Vec3d& way, throng_field field = THRONG_MOVE_INPUT) {
    must(write(field, party, for_all(turned(way, direction_of(setting.yaw)))));
  }

  void pass_time(double seconds, const std::function<void()>& before_tick = {}) {
    for (const double end = time + seconds - tick / 2; time < end;) {
      if (before_tick) before_tick();
      must(step(tick));
      note_tick();
    }
  }
  void press_east(double seconds) {
    pass_time(seconds, [&] { urge(watched, kEastward); });
  }

  // After each tick that pass_time() does not make.
  void note_tick() {
    time += tick;
    for (std::size_t i = 0; i < watched.size(); ++i) {
      if ((feet(watched[i]).x >= 0) == is_east_[i]) continue;
      is_east_[i].flip();
      crossings.push_back(time);
    }
    lost += static_cast<int>(std::ranges::count(events(), THRONG_EVENT_UNREACHABLE, &throng_event::kind));
  }

  // A second, from the first crossing to the last.
  [[nodiscard]] double flow() const {
    if (crossings.size() < 2) return 0;
    return static_cast<double>(crossings.size() - 1) / (crossings.back() - crossings.front());
  }
  // The most by which the crossings in any stretch of time exceed what the rate earns in it.
  [[nodiscard]] double largest_burst(double rate) const {
    double most = 0;
    for (std::size_t last = 0; last < crossings.size(); ++last) {
      for (std::size_t first = 0; first <= last; ++first) {
        const double earned = rate * (crossings[last] - crossings[first] + tick);
        most = max(most, static_cast<double>(last - first + 1) - earned);
      }
    }
    return most;
  }

  Party watched;
  std::vector<double> crossings;
  double time = 0;
  int lost = 0;  // events of unreachable goals

 private:
  std::vector<bool> is_east_;
};

}  // namespace throng::test

// Many characters on a stage, each with an input of its own.
#pragma once

#include <cmath>

#include "tests/support/stage.h"

namespace throng::test {

inline throng_profile_def solid(std::initializer_list<std::pair<const char*, double>> parameters = {}) {
  throng_profile_def def = profile_with(parameters);
  def.collide_characters = true;
  return def;
}

struct Gathering : Stage {
  using Stage::Stage;

  throng_character join(const Vec3d& place, const Vec3d& input, const throng_profile_def& def = solid()) {
    inputs.push_back(input);
    return members.emplace_back(spawn(place + Vec3d{0, 0, kHover}, def));
  }

  [[nodiscard]] std::vector<Vec3d> positions() const {
    std::vector<Vec3d> all(members.size());
    must(read(THRONG_POSITION, members, tools::into<double>(all)));
    return all;
  }

  // Seen from above.
  [[nodiscard]] double closest_pair() const {
    const std::vector<Vec3d> all = positions();
    double closest = HUGE_VAL;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) closest = min(closest, length(flat(all[i] - all[j])));
    }
    return closest;
  }

  // Returns the closest approach, and counts the impacts.
  double walk(int ticks, double seconds = kTick) {
    double closest = HUGE_VAL;
    for (int tick = 0; tick < ticks; ++tick) {
      must(write(THRONG_MOVE_INPUT, members, tools::each_of<double>(inputs)));
      run(1, seconds);
      closest = min(closest, closest_pair());
      for (const throng_event& event : events()) impacts += event.kind == THRONG_EVENT_IMPACT ? 1 : 0;
    }
    return closest;
  }

  std::vector<throng_character> members;
  std::vector<Vec3d> inputs;
  int impacts = 0;
};

}  // namespace throng::test

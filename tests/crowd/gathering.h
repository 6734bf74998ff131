// Many characters on a stage, each with an input of its own.
#pragma once

#include <algorithm>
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
    join_all({place}, def);
    inputs.back() = input;
    return members.back();
  }

  // They share one profile, and have no input yet.
  void join_all(std::vector<Vec3d> places, const throng_profile_def& def = solid()) {
    for (Vec3d& place : places) place.z += kHover;
    throng_profile profile{};
    must(add_profile(def, profile));
    members.resize(members.size() + places.size());
    must(add_characters(profile, tools::each_of<double>(places), std::span(members).last(places.size())));
    inputs.resize(members.size());
    sizes.resize(members.size(), {def.radius, def.half_height});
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

  // Between the surfaces of any two standing capsules, and negative if they overlap. A gap over kWideGap
  // reads as that. It sweeps along the crowd's longest side, so it suits long crowds and tall ones.
  [[nodiscard]] double least_gap() const {
    struct Capsule {
      double start, end, x, y, bottom, top, radius;  // the sweep's span, then the axis
    };
    const std::vector<Vec3d> all = positions();
    Vec3d low = all[0];
    Vec3d high = all[0];
    for (const Vec3d& feet : all) {
      low = min(low, feet);
      high = max(high, feet);
    }
    const bool is_tall = high.z - low.z > high.x - low.x;
    std::vector<Capsule> capsules;
    capsules.reserve(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto [x, y, z] = all[i];
      const double radius = sizes[i].radius;
      const double head = z + 2 * sizes[i].half_height;
      capsules.push_back({is_tall ? z : x - radius, (is_tall ? head : x + radius) + kWideGap, x, y,
                          z + radius, head - radius, radius});
    }
    Capsule* const end = capsules.data() + capsules.size();
    std::sort(capsules.data(), end, [](const Capsule& a, const Capsule& b) { return a.start < b.start; });
    double least = kWideGap;
    for (const Capsule* a = capsules.data(); a != end; ++a) {
      for (const Capsule* b = a + 1; b != end && b->start < a->end; ++b) {
        const double across = (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
        const double radii = a->radius + b->radius;
        if (across > (radii + kWideGap) * (radii + kWideGap)) continue;
        const double up = std::max({a->bottom - b->top, b->bottom - a->top, 0.0});
        least = min(least, std::sqrt(across + up * up) - radii);
      }
    }
    return least;
  }

  void advance(double seconds = kTick) {
    must(write(THRONG_MOVE_INPUT, members, tools::each_of<double>(inputs)));
    run(1, seconds);
  }

  // Returns the least gap after any tick.
  double press(int ticks, double seconds = kTick) {
    double least = kWideGap;
    for (int tick = 0; tick < ticks; ++tick) {
      advance(seconds);
      least = min(least, least_gap());
    }
    return least;
  }

  // Returns the closest approach, and counts the impacts.
  double walk(int ticks, double seconds = kTick) {
    double closest = HUGE_VAL;
    for (int tick = 0; tick < ticks; ++tick) {
      advance(seconds);
      closest = min(closest, closest_pair());
      for (const throng_event& event : events()) impacts += event.kind == THRONG_EVENT_IMPACT ? 1 : 0;
    }
    return closest;
  }

  struct Size {
    double radius, half_height;
  };
  static constexpr double kWideGap = 5;  // cm

  std::vector<throng_character> members;
  std::vector<Size> sizes;
  std::vector<Vec3d> inputs;
  int impacts = 0;
};

}  // namespace throng::test

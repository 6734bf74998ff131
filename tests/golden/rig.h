// A world that records all that it does in one hash.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <throng/throng.hpp>
#include <utility>
#include <vector>

#include "simd/splitmix.h"

namespace throng::golden {

using Point = std::array<double, 3>;
using Group = std::span<const throng_character>;
using Parameters = std::initializer_list<std::pair<const char*, double>>;

inline constexpr double kTick = 1.0 / 30;

// Throws the reason for a refusal.
void must(const Status& status);

inline throng_source each_of(const std::vector<Point>& points) {
  return source(points[0].data(), sizeof(Point));
}

// The quaternion comes from a rational point on the circle, which needs no trigonometry.
inline throng_pose pose_at(Point at, double turn = 0) {
  const double square = turn * turn;
  return {{at[0], at[1], at[2]}, {0, 0, 2 * turn / (1 + square), (1 - square) / (1 + square)}};
}

struct Trace {
  std::uint64_t hash = 0;
  std::uint32_t events = 0, modes = 0;  // a bit for each that was seen
};

class Rig : public World {
 public:
  explicit Rig(const throng_world_def& def);

  [[nodiscard]] const throng_world_def& def() const { return def_; }
  [[nodiscard]] const Trace& trace() const { return trace_; }

  double between(double least, double most) { return random_.between(least, most); }
  // Each within `reach` of `centre` on every axis.
  std::vector<Point> scatter(std::size_t count, Point reach, Point centre = {});

  throng_body place(throng_shape shape, const throng_pose& pose, bool moving = false);
  throng_body place_box(Point half_size, const throng_pose& pose, bool moving = false);
  throng_profile profile_with(Parameters parameters);
  // In a square grid from `corner`.
  std::vector<throng_character> spawn(throng_profile profile, std::size_t count, Point corner,
                                      double spacing);

  void set(throng_field field, Group group, Point value);
  void set(throng_field field, Group group, double value) { set(field, group, Point{value}); }
  void set_random(throng_field field, Group group, Point reach, Point centre = {});
  // Turns the switch on for about `share` of the group, and off for the rest.
  void toss(throng_field field, Group group, double share);
  // Each keeps its heading for eight ticks.
  void wander(Group group);

  void tick(double seconds = kTick);
  void record_step();
  void record_fields(Group group);
  void record(std::span<const throng_hit> hits);
  // For types with no padding.
  template <class Value>
  void record_bytes(const Value& value) {
    for (const std::byte byte : std::as_bytes(std::span(&value, 1)))
      trace_.hash = splitmix64(trace_.hash ^ std::to_integer<std::uint64_t>(byte));
  }

 private:
  throng_world_def def_;
  Trace trace_;
  Random random_{1};
  std::uint64_t ticks_ = 0;
};

}  // namespace throng::golden
